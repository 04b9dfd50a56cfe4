"""The lists of many readers at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vnrank.support.arrays import Floats, Ints


class ReaderLists(NamedTuple):
    """Reader r's votes are entries `starts[r]:starts[r + 1]`. No list holds a title twice."""

    starts: Ints
    title: Ints
    vote: Floats  # 1 to 10

    @classmethod
    def of(cls, titles: Sequence[Ints], votes: Sequence[Floats]) -> "ReaderLists":
        """From two arrays a reader."""
        starts = np.cumsum([0, *map(len, titles)])
        return cls(starts, np.concatenate([np.zeros(0, int), *titles]), np.concatenate([np.zeros(0), *votes]))

    @property
    def n_readers(self) -> int:
        return len(self.starts) - 1

    def only(self, readers: Ints | slice) -> "ReaderLists":
        """Always with the same types of array, so that each kernel is compiled once."""
        first = self.starts[:-1][readers]
        lengths = self.starts[1:][readers] - first
        starts = np.append(0, np.cumsum(lengths)).astype(np.int64)
        entries = np.arange(starts[-1]) + np.repeat(first - starts[:-1], lengths).astype(np.int64)
        return ReaderLists(starts, self.title[entries].astype(np.uint32), self.vote[entries].astype(np.float64))
