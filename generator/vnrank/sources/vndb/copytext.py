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
    is_checked: bool = True
    if_absent: str | None = None  # the field that every row has, in a dump without this column

    @property
    def or_null(self) -> "Kind":
        return replace(self, nullable=True)

    @property
    def unchecked(self) -> "Kind":
        """A malformed field is null, and no fault of its row."""
        return replace(self, is_checked=False)

    def optional(self, field: str = NULL) -> "Kind":
        return replace(self, if_absent=field)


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
DATE = Kind(
    "a date", lambda text: text.str.strip_suffix(" 00:00:00+00").str.to_date("%Y-%m-%d", strict=False, cache=False)
)
# Text with few distinct values, in a quarter of the memory.
CATEGORY = Kind("text", lambda text: text.cast(pl.Categorical))


def read_table(folder: Path, table: str, columns: Mapping[str, Kind]) -> pl.DataFrame:
    """The typed `columns` of a table, `row` (its line number) and `fault` (what is malformed in it, or null).

    Broken lines are an error, since nothing in them can be trusted.
    """
    path = folder / "db" / table
    header = read_header(path, columns)
    parsed = {name: kind.parse(_text(name)) for name, kind in columns.items()}
    text = _fields(path, header, columns).with_columns(**parsed)
    is_malformed = {
        name: pl.col(name).is_null() & (_text(name).is_not_null() if kind.nullable else True)
        for name, kind in columns.items()
        if kind.is_checked
    }
    is_ragged = pl.col("count") != len(header)
    # The text of a large table would not fit in memory, so it is parsed as it streams by.
    try:
        typed = text.select("row", *columns, is_faulty=pl.any_horizontal(is_ragged, *is_malformed.values()))
        rows = typed.collect(engine="streaming")
    except pl.exceptions.PolarsError as error:
        reason = str(error).splitlines()[0]
        raise VnrankError(f"Table {table} is not UTF-8 COPY text ({reason}). Download the dump again.") from error
    if not rows["is_faulty"].any():
        return rows.drop("is_faulty").with_columns(fault=None)

    faults = [
        pl.when(is_malformed[name]).then(f"{name} is " + _quoted(name) + f", not {columns[name].expected}")
        for name in is_malformed
    ]
    faulty = text.filter(pl.col("row").is_in(rows.filter("is_faulty")["row"].implode()))
    found = faulty.select("row", "count", fault=pl.coalesce(faults)).collect(engine="streaming")
    if (ragged := found.filter(is_ragged)).height:
        raise bad_row(table, ragged["row"][0], f"it has {ragged['count'][0]} fields, and the header has {len(header)}")
    return rows.drop("is_faulty").join(found.drop("count"), on="row", how="left", maintain_order="left")


def empty_table(columns: Mapping[str, Kind]) -> pl.DataFrame:
    text = pl.DataFrame(schema={"row": pl.UInt32, "fault": pl.Null, "text": pl.String})
    return text.select("row", "fault", **{name: kind.parse(pl.col("text")) for name, kind in columns.items()})


def _fields(path: Path, header: list[str], columns: Mapping[str, Kind]) -> pl.LazyFrame:
    """`row`, the `count` of its fields, and the `_text` of each column."""
    fields, count = pl.col("fields"), pl.col("count")
    field_of = {
        name: fields.list.get(header.index(name), null_on_oob=True) if name in header else pl.lit(kind.if_absent)
        for name, kind in columns.items()
    }
    # Lines are split here, as a CSV reader would pad a short row and so hide a lost vote.
    return (
        pl.scan_lines(path, glob=False, row_index_name="row", row_index_offset=1)
        .with_columns(pl.col("line").str.strip_prefix("\ufeff"))
        .filter(pl.col("line").str.strip_chars_start() != "")
        .select("row", fields=pl.col("line").str.split("\t"))
        .select("row", count=fields.list.len(), **field_of)
        .select("row", count, *(pl.when(pl.col(name) != NULL).then(name).name.suffix(" text") for name in columns))
    )


def _text(column: str) -> pl.Expr:
    return pl.col(f"{column} text")


def _quoted(column: str) -> pl.Expr:
    return ("'" + _text(column).str.head(40) + "'").fill_null(NULL)


def marked(rows: pl.DataFrame, is_faulty: pl.Expr | pl.Series, fault: pl.Expr | pl.Series) -> pl.DataFrame:
    """`rows` with `fault` where they have none yet."""
    if rows.filter(is_faulty).is_empty():
        return rows
    return rows.with_columns(fault=pl.coalesce("fault", pl.when(is_faulty).then(fault)))


def bad_row(table: str, row: int, fault: str) -> VnrankError:
    return VnrankError(f"Table {table}, row {row}: {fault}. The dump is damaged; download it again.")


def read_header(path: Path, needed: Mapping[str, Kind]) -> list[str]:
    header_path = path.with_suffix(".header")
    for file in (path, header_path):
        if not file.is_file():
            raise VnrankError(f"The dump has no db/{file.name}: table {path.name} is missing. Use a whole VNDB dump.")
    header = header_path.read_text("utf-8-sig", errors="replace").lower().split()
    if missing := [name for name, kind in needed.items() if name not in header and kind.if_absent is None]:
        raise VnrankError(
            f"Table {path.name} has no column {', '.join(missing)}. If VNDB changed its format, update vnrank."
        )
    if repeated := [name for name in header if header.count(name) > 1]:
        raise VnrankError(f"The header of table {path.name} names column {repeated[0]} twice. Download the dump again.")
    return header
