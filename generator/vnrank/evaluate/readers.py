"""Held-out voters, each with part of their list hidden."""

from typing import NamedTuple

import numpy as np

from vnrank.recommend.picks.readers import ReaderLists
from vnrank.support.arrays import Floats, Ints
from vnrank.votes.ratings import Ratings

HIDE_ONE_IN = 5
MAX_READERS = 2000


class Reader(NamedTuple):
    titles: Ints
    votes: Floats
    hidden_titles: Ints
    hidden_votes: Floats


def held_out_readers(held_out: Ratings, seed: int) -> list[Reader]:
    """Voters with a random fifth of their list hidden, rounded down. Those with nothing to hide are left out."""
    rng = np.random.default_rng(seed)
    readers = []
    for voter in rng.permutation(np.flatnonzero(held_out.list_lengths >= HIDE_ONE_IN))[:MAX_READERS].tolist():
        entries = rng.permutation(np.arange(held_out.starts[voter], held_out.starts[voter + 1]))
        hidden, shown = np.split(entries, [len(entries) // HIDE_ONE_IN])
        readers.append(
            Reader(held_out.title[shown], held_out.vote[shown], held_out.title[hidden], held_out.vote[hidden])
        )
    return readers


def shown_lists(readers: list[Reader]) -> ReaderLists:
    return ReaderLists.of([reader.titles for reader in readers], [reader.votes for reader in readers])
