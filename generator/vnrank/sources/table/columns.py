"""Finds the columns of a table of ratings by their usual names, and reads their values."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import polars as pl

from vnrank.support.errors import VnrankError

# In order of preference, and without case, spaces or underscores.
USUAL_NAMES = {
    "user": ("user", "userid"),
    "item": ("item", "itemid", "movieid"),
    "rating": ("rating", "score"),
    "date": ("date", "timestamp"),
    "id": ("item", "itemid", "movieid", "id"),  # the item, in a table of titles
    "name": ("name", "title"),
    "genres": ("genres", "genre"),
}
_MILLISECONDS_FROM = 3 * 10**11  # 1979. Smaller numbers of twelve digits are times such as 202401311200.
_SECONDS_FROM = 10**8  # 1973. Smaller numbers are years, or dates such as 20240131, or a spreadsheet's day numbers.


@dataclass(frozen=True)
class Table:
    """Rows whose columns have their roles as names, and a way to tell the user where a row is."""

    rows: pl.DataFrame
    place: Callable[[int], str]

    def refuse(self, is_faulty: pl.Series, fault: Callable[[int], str]) -> None:
        if is_faulty.any():
            row = is_faulty.arg_true()[0]
            raise VnrankError(f"{self.place(row)}: {fault(row)}.")


def find_columns(header: Iterable[str], roles: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """By role, the column that `chosen` names, or else one with a usual name. A role without either is left out."""
    columns = list(header)
    found = {}
    for role in roles:
        for name in _names_of(role, chosen):
            matches = [column for column in columns if _plain(column) == _plain(name)]
            if len(matches) > 1:
                raise VnrankError(f"There are {len(matches)} columns named {name}. Keep one.")
            if matches:
                found[role] = matches[0]
                break
    return found


def _names_of(role: str, chosen: Mapping[str, str]) -> tuple[str, ...]:
    """A table of titles may call its items as the ratings do, or not."""
    if role == "id" and "item" in chosen:
        return chosen["item"], *USUAL_NAMES[role]
    return (chosen[role],) if role in chosen else USUAL_NAMES[role]


def read_ids(table: Table, role: str) -> pl.Series:
    ids = table.rows[role]
    if ids.dtype.is_float():
        ids = ids.fill_nan(None)
        table.refuse(ids != ids.round(), lambda row: f"the {role} is {ids[row]}, neither text nor a whole number")
    table.refuse(ids.is_null(), lambda _: f"the {role} is missing")
    return ids


def read_numbers(table: Table, role: str) -> pl.Series:
    given = table.rows[role]
    if not given.dtype.is_numeric() and given.dtype != pl.Boolean:
        given = given.cast(pl.String).str.strip_chars()
    numbers = given.cast(pl.Float64, strict=False)
    table.refuse(given.is_null(), lambda _: f"the {role} is missing")
    table.refuse(~numbers.is_finite().fill_null(False), lambda row: f"the {role} is {given[row]!r}, not a number")
    return numbers


def read_dates(table: Table, date_format: str | None) -> pl.Series:
    """From dates, times, Unix times, or text that starts with the year. An empty cell stays empty."""
    given = table.rows["date"]
    if given.dtype in (pl.Date, pl.Datetime, pl.Null):
        return given.cast(pl.Date)
    text = (given.fill_nan(None) if given.dtype.is_float() else given).cast(pl.String)
    if date_format:
        dates = text.str.to_datetime(date_format, strict=False).dt.date()
    else:
        number = pl.col("date").cast(pl.Float64, strict=False)
        seconds = pl.when(number.abs() >= _MILLISECONDS_FROM).then(number / 1000).otherwise(number)
        unix = pl.when(seconds.is_between(_SECONDS_FROM, time.time() + 365 * 86400)).then(seconds // 86400)
        written = pl.col("date").str.extract(r"^([0-9]{4}([-/.])[0-9]{1,2}[-/.][0-9]{1,2})(?:$|[T ])")
        day = written.str.replace_all("[/.]", "-").str.to_date("%Y-%m-%d", strict=False)
        dates = text.to_frame().select(pl.coalesce(unix.cast(pl.Int32).cast(pl.Date), day)).to_series()
    wanted = date_format or "2024-01-31 or a Unix time. For another form, give --date-format, such as %d/%m/%Y"
    table.refuse(dates.is_null() & text.is_not_null(), lambda row: f"the date is {text[row]!r}, not like {wanted}")
    return dates


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
