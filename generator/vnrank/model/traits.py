"""What the recommenders may know about the ranked titles, indexed like `Ratings`."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from vnrank.sources.vndb.catalogue import Catalogue
from vnrank.support.arrays import Bools, Ints


@dataclass(frozen=True)
class Facts:
    start: Ints  # the first ranked title of each title's series; itself if it stands alone
    part: Ints  # its place in the series' reading order, ascending but with gaps
    sequels: Ints  # rows of (title, its direct sequel)
    tags: sparse.csr_array  # titles by tags: the score of each direct, spoiler-free tag
    inherited_tags: sparse.csr_array  # likewise, with the searchable ancestors of those tags
    tag_ids: Ints  # VNDB's number of each tag index
    tag_parent: Ints  # the index of a tag's main parent; -1 for a root
    tag_is_content: Bools  # else it is technical


def title_facts(catalogue: Catalogue, ids: Ints) -> Facts:
    titles = catalogue.rows(ids).with_row_index()
    names = catalogue.tags.names
    title_index = pl.DataFrame({"id": titles["id"], "index": np.arange(len(ids))})
    tag_index = names.select("id", index=pl.int_range(pl.len()))

    def indexed(rows: pl.DataFrame, **columns: pl.DataFrame) -> pl.DataFrame:
        for name, index in columns.items():
            rows = rows.with_columns(pl.col(name).replace_strict(index["id"], index["index"], default=None))
        return rows.drop_nulls(list(columns))

    def tag_matrix(scores: pl.DataFrame) -> sparse.csr_array:
        title, tag, score = (column.to_numpy() for column in indexed(scores, title=title_index, tag=tag_index))
        return sparse.csr_array((score, (title.astype(np.int32), tag.astype(np.int32))), shape=(len(ids), names.height))

    sequels = indexed(catalogue.links.filter(kind="seq"), earlier=title_index, later=title_index)
    parents = names["parent"].replace_strict(tag_index["id"], tag_index["index"], default=None)
    return Facts(
        start=titles.select(pl.col("index").sort_by("part").first().over("series").cast(pl.Int32))["index"].to_numpy(),
        part=titles["part"].to_numpy(),
        sequels=sequels.select("earlier", "later").cast(pl.Int32).to_numpy(),
        tags=tag_matrix(catalogue.tags.direct),
        inherited_tags=tag_matrix(catalogue.tags.inherited),
        tag_ids=names["id"].to_numpy(),
        tag_parent=parents.fill_null(-1).cast(pl.Int32).to_numpy(),
        tag_is_content=names["content"].to_numpy(),
    )
