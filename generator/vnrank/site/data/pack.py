"""The format of the files under app/, which static/js/core/data.js reads.

A zlib stream of: one line of JSON, then each integer array as byte planes (all lowest bytes, then all second bytes,
and so on), which compress far better than text. The files come compressed because hosts differ in what they compress.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_type_hints

import msgspec
import numpy as np
import polars as pl
from zlib_ng import zlib_ng

from vnrank.support.arrays import Bools, Ints

Row = TypeVar("Row")
# By path or name. A file is made only when it is asked for.
Files = dict[str, Callable[[], bytes]]


class Record(msgspec.Struct):
    """Scripts get these fields under the same names, typed by static/js/core/contract.js."""


class DataFile(Record):
    """A field is a JSON value, `Ints` (flattened, for an Int32Array), `Lists` or `Rows`."""

    name: ClassVar[str]
    shards: ClassVar[int] = 0  # if it comes in several files, chosen by the remainder of an id or a position


@dataclass(frozen=True)
class Lists:
    """Lists of whole numbers, of unequal length."""

    counts: Ints
    values: Ints

    @classmethod
    def of(cls, lists: Iterable[Sequence[int]]) -> "Lists":
        lists = list(lists)
        return cls(np.fromiter(map(len, lists), np.int64), np.fromiter(chain.from_iterable(lists), np.int64))

    @classmethod
    def of_column(cls, column: pl.Series) -> "Lists":
        return cls(column.list.len().fill_null(0).to_numpy(), column.explode().drop_nulls().cast(pl.Int64).to_numpy())

    def where(self, is_kept: Bools) -> "Lists":
        return Lists(self.counts[is_kept], self.values[np.repeat(is_kept, self.counts)])


@dataclass(frozen=True)
class Rows(Generic[Row]):
    """A table with a column for each field of the record `Row`. Its other columns are not sent."""

    table: pl.DataFrame


def data_files(kind: type[DataFile], make: Callable[..., DataFile], *keys: Iterable[object]) -> Files:
    """A file `name/key/key/shard` for each combination of `keys`, with what `make(key, key, shard)` gives."""
    combinations: list[tuple[object, ...]] = [()]
    for values in (*keys, *([range(kind.shards)] if kind.shards else [])):
        combinations = [(*own, value) for value in values for own in combinations]

    def packer(own: tuple[object, ...]) -> Callable[[], bytes]:
        return lambda: pack(make(*own))

    return {"/".join([kind.name, *map(str, own)]): packer(own) for own in combinations}


def pack(file: DataFile) -> bytes:
    planes: list[bytes] = []

    def numbers(array: Ints) -> list[object]:
        """As the steps from each value to the next, where those are the smaller."""
        values = array.ravel().astype(np.int32)
        steps = np.diff(values, prepend=np.int32(0))
        is_stepped = bool(np.frexp(steps[::7])[1].sum() < 0.75 * np.frexp(values[::7])[1].sum())
        values = steps if is_stepped else values
        # The sign goes in the lowest bit, so that the high bytes of small numbers are all zero.
        folded = ((values << 1) ^ (values >> 31)).astype("<u4")
        width = (int(folded.max(initial=0)).bit_length() + 7) // 8
        planes.extend(folded.view(np.uint8)[plane::4].tobytes() for plane in range(width))
        return ["numbers", len(values), width, is_stepped]

    def column(values: pl.Series) -> list[object]:
        if values.dtype != pl.Boolean and values.dtype != pl.String:
            return numbers(values.to_numpy())
        listed = values.to_list()
        place = {value: at for at, value in enumerate(dict.fromkeys(listed))}
        if 2 * len(place) > len(listed):
            return ["json", listed]
        return ["choices", list(place), numbers(np.fromiter(map(place.get, listed), np.int32))]

    def encoded(name: str, value: Any) -> list[object]:
        if isinstance(value, Lists):
            return ["lists", numbers(value.counts), numbers(value.values)]
        if isinstance(value, Rows):
            fields = msgspec.structs.fields(get_args(get_type_hints(type(file))[name])[0])
            return ["rows", {field.name: column(value.table[field.name]) for field in fields}]
        return numbers(value) if isinstance(value, np.ndarray) else ["json", value]

    head = {name: encoded(name, getattr(file, name)) for name in file.__struct_fields__}
    return zlib_ng.compress(b"".join([msgspec.json.encode(head), b"\n", *planes]))
