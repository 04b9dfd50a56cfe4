"""Takes a polars or pandas frame, and gives one back."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np
import polars as pl

from vnrank.sources.table.columns import Table, find_columns, names_of
from vnrank.sources.table.ids import take
from vnrank.support.errors import VnrankError


def is_frame(given: object) -> bool:
    return isinstance(given, pl.LazyFrame) or hasattr(given, "columns")


def is_pandas(frame: object) -> bool:
    return nw.dependencies.is_pandas_like_dataframe(frame)


def eager(frame: Any, name: str) -> nw.DataFrame[Any]:
    """`name` is what messages call the frame."""
    try:
        wrapped = nw.from_native(frame)
    except TypeError as error:
        raise VnrankError(f"{name} must be a polars or pandas frame, not {type(frame).__name__}.") from error
    except nw.exceptions.DuplicateError as error:
        raise VnrankError(f"{name} has two columns of one name. Keep one. {error}") from error
    return wrapped.collect() if isinstance(wrapped, nw.LazyFrame) else wrapped


def frame_table(frame: nw.DataFrame[Any], name: str, needed: Sequence[str], optional: Sequence[str] = ()) -> Table:
    """Messages count the frame's rows from 0."""
    header = list(map(str, frame.columns))
    columns = find_columns(header, [*needed, *optional], {})
    if missing := [names_of(role, {})[0] for role in needed if role not in columns]:
        unpivot = " If each item has a column, melt or unpivot the frame first." if "item" in missing else ""
        raise VnrankError(
            f"{name} has no column {' or '.join(missing)}. Its columns are: {', '.join(header)}.{unpivot}"
        )
    convert = _from_pandas if frame.implementation.is_pandas_like() else nw.Series.to_polars
    rows = pl.DataFrame({role: convert(frame[column]) for role, column in columns.items()})
    unused = tuple(column for column in header if column not in columns.values())
    return Table(rows, name, lambda row: f"Row {row} of {name}", unused)


# narwhals and polars convert pandas's text through pyarrow, which is too large a dependency for this alone.
def to_pandas(table: pl.DataFrame) -> Any:
    import pandas as pd

    def column(values: pl.Series) -> Any:
        if values.dtype.is_integer() and values.has_nulls():  # As floats, long ids would lose digits.
            return pd.arrays.IntegerArray(values.fill_null(0).to_numpy(writable=True), values.is_null().to_numpy())
        return values.to_numpy()

    return pd.DataFrame({values.name: column(values) for values in table})


def _from_pandas(series: nw.Series[Any]) -> pl.Series:
    column = series.to_native()
    if column.dtype.kind == "M":
        return pl.Series(column.dt.tz_localize(None).to_numpy("datetime64[ms]"))
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return pl.Series(column.to_numpy())
    try:
        codes, distinct = column.factorize()
    except TypeError:  # Lists cannot be hashed.
        return series_of(column.where(column.notna(), None).tolist())
    return take(series_of(distinct.tolist()), codes)


def series_of(cells: list[Any]) -> pl.Series:
    """From any Python objects."""
    present = [cell for cell in cells if cell is not None]
    if present and all(isinstance(cell, list | tuple | set | np.ndarray) for cell in present):
        return pl.Series([None if cell is None else list(map(str, cell)) for cell in cells], dtype=pl.List(pl.String))
    # Anything but numbers is read from its text, so that a stray date among ratings is not taken for a number.
    is_numeric = all(isinstance(cell, Real) for cell in present)
    return pl.Series(cells if is_numeric else [None if cell is None else str(cell) for cell in cells], strict=False)
