"""What the recommenders may know about the ranked titles, apart from their votes."""

from dataclasses import dataclass

import polars as pl

from vnrank.model.ratings import Ratings
from vnrank.model.series import Series, find_series
from vnrank.model.tags import Tags, TitleTags, title_tags


@dataclass(frozen=True)
class Traits:
    tags: TitleTags
    series: Series


def title_traits(tags: Tags, relations: pl.DataFrame, ratings: Ratings) -> Traits:
    return Traits(title_tags(tags, ratings.ids), find_series(relations, ratings.ids, ratings.vote_counts))
