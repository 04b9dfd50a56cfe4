"""The format of the files under app/, which static/js/data.js reads.

A zlib stream of: one line of JSON, then each integer array as byte planes (all lowest bytes, then all second bytes,
and so on), which compress far better than text. The files come compressed because hosts differ in what they compress.
"""

import json
import zlib
from typing import Any

import numpy as np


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
    header = json.dumps([values, layout], ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(b"".join([header.encode(), b"\n", *planes]), level)
