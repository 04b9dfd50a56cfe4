"""Takes a polars or pandas frame."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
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
    if values.dtype.kind in "biuf":
        return pl.Series(values)
    cells = column.astype(object).where(column.notna(), None).tolist()
    present = [cell for cell in cells if cell is not None]
    if present and all(isinstance(cell, list | tuple | set | np.ndarray) for cell in present):
        return pl.Series([None if cell is None else list(map(str, cell)) for cell in cells], dtype=pl.List(pl.String))
    # Anything but numbers is read from its text, so that a stray date among ratings is not taken for a number.
    is_numeric = all(isinstance(cell, Real) for cell in present)
    return pl.Series(cells if is_numeric else [None if cell is None else str(cell) for cell in cells], strict=False)
