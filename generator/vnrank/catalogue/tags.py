"""The tags of the titles: as a source gives them, and as matrices over the ranked titles."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from scipy import sparse

from vnrank.support.arrays import Bools, Ints


@dataclass(frozen=True)
class Tags:
    """`names` holds the tags that are not sexual, sorted by id. The others are in `SexualTags`.

    id, name, searchable
    parent       the main one; null for a root
    is_story     about the work and not about a character: the only tags that pages show
    is_subject   a story tag that says what the work is about, and not how it is presented
    is_genre     one of the few broadest subjects
    is_offered   suggested by the filters
    aliases      other names, to search by
    description  plain text, in which a line break parts paragraphs; "" unless the tag is offered
    """

    names: pl.DataFrame
    applied: pl.DataFrame  # title_id, tag_id, score in (0, 3], is_shown (neither a spoiler nor sexual)
    paths: pl.DataFrame  # tag_id, ancestor_id: a row for each way up to a searchable tag of `names`, itself included
    # tag_id, broader_id: the nearest story tags above each story tag, by any parent. Read backwards, the narrower ones.
    broader: pl.DataFrame = field(default_factory=pl.DataFrame)


@dataclass(frozen=True)
class SexualTags:
    """Only so that a reader can avoid them. No page shows a name, except to the reader who has typed it."""

    names: pl.DataFrame  # id, name, aliases; sorted by id
    applied: pl.DataFrame  # title_id, tag_id, with spoilers
    paths: pl.DataFrame  # tag_id, ancestor_id: each of `names` at or above a tag

    def titles_with(self, title_ids: Ints) -> pl.DataFrame:
        """`names`, with `title_ids`: the given ones that a tag or any below it applies to. Unused tags go."""
        applied = self.applied.filter(pl.col("title_id").is_in(pl.Series(title_ids, dtype=pl.Int32).implode()))
        reached = applied.join(self.paths, on="tag_id").group_by(id="ancestor_id")
        return self.names.join(reached.agg(title_ids=pl.col("title_id").unique().sort()), on="id").sort("id")


@dataclass(frozen=True)
class TitleTags:
    """The matrices are ranked titles by tags, and a `tag` is a position in `Tags.names`."""

    ids: Ints
    parent: Ints  # the main one; -1 for a root
    is_subject: Bools
    direct: sparse.csr_array  # the scores of the shown tags
    inherited: sparse.csr_array  # likewise, with their ancestors: the mean over the paths that reach each
    concealed: sparse.csr_array  # true where a tag applies only as a spoiler, or through a sexual tag below it

    @property
    def subjects(self) -> sparse.csr_array:
        """`direct`, with the subject tags alone."""
        subjects = self.direct.copy()
        subjects.data *= self.is_subject[subjects.indices]
        subjects.eliminate_zeros()
        return subjects


def title_tags(tags: Tags, title_ids: Ints) -> TitleTags:
    tag_ids = tags.names["id"].to_numpy()
    applied = tags.applied.filter(pl.col("title_id").is_in(pl.Series(title_ids, dtype=pl.Int32).implode()))
    shown = applied.filter("is_shown").with_columns(ancestor_id="tag_id")

    def matrix(rows: pl.DataFrame, values: pl.Expr) -> sparse.csr_array:
        cells = rows.group_by("title_id", "ancestor_id").agg(value=values).sort("title_id", "ancestor_id")
        places = np.searchsorted(title_ids, cells["title_id"]), np.searchsorted(tag_ids, cells["ancestor_id"])
        return sparse.csr_array((cells["value"].to_numpy(), places), shape=(len(title_ids), len(tag_ids)))

    reached = applied.join(tags.paths, on="tag_id")
    # Whole millionths add up the same in any order.
    mean_score = (pl.col("score") * 1e6).round().cast(pl.Int64).sum() / pl.len() / 1e6
    concealed = matrix(reached, ~pl.col("is_shown").any())
    concealed.eliminate_zeros()
    return TitleTags(
        ids=tag_ids,
        parent=tags.names["parent"].replace_strict(tag_ids, np.arange(len(tag_ids)), default=-1).to_numpy(),
        is_subject=tags.names["is_subject"].to_numpy(),
        direct=matrix(shown, pl.first("score")),
        inherited=matrix(reached.filter("is_shown"), mean_score),
        concealed=concealed,
    )
