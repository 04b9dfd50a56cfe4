"""The ids of users and items: checks them, numbers them, and finds them again."""

import warnings

import numpy as np
import polars as pl

from vnrank.sources.table.columns import Table
from vnrank.support.arrays import Ints
from vnrank.support.errors import VnrankError, VnrankWarning

UNKNOWN = -1
_NAMED_AT_MOST = 5


def read_ids(table: Table, role: str) -> pl.Series:
    ids, word = table.rows[role], "item" if role in ("id", "judged") else role
    if ids.dtype.is_float():
        ids = ids.fill_nan(None)
        table.refuse(ids % 1 != 0, lambda row: f"the {word} is {ids[row]}, neither text nor a whole number")
    table.refuse(ids.is_null(), lambda _: f"the {word} is missing")
    if ids.dtype.is_nested() or ids.dtype == pl.Object:
        raise VnrankError(f"The {word}s of {table.name} are of the type {ids.dtype}, neither text nor whole numbers.")
    return ids


def numbered(ids: pl.Series) -> tuple[pl.Series, Ints]:
    """(the distinct ids in order, the position of each of `ids` among them)"""
    if ids.dtype in (pl.Int32, pl.Int64) and len(ids):
        values = ids.to_numpy()
        if values.min() >= 0 and values.max() < 4 * len(values):  # A table by value is then quicker than hashing.
            is_used = np.bincount(values) > 0
            distinct = pl.Series(ids.name, np.flatnonzero(is_used), ids.dtype)
            return distinct, (np.cumsum(is_used, dtype=np.int32) - 1)[values]
    distinct = ids.unique().sort()
    return distinct, positions(ids, distinct)


def positions(ids: pl.Series, among: pl.Series) -> Ints:
    """Where each of `ids` stands in `among`, or UNKNOWN. The ids 7, 7.0 and "7" are the same."""
    if ids.dtype.is_nested():
        return np.full(len(ids), UNKNOWN, np.int32)
    if ids.dtype != among.dtype:
        ids, among = as_text(ids), as_text(among)
    places = among.to_frame("id").with_row_index("position")
    found = ids.to_frame("id").join(places, on="id", how="left", maintain_order="left")["position"]
    return found.cast(pl.Int32).fill_null(UNKNOWN).to_numpy(writable=True)


def take(values: pl.Series, places: Ints) -> pl.Series:
    """The values at `places`, and null for a negative one."""
    return values.gather(pl.Series(places).set(pl.Series(places < 0), None))


def as_text(ids: pl.Series) -> pl.Series:
    text = ids.cast(pl.String)
    return text.str.strip_suffix(".0") if ids.dtype.is_float() else text


def check_spellings(table: Table, role: str, distinct: pl.Series) -> None:
    """Items with one `plain_spelling` are nearly always one, typed in two ways.

    Users' names and codes such as aB3 and Ab3 may well differ in just that, so they get a warning and stay apart.
    """
    if distinct.dtype.is_numeric():
        return
    ids = distinct.cast(pl.String)
    spellings = pl.DataFrame({"id": ids, "plain": plain_spelling(ids)}).filter(pl.col("plain").is_duplicated())
    if spellings.is_empty():
        return
    alike = spellings.group_by("plain", maintain_order=True).agg("id")["id"]
    others = f" So do {len(alike) - 1:,} more sets." if len(alike) > 1 else ""
    fault = f"In {table.name}, the {role}s {some_of(alike[0])} differ only in capitals, spaces or encoding.{others}"
    if role == "user" or spellings["id"].str.contains(r"^[\w-]*[0-9][\w-]*$").all():
        warnings.warn(f"{fault} They are taken as different {role}s.", VnrankWarning, stacklevel=2)
    else:
        raise VnrankError(f"{fault} Spell them alike, or give them ids that differ more.")


def plain_spelling(ids: pl.Series) -> pl.Series:
    """Without capitals, odd forms of letters, invisible characters or extra spaces."""
    letters = as_text(ids).str.normalize("NFKC").str.to_lowercase()
    return letters.str.replace_all(r"\s+", " ").str.replace_all(r"[\p{Cc}\p{Cf}]", "").str.strip_chars()


def some_of(ids: pl.Series) -> str:
    """The first few distinct ones, for a message."""
    distinct = ids.unique(maintain_order=True)
    more = f" and {len(distinct) - _NAMED_AT_MOST:,} more" if len(distinct) > _NAMED_AT_MOST else ""
    return ", ".join(map(repr, distinct[:_NAMED_AT_MOST])) + more or "none"
