"""Keeps a list from filling up with one series."""

import numpy as np

from vnrank.support.arrays import Bools, Ints


def is_first_of_its_kind(kind: Ints) -> Bools:
    """For each slot of some lists, whether no earlier slot of its list has the same `kind`."""
    earlier = np.tri(kind.shape[1], k=-1, dtype=bool)
    return ~((kind[:, :, None] == kind[:, None, :]) & earlier).any(axis=2)
