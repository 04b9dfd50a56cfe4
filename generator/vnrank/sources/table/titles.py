"""The names and genres of the rated items."""

from dataclasses import dataclass

import polars as pl

from vnrank.catalogue.tags import Tags
from vnrank.sources.table.columns import Table, read_ids

NO_GENRE = "(no genres listed)"  # as MovieLens writes it


@dataclass(frozen=True)
class OwnTitles:
    names: pl.Series | None  # one for each item
    tags: Tags


def read_titles(table: Table | None, items: pl.Series) -> OwnTitles:
    """`table` has the columns id, and name or genres or both. Genres are a list, or text parted by | , or ;."""
    known = _as_text(items).to_frame("item").with_row_index("title_id").cast({"title_id": pl.Int32})
    if table:
        ids = _as_text(read_ids(table, "id")).alias("item")
        table.refuse(~ids.is_first_distinct(), lambda row: f"item {ids[row]!r} is listed twice")
        rows = known.join(table.rows.with_columns(ids), on="item", how="left", maintain_order="left")
        if rows.join(ids.to_frame(), on="item", how="semi").is_empty():
            table.refuse(ids.is_first_distinct(), lambda row: f"neither item {ids[row]!r} nor any later one is rated")
        known = rows
    genres = known.get_column("genres", default=pl.Series("genres", [None] * len(items), pl.String))
    if genres.dtype != pl.List:
        genres = genres.cast(pl.String).str.extract_all(r"[^|,;\s]([^|,;]*[^|,;\s])?")
    genres = genres.cast(pl.List(pl.String))
    applied = known.select("title_id", name=genres).explode("name").filter(pl.col("name") != NO_GENRE).unique()
    applied = applied.with_columns(tag_id=pl.col("name").rank("dense").cast(pl.Int32), score=3.0, is_shown=True)
    names = applied.select("name", id="tag_id").unique().sort("id")
    names = names.with_columns(parent=pl.lit(None, pl.Int32), is_subject=True)
    tags = Tags(names, applied, names.select(tag_id="id", ancestor_id="id"))
    return OwnTitles(known.get_column("name", default=None), tags)


def _as_text(ids: pl.Series) -> pl.Series:
    return (ids.cast(pl.Int64) if ids.dtype.is_float() else ids).cast(pl.String)
