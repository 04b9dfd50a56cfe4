"""Reads a CSV file as spreadsheets and people save it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from vnrank.sources.table.cells import is_number, read_cells, split_line
from vnrank.sources.table.columns import Table, find_columns, names_of
from vnrank.support.errors import VnrankError

# The rarest in ordinary text comes first, and wins where two fit.
SEPARATORS = ("::", "\t", "|", ";", ",")
HEADER_WITHIN_LINES = 20  # A title or a note may stand above it.
_ID_ROLES = ("user", "item", "id", "judged", "other")


@dataclass(frozen=True)
class CsvOptions:
    columns: dict[str, str] = field(default_factory=dict)  # by role, where the usual names will not do
    separator: str | None = None
    encoding: str = "utf-8"
    header: Sequence[str] = ()  # for a file that has none: the names of its first columns

    @property
    def separators(self) -> Sequence[str]:
        return [self.separator] if self.separator else SEPARATORS


class Header(NamedTuple):
    lines: int  # before the first row
    separator: str
    names: list[str]


def csv_table(path: Path, needed: Sequence[str], optional: Sequence[str], options: CsvOptions) -> Table:
    """Every cell as text without the spaces around it, or null. Empty rows are left out."""
    text = read_text(path, options)
    header = _given_header(path, text, options) if options.header else _find_header(text, needed, options)
    columns = find_columns(header.names, [*needed, *optional], options.columns)
    wanted = [*needed, *(role for role in optional if role in options.columns)]
    if missing := [role for role in wanted if role not in columns]:
        raise VnrankError(no_column(path, header, missing, options))
    keys = [header.names.index(columns[role]) for role in (["rating"] if "rating" in needed else needed)]
    table = all_cells(path, text, header, keys)
    rows = table.rows.select(**{role: str(header.names.index(column)) for role, column in columns.items()})
    unused = tuple(name for name in header.names if name and name not in columns.values())
    return with_numbers(replace(table, rows=rows, unused=unused))


def read_text(path: Path, options: CsvOptions) -> str:
    """An accented letter may be saved as one character or as two. It is read as one."""
    try:
        return unicodedata.normalize("NFC", path.read_text(options.encoding).removeprefix("\ufeff"))
    except (UnicodeError, LookupError) as error:
        raise VnrankError(f"{path} cannot be read ({error}). Save it as UTF-8, or give --encoding.") from error


def _possible_headers(text: str, options: CsvOptions) -> list[Header]:
    lines = text[:1_000_000].split("\n", HEADER_WITHIN_LINES)[:HEADER_WITHIN_LINES]
    return [
        Header(number, separator, split_line(line[:100_000], separator))
        for number, line in enumerate(lines, 1)
        for separator in options.separators
    ]


def first_lines(text: str, options: CsvOptions, fields: int) -> list[Header]:
    """Those with so many `fields`, by the separator that gives the most of them; or of two such, the most numbers.

    One line cannot tell: 1,Heat,Action|Crime|Thriller has three fields either way.
    """
    lines = [line for line in _possible_headers(text, options) if len(line.names) >= fields]
    return max(
        ([line for line in lines if line.separator == separator] for separator in options.separators),
        key=lambda split: (len(split), sum(is_number(cell) for line in split for cell in line.names)),
    )


def _find_header(text: str, needed: Sequence[str], options: CsvOptions) -> Header:
    """The first line with the most of the `needed` columns; with none of them, the first that has several fields."""

    def fit(header: Header) -> tuple[int, bool]:
        return len(find_columns(header.names, needed, options.columns)), len(header.names) > 1

    return max(_possible_headers(text, options), key=fit)


def _given_header(path: Path, text: str, options: CsvOptions) -> Header:
    names = list(options.header)
    if rows := first_lines(text, options, len(names)):
        return Header(0, rows[0].separator, names + [""] * (len(rows[0].names) - len(names)))
    raise VnrankError(f"{path} has fewer fields than the {len(names)} named. Name fewer, or give --separator.")


def no_column(path: Path, header: Header, missing: list[str], options: CsvOptions) -> str:
    names = " or ".join(names_of(role, options.columns)[0] for role in missing)
    where = f"Row {header.lines} reads" if header.lines else "Its columns were named as"
    fault = f"{path} has no column {names}. {where} {header.separator.join(header.names)[:120]!r}."
    role = "item" if missing[0] in ("id", "judged") else missing[0]
    if "judged" in missing or "other" in missing:
        return f"{fault} Judgements have the columns item, other and votes."
    if header.names and re.fullmatch(r"[\d.]+", header.names[0]):
        example = "--titles-columns item,name,genres" if "id" in missing else "--columns user,item,rating,date"
        return f"{fault} If it has no header, name its columns in order, as in {example}."
    form = " If each item has a column of its own, give --wide." if {"item", "rating"} <= set(missing) else ""
    return f"{fault} Name the column with --{role}-column, or the separator with --separator.{form}"


def all_cells(path: Path, text: str, header: Header, keys: list[int]) -> Table:
    body, width = "".join(text.split("\n", header.lines)[header.lines :]), len(header.names)
    cells = read_cells(path, body, header.lines + 1, header.separator, width, keys)
    table = Table(cells, str(path), lambda row: f"{path}, row {cells['line'][row]}", is_file=True)
    table.refuse(cells[:, -1].is_not_null(), lambda _: f"it has more fields than the header's {width}")
    return table


def with_numbers(table: Table) -> Table:
    table = _with_decimal_points(table) if "rating" in table.rows else table
    return replace(table, rows=table.rows.with_columns(_whole(ids) for ids in table.rows if ids.name in _ID_ROLES))


def _whole(ids: pl.Series) -> pl.Series:
    """Ids that are all whole numbers, such as 9 or 9.0, are read as such, and ordered as a frame's would be."""
    digits = ids.str.strip_suffix(".0")
    return digits.cast(pl.Int64) if digits.str.contains(r"^(0|-?[1-9][0-9]{0,17})$").all() else ids


def _with_decimal_points(table: Table) -> Table:
    """4,5 is four and a half. 4,500 might be that or thousands, so it is refused."""
    ratings = table.rows["rating"]
    table.refuse(
        ratings.str.contains(r"^-?[1-9][0-9]{0,2},[0-9]{3}$").fill_null(False),
        lambda row: f"the comma in the rating {ratings[row]} may mark thousands or decimals; write it without one",
    )
    return replace(table, rows=table.rows.with_columns(ratings.str.replace(r"^(-?[0-9]+),([0-9]+)$", "${1}.${2}")))
