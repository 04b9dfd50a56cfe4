"""What the recommenders may know about the ranked titles, apart from their votes."""

from dataclasses import dataclass

import polars as pl

from vnrank.catalogue.series import Series, find_series
from vnrank.catalogue.tags import Tags, TitleTags, title_tags
from vnrank.votes.ratings import Ratings


@dataclass(frozen=True)
class Traits:
    tags: TitleTags
    series: Series


def title_traits(tags: Tags, relations: pl.DataFrame, ratings: Ratings) -> Traits:
    return Traits(title_tags(tags, ratings.ids), find_series(relations, ratings.ids, ratings.vote_counts))
