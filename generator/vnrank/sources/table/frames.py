"""Takes a polars or pandas frame."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from vnrank.sources.table.columns import Table, find_columns
from vnrank.support.errors import VnrankError


def frame_table(frame: Any, name: str, needed: Sequence[str], optional: Sequence[str] = ()) -> Table:
    """`name` is what messages call the frame. They count its rows from 0."""
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    if not hasattr(frame, "columns"):
        raise VnrankError(f"{name} must be a polars or pandas frame, not {type(frame).__name__}.")
    header = list(map(str, frame.columns))
    columns = find_columns(header, [*needed, *optional], {})
    if missing := [role for role in needed if role not in columns]:
        raise VnrankError(f"{name} has no column {' or '.join(missing)}. Its columns are: {', '.join(header)}.")
    rows = {
        role: frame[column] if isinstance(frame, pl.DataFrame) else _from_pandas(frame[column])
        for role, column in columns.items()
    }
    return Table(pl.DataFrame(rows), lambda row: f"Row {row} of {name}")


def _from_pandas(column: Any) -> pl.Series:
    """polars's own conversion needs pyarrow for text, which is too large a dependency for this alone."""
    if column.dtype.kind == "M":
        return pl.Series(column.dt.tz_localize(None).to_numpy("datetime64[ms]"))
    values = column.to_numpy()
    if values.dtype.kind != "O":
        return pl.Series(values)
    return pl.Series(column.astype(object).where(column.notna(), None).tolist(), strict=False)
