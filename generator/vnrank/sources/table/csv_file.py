"""Reads a CSV file as spreadsheets and people save it."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from vnrank.sources.table.columns import Table, find_columns
from vnrank.support.errors import VnrankError

SEPARATORS = (",", ";", "\t", "|")
HEADER_WITHIN_LINES = 20  # A title or a note may stand above it.


@dataclass(frozen=True)
class CsvOptions:
    columns: dict[str, str] = field(default_factory=dict)  # by role, where the usual names will not do
    separator: str | None = None
    encoding: str = "utf-8"


def csv_table(path: Path, needed: Sequence[str], optional: Sequence[str], options: CsvOptions) -> Table:
    """Every cell as text without the spaces around it, or null. Empty rows are left out."""
    try:
        text = path.read_text(options.encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise VnrankError(f"{path} cannot be read ({error}). Save it as UTF-8, or give --encoding.") from error
    skipped, separator, header = _find_header(path, text, needed, options)
    columns = find_columns(header, [*needed, *optional], options.columns)
    if absent := [options.columns[role] for role in optional if role in options.columns and role not in columns]:
        raise VnrankError(f"{path} has no column {absent[0]}. Its columns are: {', '.join(header)}.")

    # One column more than the header has, to notice a row with too many fields.
    schema = {str(at): pl.String for at in range(len(header) + 1)}
    body = separator.join(schema) + "\n" + "".join(text.split("\n", skipped + 1)[skipped + 1 :])
    try:
        cells = pl.read_csv(body.encode(), separator=separator, schema=schema, truncate_ragged_lines=True)
    except pl.exceptions.PolarsError as error:
        raise VnrankError(f"{path} is not CSV: a quotation mark is unmatched, or stands within a field.") from error
    cells = cells.select(pl.all().str.strip_chars().replace("", None)).with_row_index("line", skipped + 2)
    cells = cells.filter(pl.any_horizontal(pl.exclude("line").is_not_null()))

    rows = cells.select(**{role: str(header.index(column)) for role, column in columns.items()})
    table = Table(rows, lambda row: f"{path}, row {cells['line'][row]}")
    table.refuse(cells[:, -1].is_not_null(), lambda _: f"it has more fields than the header's {len(header)}")
    # Three lines within one field, each with as many separators as a row has.
    mark = f"\\x{ord(separator):02x}"
    row_like = "(?:\n" + mark.join([f"[^\n{mark}]*"] * len(header)) + "){3}"
    swallows = cells.select(pl.any_horizontal(pl.exclude("line").str.contains(row_like))).to_series().fill_null(False)
    table.refuse(swallows & (len(header) > 1), lambda _: "a quotation mark opens a field that runs on over other rows")
    return _with_decimal_points(table) if "rating" in columns else table


def with_whole_ids(table: Table, role: str) -> Table:
    """Ids that are all whole numbers, such as 9 or 9.0, are read as such, and ordered as a frame's would be."""
    ids = table.rows[role].str.strip_suffix(".0")
    is_whole = ids.str.contains(r"^(0|-?[1-9][0-9]{0,17})$").all()
    return replace(table, rows=table.rows.with_columns(ids.cast(pl.Int64))) if is_whole else table


def _find_header(path: Path, text: str, needed: Sequence[str], options: CsvOptions) -> tuple[int, str, list[str]]:
    """(the lines above it, the separator, its names): the first line that has the `needed` columns."""
    lines = [line[:10_000] for line in text.split("\n", HEADER_WITHIN_LINES)[:HEADER_WITHIN_LINES]]
    candidates = [
        (number, separator, [name.strip() for name in next(csv.reader([line], delimiter=separator), [])])
        for number, line in enumerate(lines)
        for separator in ([options.separator] if options.separator else SEPARATORS)
    ]
    best = max(candidates, key=lambda candidate: len(find_columns(candidate[2], needed, options.columns)))
    found = find_columns(best[2], needed, options.columns)
    if missing := [role for role in needed if role not in found]:
        names = " or ".join(options.columns.get(role, role) for role in missing)
        raise VnrankError(
            f"{path} has no column {names}. Row {best[0] + 1} reads {lines[best[0]][:80]!r}. "
            f"Name the column with --{missing[0].replace('id', 'item')}-column, or the separator with --separator."
        )
    return best


def _with_decimal_points(table: Table) -> Table:
    """4,5 is four and a half. 4,500 might be that or thousands, so it is refused."""
    ratings = table.rows["rating"]
    table.refuse(
        ratings.str.contains(r"^-?[1-9][0-9]{0,2},[0-9]{3}$").fill_null(False),
        lambda row: f"the comma in the rating {ratings[row]} may mark thousands or decimals; write it without one",
    )
    return replace(table, rows=table.rows.with_columns(ratings.str.replace(r"^(-?[0-9]+),([0-9]+)$", "${1}.${2}")))
