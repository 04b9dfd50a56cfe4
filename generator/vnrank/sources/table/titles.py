"""The names, genres and series of the rated items."""

import warnings
from dataclasses import dataclass

import numpy as np
import polars as pl

from vnrank.catalogue.lines import RELATION_COLUMNS
from vnrank.catalogue.tags import Tags
from vnrank.sources.table.columns import Table, names_of
from vnrank.sources.table.ids import UNKNOWN, plain_spelling, positions, read_ids, some_of, take
from vnrank.support.arrays import Ints
from vnrank.support.errors import VnrankError, VnrankWarning

TITLE_ROLES = ("name", "genres", "series")
NO_GENRE = "(no genres listed)"  # as MovieLens writes it
_SAVED_LIST = r"""(?s)^\s*[\[({]\s*(['"].*['"],?\s*)?[\])}]\s*$"""  # such as ['Action', 'Comedy']
_QUOTED = r"""("[^"]*")|('[^']*')"""


@dataclass(frozen=True)
class OwnTitles:
    rows: pl.DataFrame  # title_id, and any of TITLE_ROLES: one row for each item

    @property
    def names(self) -> pl.Series | None:
        return self.rows.get_column("name", default=None)

    def tags(self) -> Tags:
        known = self.rows
        genres = _genre_lists(known.get_column("genres", default=pl.Series([None] * known.height, dtype=pl.String)))
        applied = known.select("title_id", name=genres).explode("name").filter(pl.col("name") != NO_GENRE)
        applied = applied.with_columns(name=_one_spelling(applied["name"])).unique()
        applied = applied.with_columns(tag_id=pl.col("name").rank("dense").cast(pl.Int32), score=3.0, is_shown=True)
        names = applied.select("name", id="tag_id").unique().sort("id")
        names = names.with_columns(parent=pl.lit(None, pl.Int32), is_subject=True)
        return Tags(names, applied, names.select(tag_id="id", ancestor_id="id"))

    def relations(self, vote_counts: Ints) -> pl.DataFrame:
        """A series has no known order, so each of its items is a side story of the most rated one."""
        if "series" not in self.rows:
            return pl.DataFrame(schema=RELATION_COLUMNS)
        members = self.rows.with_columns(series=_one_spelling(self.rows["series"]), votes=vote_counts)
        best_known = pl.col("title_id").get(pl.col("votes").arg_max()).over("series")
        sides = members.filter(pl.col("series") != "").select(side="title_id", parent=best_known)
        sides = sides.filter(pl.col("side") != pl.col("parent"))
        links = pl.concat(
            sides.select(id=id, released=0, relation=pl.lit(relation), other_id=other)
            for id, relation, other in [("parent", "side", "side"), ("side", "par", "parent")]
        )
        return links.cast(pl.Schema(RELATION_COLUMNS)).sort(*RELATION_COLUMNS)


def read_titles(table: Table | None, items: pl.Series) -> OwnTitles:
    """`table` has the column id, and any of TITLE_ROLES."""
    known = pl.DataFrame({"title_id": np.arange(len(items), dtype=np.int32)})
    if not table:
        return OwnTitles(known)
    _check_roles(table)
    ids = read_ids(table, "id")
    table.refuse(~ids.is_first_distinct(), lambda row: f"item {ids[row]!r} is listed twice")
    row = positions(items, ids)
    if (row == UNKNOWN).all():
        raise VnrankError(f"No item of {table.name} is rated: it has {some_of(ids)}, and the ratings {some_of(items)}.")
    missed = items.filter(row == UNKNOWN)
    if len(misspelt := missed.filter(plain_spelling(missed).is_in(plain_spelling(ids).implode()))):
        note = f"{table.name} has {some_of(misspelt)} only with other capitals or spaces, so those rows are not used."
        warnings.warn(note, VnrankWarning, stacklevel=2)
    columns = (column.fill_nan(None) if column.dtype.is_float() else column for column in table.rows.drop("id"))
    return OwnTitles(known.with_columns(take(column, row) for column in columns))


def _check_roles(table: Table) -> None:
    """A column under another name must not be passed over in silence."""

    def remedy(role: str) -> str:
        return f"give --{role}-column" if table.is_file else f"rename it to {role}"

    if table.rows.width == 1:
        raise VnrankError(
            f"{table.name} has no column name, genres or series. Beside the item it has: "
            f"{', '.join(table.unused) or 'nothing'}. If one holds the names, {remedy('name')}, and so on."
        )
    for role in TITLE_ROLES:
        near = [column for column in table.unused if any(name in column.casefold() for name in names_of(role, {}))]
        if near and role not in table.rows:
            note = f"The column {near[0]} of {table.name} is not used. If it holds the {role}, {remedy(role)}."
            warnings.warn(note, VnrankWarning, stacklevel=2)


def _one_spelling(labels: pl.Series) -> pl.Series:
    """Labels such as Drama, DRAMA and "Drama." are one."""
    return plain_spelling(labels).str.strip_chars_end(".")


def _genre_lists(genres: pl.Series) -> pl.Series:
    """From lists; from text parted by | , or ; and from a list that Python, NumPy or JSON saved as text."""
    if genres.dtype.is_nested():
        return genres.cast(pl.List(pl.String))
    text, genre = pl.lit(genres).cast(pl.String), pl.element()
    saved = text.str.extract_all(_QUOTED).list.eval(genre.str.slice(1, genre.str.len_chars() - 2).str.strip_chars())
    parted = text.str.replace(r"^\s*[\[{](.*)[\]}]\s*$", "$1").str.extract_all(r"[^|,;\s]([^|,;]*[^|,;\s])?")
    return pl.select(pl.when(text.str.contains(_SAVED_LIST)).then(saved).otherwise(parted)).to_series()
