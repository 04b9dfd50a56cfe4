"""The format of the files under app/, which static/js/core/data.js reads.

A zlib stream of: one line of JSON, then each integer array as byte planes (all lowest bytes, then all second bytes,
and so on), which compress far better than text. The files come compressed because hosts differ in what they compress.
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np

# By path or name. A file is made only when it is asked for.
Files = dict[str, Callable[[], bytes]]


def pack(level: int = 6, /, **fields: Any) -> bytes:
    """Fields are JSON values, or integer arrays, which arrive flattened, as Int32Array."""
    values, layout, planes = {}, [], []
    for name, field in fields.items():
        if not isinstance(field, np.ndarray):
            values[name] = field
            continue
        lowest = int(field.min(initial=0))
        numbers = (field.ravel().astype(np.int32) - lowest).astype("<u4")
        width = (int(numbers.max(initial=0)).bit_length() + 7) // 8
        layout.append([name, len(numbers), lowest, width])
        planes += [numbers.view(np.uint8)[plane::4].tobytes() for plane in range(width)]
    return zlib.compress(b"".join([msgspec.json.encode([values, layout]), b"\n", *planes]), level)


def ragged(name: str, lists: Iterable[Sequence[int]]) -> dict[str, Any]:
    """Two fields for lists of unequal length: how long each is, and the steps from each value to the next."""
    lists = list(lists)
    counts, values = np.fromiter(map(len, lists), np.int64), np.fromiter(chain.from_iterable(lists), np.int64)
    steps, firsts = np.diff(values, prepend=0), (np.cumsum(counts) - counts)[counts > 0]
    steps[firsts] = values[firsts]
    return {f"{name}Counts": counts, f"{name}Steps": steps}
