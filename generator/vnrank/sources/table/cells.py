"""Splits the lines of a CSV file into cells, so that a stray quotation mark loses no row."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from _csv import Reader

_UNIT_SEPARATOR = "\x1f"  # stands in for a separator of several characters, which `csv` cannot take


def split_line(line: str, separator: str) -> list[str]:
    return [field.strip() for field in next(_reader([line], separator), [])]


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]*[.,]?[0-9]+", cell.strip()))


def read_cells(path: Path, body: str, first_line: int, separator: str, width: int, keys: Sequence[int]) -> pl.DataFrame:
    """The column `line`, and `width` + 1 columns of text named by number: the last shows a row with too many fields.

    Cells have no spaces around them, empty ones are null, and empty rows are left out. `keys` are the positions of the
    fields by which a row is known: its ratings, or else its ids.
    """
    lines = pl.Series("text", [body]).str.split("\n").explode().to_frame().with_row_index("line", first_line)
    names, filled = list(map(str, range(width + 1))), lines["text"].filter(lines["text"] != "")
    if '"' not in body or (_has_width(filled, separator, width) and not _has_prose_in_quotes(body, separator)):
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


def _has_width(lines: pl.Series, separator: str, width: int) -> bool:
    return (lines.str.count_matches(separator, literal=True) == width - 1).all()


def _has_prose_in_quotes(body: str, separator: str) -> bool:
    """A review's second line may have as many commas as a row by chance. It has spaces after them."""
    parts = re.escape(separator)
    return bool(re.search(rf'{parts}"[^"\n]*\n[^"\n]*{parts} ', body))


def _unwrapped(field: pl.Expr) -> pl.Expr:
    inside = field.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    return pl.when(field.str.contains(r'^"([^"]|"")*"$')).then(inside).otherwise(field)


def _quoted_rows(
    path: Path, lines: list[str], first_line: int, separator: str, width: int, keys: Sequence[int]
) -> list[list[int | str]]:
    """For a file in which quoted fields hold separators or line ends."""
    reader, start = _reader(lines, separator), 0
    rows: list[list[int | str]] = []
    runs_on = (
        "a quotation mark opens a field that runs on over other rows. Close it on its own line, or write it twice "
        "within quotes"
    )
    try:
        for fields in reader:
            fields = [field.replace(_UNIT_SEPARATOR, separator) for field in fields]
            if any("\n" in field for field in fields):
                record = (
                    line.rstrip(" ").replace(f'" {separator}', f'"{separator}')
                    for line in lines[start : reader.line_num]
                )
                next(_reader(record, separator, strict=True))  # It must be closed, and well.
                if _holds_a_row(fields, lines[start], separator, width, keys):
                    raise VnrankError(f"{path}, row {first_line + start}: {runs_on}.")
            rows.append([first_line + start, *(fields + [""] * width)[:width], "".join(fields[width:])])
            start = reader.line_num
    except csv.Error as error:
        raise VnrankError(f"{path}, row {first_line + start}: {runs_on} ({error}).") from error
    return rows


def _holds_a_row(fields: list[str], first_line: str, separator: str, width: int, keys: Sequence[int]) -> bool:
    """Whether a line within a quoted field has a number where rows have theirs, or just as many fields.

    Prose has a space after its commas, so it must have both.
    """
    is_spaced = f"{separator} " in first_line.partition('"')[0]

    def is_row(cells: list[str]) -> bool:
        is_prose = not is_spaced and any(cell.startswith(" ") for cell in cells[1:])
        signs = len(cells) == width, len(cells) > 1 and any(is_number(cells[key]) for key in keys if key < len(cells))
        return all(signs) if is_prose else any(signs)

    for at, field in enumerate(fields):
        first, *later = (line.split(separator) for line in field.split("\n"))
        # A quotation mark that opens before the keys takes those of its own row.
        if later and (any(map(is_row, later)) or (len(first) > 1 and at <= max(keys) and is_row([""] * at + first))):
            return True
    return False


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if len(separator) > 1:
        lines, separator = [line.replace(separator, _UNIT_SEPARATOR) for line in lines], _UNIT_SEPARATOR
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=separator != " ", strict=strict)
