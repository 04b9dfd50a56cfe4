"""Finds the columns of a table by their usual names, and reads their values."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import polars as pl

from vnrank.support.errors import VnrankError

# In order of preference, and without case, spaces or underscores. Any other role has its own name alone.
USUAL_NAMES = {
    "user": ("user", "userid"),
    "item": ("item", "itemid", "movieid"),
    "rating": ("rating", "score"),
    "date": ("date", "timestamp"),
    "id": ("item", "itemid", "movieid", "id"),  # the item, in a table of titles
    "name": ("name", "title"),
    "genres": ("genres", "genre"),
    "judged": ("item", "id", "title"),  # the item, in a table of judgements
}
_MILLISECONDS_FROM = 3 * 10**11  # 1979. Smaller numbers of twelve digits are times such as 202401311200.
_SECONDS_FROM = 10**8  # 1973. Smaller numbers are years, or dates such as 20240131, or a spreadsheet's day numbers.


@dataclass(frozen=True)
class Table:
    """Rows whose columns have their roles as names, and a way to tell the user where a row is."""

    rows: pl.DataFrame
    name: str  # of the argument or the file
    place: Callable[[int], str]
    unused: tuple[str, ...] = ()  # the names of the columns that have no role
    is_file: bool = False

    def refuse(self, is_faulty: pl.Series, fault: Callable[[int], str]) -> None:
        if is_faulty.any():
            row = is_faulty.arg_true()[0]
            raise VnrankError(f"{self.place(row)}: {fault(row)}.")

    def where(self, kept: pl.Series) -> "Table":
        """Messages go on naming each row by its first place."""
        before = kept.arg_true()
        return replace(self, rows=self.rows.filter(kept), place=lambda row: self.place(before[row]))

    def option(self, name: str, *values: object) -> str:
        """How whoever gave this table would set an option: --scale 1 5 for a file, and scale=(1, 5) for a frame."""
        if self.is_file and name == "not_rated":  # It repeats.
            return " ".join(f"--not-rated {value}" for value in values)
        if self.is_file:
            return " ".join([f"--{name.replace('_', '-')}", *map(str, values)])
        return f"{name}={values[0]}" if len(values) == 1 else f"{name}=({', '.join(map(str, values))})"


def find_columns(header: Iterable[str], roles: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """By role, the column that `chosen` names, or else one with a usual name. A role without either is left out."""
    columns = list(header)
    found = {}
    for role in roles:
        for name in names_of(role, chosen):
            matches = [column for column in columns if _plain(column) == _plain(name)]
            if len(matches) > 1:
                raise VnrankError(f"There are {len(matches)} columns named {name}. Keep one.")
            if matches:
                found[role] = matches[0]
                break
    return found


def names_of(role: str, chosen: Mapping[str, str]) -> tuple[str, ...]:
    """A table of titles or judgements may call its items as the ratings do, or not."""
    if role in ("id", "judged") and "item" in chosen:
        return chosen["item"], *USUAL_NAMES[role]
    return (chosen[role],) if role in chosen else USUAL_NAMES.get(role, (role,))


def read_numbers(table: Table, role: str) -> pl.Series:
    given, numbers = table.rows[role], as_numbers(table.rows[role])

    def fault(row: int) -> str:
        is_empty = given[row] is None or given[row] != given[row]  # NaN is how pandas writes an empty cell.
        text = f"the {role} is missing" if given[row] is None else f"the {role} is {given[row]!r}, not a number"
        code = table.option("not_rated", '""' if is_empty else f'"{given[row]}"')
        return f'{text}. If that means "not rated", give {code}' if role == "rating" else text

    table.refuse(~numbers.is_finite().fill_null(False), fault)
    return numbers


def as_numbers(given: pl.Series) -> pl.Series:
    """Null where a value is no number."""
    if given.dtype.is_nested():
        return pl.Series(given.name, [None] * len(given), pl.Float64)
    if not given.dtype.is_numeric() and given.dtype != pl.Boolean:
        given = given.cast(pl.String).str.strip_chars()
    return given.cast(pl.Float64, strict=False)


def read_dates(table: Table, date_format: str | None) -> pl.Series:
    """From dates, times, Unix times, or text that starts with the year. An empty cell stays empty."""
    given = table.rows["date"]
    if given.dtype in (pl.Date, pl.Datetime, pl.Null):
        return given.cast(pl.Date)
    given = given.fill_nan(None) if given.dtype.is_float() else given
    dates = _dates_in_format(table, date_format) if date_format else _usual_dates(given)
    remedy = "give --date-format, such as %d/%m/%Y" if table.is_file else "turn the column into dates first"
    wanted = date_format or f"2024-01-31 or a Unix time. For another form, {remedy}"
    table.refuse(dates.is_null() & given.is_not_null(), lambda row: f"the date is {given[row]!r}, not like {wanted}")
    return dates


def _usual_dates(given: pl.Series) -> pl.Series:
    number = pl.lit(as_numbers(given))
    seconds = pl.when(number.abs() >= _MILLISECONDS_FROM).then(number / 1000).otherwise(number)
    unix = pl.when(seconds.is_between(_SECONDS_FROM, time.time() + 365 * 86400)).then(seconds // 86400)
    dates = unix.cast(pl.Int32).cast(pl.Date)
    if not given.dtype.is_numeric():
        written = pl.lit(given).cast(pl.String).str.extract(r"^([0-9]{4}([-/.])[0-9]{1,2}[-/.][0-9]{1,2})(?:$|[T ])")
        dates = pl.coalesce(dates, written.str.replace_all("[/.]", "-").str.to_date("%Y-%m-%d", strict=False))
    return pl.select(dates).to_series()


def _dates_in_format(table: Table, date_format: str) -> pl.Series:
    text = table.rows["date"]
    try:
        return text.str.to_datetime(date_format, strict=False).dt.date()
    except pl.exceptions.PolarsError:  # The format itself is malformed, so no date is like it.
        return text.clear(len(text)).cast(pl.Date)


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
