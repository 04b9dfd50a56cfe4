"""Splits the lines of a CSV file into cells, so that a stray quotation mark loses no row."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from _csv import Reader

_UNIT_SEPARATOR = "\x1f"  # stands in for a separator of several characters, which `csv` cannot take


def split_line(line: str, separator: str) -> list[str]:
    return [field.strip() for field in next(_reader([line], separator), [])]


def read_cells(path: Path, body: str, first_line: int, separator: str, width: int, keys: Sequence[int]) -> pl.DataFrame:
    """The column `line`, and `width` + 1 columns of text named by number: the last shows a row with too many fields.

    Cells have no spaces around them, empty ones are null, and empty rows are left out. `keys` are the positions of the
    fields that every row must have.
    """
    lines = pl.Series("text", [body]).str.split("\n").explode().to_frame().with_row_index("line", first_line)
    names, filled = list(map(str, range(width + 1))), lines["text"].filter(lines["text"] != "")
    if '"' not in body or (filled.str.count_matches(separator, literal=True) == width - 1).all():
        # Each line is a whole row, so a quotation mark is text unless a pair of them wraps a field.
        fields = pl.col("text").str.splitn(separator, width + 1).struct.rename_fields(names).struct.unnest()
        cells = lines.select("line", fields).with_columns(
            pl.col(names[-1]).str.replace_all(separator, "", literal=True)
        )
        if '"' in body:
            cells = cells.with_columns(_unwrapped(pl.col(name).str.strip_chars()) for name in names)
    else:
        rows = _quoted_rows(path, body.split("\n"), first_line, separator, width, keys)
        cells = pl.DataFrame(rows, {"line": pl.UInt32} | dict.fromkeys(names, pl.String), orient="row")
    cells = cells.with_columns(pl.col(names).str.strip_chars().replace("", None))
    return cells.filter(pl.any_horizontal(pl.col(names).is_not_null()))


def _unwrapped(field: pl.Expr) -> pl.Expr:
    inside = field.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    return pl.when(field.str.contains(r'^"([^"]|"")*"$')).then(inside).otherwise(field)


def _quoted_rows(
    path: Path, lines: list[str], first_line: int, separator: str, width: int, keys: Sequence[int]
) -> list[list[int | str]]:
    """For a file in which quoted fields hold separators or line ends."""
    reader, start = _reader(lines, separator), 0
    rows: list[list[int | str]] = []
    runs_on = "a quotation mark opens a field that runs on over other rows. Close it, or write it twice within quotes"
    try:
        for fields in reader:
            if reader.line_num > start + 1 and _holds_rows(lines[start : reader.line_num], separator, width, keys):
                raise VnrankError(f"{path}, row {first_line + start}: {runs_on}.")
            fields = [field.replace(_UNIT_SEPARATOR, separator) for field in fields]
            rows.append([first_line + start, *(fields + [""] * width)[:width], "".join(fields[width:])])
            start = reader.line_num
    except csv.Error as error:
        raise VnrankError(f"{path}, row {first_line + start}: {runs_on} ({error}).") from error
    return rows


def _holds_rows(lines: list[str], separator: str, width: int, keys: Sequence[int]) -> bool:
    """Whether a later line of one record reads like its first: with numbers in the same key fields."""

    def shape(line: str) -> list[bool] | None:
        fields = split_line(line, separator)
        if len(fields) <= max(keys):  # An open quotation mark takes the rest of its line.
            fields = line.split(separator)
        if not max(keys) < len(fields) <= width:
            return None
        numbers = [bool(re.fullmatch(r"-?[\d.,]+", fields[key].strip())) for key in keys]
        return numbers if any(numbers) or line.count(separator) >= width - 1 else None

    first = shape(lines[0])
    return first is not None and any(shape(line) == first for line in lines[1:])


def _reader(lines: list[str], separator: str) -> "Reader":
    if len(separator) > 1:
        lines, separator = [line.replace(separator, _UNIT_SEPARATOR) for line in lines], _UNIT_SEPARATOR
    return csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=separator != " ")
