"""Reads PostgreSQL COPY text by header name, and names the table and row of whatever is malformed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from vnrank.support.errors import VnrankError

NULL = "\\N"
ESCAPES = {"\\\\": "\\", "\\n": "\n", "\\r": "\r", "\\t": "\t", "\\b": "\b", "\\f": "\f", "\\v": "\v"}
# Ids index arrays, so a wild one must not pass. VNDB's largest are under a million.
MAX_ID = 99_999_999


@dataclass(frozen=True)
class Kind:
    """A column's type. `parse` gives null for a field that is not `expected`."""

    expected: str
    parse: Callable[[pl.Expr], pl.Expr]
    nullable: bool = False

    @property
    def or_null(self) -> "Kind":
        return replace(self, nullable=True)


def _within(text: pl.Expr, low: int, high: int) -> pl.Expr:
    number = text.cast(pl.Int32, strict=False)
    return pl.when(number.is_between(low, high)).then(number)


def whole_number(low: int, high: int) -> Kind:
    return Kind(f"a whole number from {low} to {high}", lambda text: _within(text, low, high))


def identifier(prefix: str) -> Kind:
    return Kind(
        f"an id such as {prefix}17",
        lambda text: pl.when(text.str.starts_with(prefix)).then(_within(text.str.strip_prefix(prefix), 0, MAX_ID)),
    )


# replace_many makes one left-to-right pass, so an escaped backslash before an "n" stays a backslash.
TEXT = Kind("text", lambda text: text.str.replace_many(ESCAPES))
INTEGER = Kind("a whole number", lambda text: text.cast(pl.Int32, strict=False))
BOOLEAN = Kind("t or f", lambda text: pl.when(text.is_in(["t", "f"])).then(text == "t"))
# Dumps from before April 2025 give a day as its midnight.
DATE = Kind("a date", lambda text: text.str.strip_suffix(" 00:00:00+00").str.to_date("%Y-%m-%d", strict=False))


def read_table(folder: Path, table: str, columns: Mapping[str, Kind], having: str | None = None) -> pl.DataFrame:
    """The typed `columns` of a table, `row` (its line number) and `fault` (what is malformed in it, or null).

    With `having`, only the rows in which that column is not null. Broken lines are an error, since nothing in them can
    be trusted.
    """
    path = folder / "db" / table
    header = _read_header(path, columns)
    fields, count = pl.col("fields"), pl.col("count")
    field_of = {name: fields.list.get(header.index(name), null_on_oob=True) for name in columns}
    # Lines are split here, as a CSV reader would pad a short row and so hide a lost vote.
    rows = (
        pl.scan_lines(path, glob=False, row_index_name="row", row_index_offset=1)
        .with_columns(pl.col("line").str.strip_prefix("\ufeff"))
        .with_columns(fields=pl.col("line").str.split("\t"))
        .with_columns(count=fields.list.len())
        .filter((count != len(header)) | (field_of[having] != NULL) if having else True)
        .filter((count == len(header)) | ~pl.col("line").str.contains(r"^\s*$"))
        .select("row", count, **{name: pl.when(field != NULL).then(field) for name, field in field_of.items()})
    )
    try:
        text = rows.collect(engine="streaming")
    except pl.exceptions.PolarsError as error:
        reason = str(error).splitlines()[0]
        raise VnrankError(f"Table {table} is not UTF-8 COPY text ({reason}). Download the dump again.") from error
    if (ragged := text.filter(count != len(header))).height:
        raise bad_row(table, ragged["row"][0], f"it has {ragged['count'][0]} fields, and the header has {len(header)}")

    parsed = {name: kind.parse(pl.col(name)) for name, kind in columns.items()}
    typed = text.lazy().select("row", **parsed, fault=pl.lit(None, pl.String)).collect(engine="streaming")
    for name, kind in columns.items():
        malformed = typed[name].is_null() & text[name].is_not_null() if kind.nullable else typed[name].is_null()
        if malformed.any():
            found = ("'" + text[name].str.head(40) + "'").fill_null(NULL)
            typed = marked(typed, malformed, f"{name} is " + found + f", not {kind.expected}")
    return typed


def marked(rows: pl.DataFrame, is_faulty: pl.Expr | pl.Series, fault: pl.Expr | pl.Series) -> pl.DataFrame:
    """`rows` with `fault` where they have none yet."""
    if rows.filter(is_faulty).is_empty():
        return rows
    return rows.with_columns(fault=pl.coalesce("fault", pl.when(is_faulty).then(fault)))


def bad_row(table: str, row: int, fault: str) -> VnrankError:
    return VnrankError(f"Table {table}, row {row}: {fault}. The dump is damaged; download it again.")


def _read_header(path: Path, needed: Mapping[str, Kind]) -> list[str]:
    header_path = path.with_suffix(".header")
    for file in (path, header_path):
        if not file.is_file():
            raise VnrankError(f"The dump has no db/{file.name}: table {path.name} is missing. Use a whole VNDB dump.")
    header = header_path.read_text("utf-8-sig", errors="replace").lower().split()
    if missing := [name for name in needed if name not in header]:
        raise VnrankError(
            f"Table {path.name} has no column {', '.join(missing)}. If VNDB changed its format, update vnrank."
        )
    if repeated := [name for name in header if header.count(name) > 1]:
        raise VnrankError(f"The header of table {path.name} names column {repeated[0]} twice. Download the dump again.")
    return header
