"""What voters went on to. Surprise asks this of categories, of titles and of clusters: each is an "item" here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vnrank.model.ratings import Ratings
from vnrank.sources.vndb.votes import NO_DAY
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel

NEVER = np.iinfo(np.int32).max


class Successions(NamedTuple):
    """Dense blocks. [i, j] is about the voters of item i and when they came to item j."""

    followers: Ints  # how many on a later day
    closeness: Floats  # Σ over those of 1 / (1 + days between)
    same_day: Ints  # how many on the same day


@dataclass(frozen=True)
class Timeline:
    """Voter u's dated items are entries `starts[u]:starts[u + 1]`, latest first."""

    starts: Ints
    item: Ints
    day: Ints
    first_days: sparse.csc_array  # voters by items: the day from which what follows an item is counted
    voter_counts: Ints  # of each item, with a date or without

    @classmethod
    def of(cls, ratings: Ratings, item_of_title: Ints, returns_count: bool = False) -> "Timeline":
        """A voter comes to an item on the day of their first title in it; with `returns_count`, also on later ones."""
        n_items = int(item_of_title.max()) + 1
        key = ratings.voter.astype(np.int64) * n_items + item_of_title[ratings.title]
        order = np.argsort(key)
        heads = np.flatnonzero(np.diff(key[order], prepend=-1))
        voter, item = np.divmod(key[order[heads]], n_items)
        days = ratings.day[order]
        first = np.minimum.reduceat(np.where(days == NO_DAY, NEVER, days), heads)
        day = np.maximum.reduceat(np.where(days == NO_DAY, -NEVER, days), heads) if returns_count else first

        dated = np.flatnonzero(first != NEVER)
        dated = dated[np.argsort((voter[dated] << 32) - day[dated])]
        starts = np.searchsorted(voter[dated], np.arange(ratings.n_voters + 1))
        first_days = sparse.csr_array((first[dated], item[dated], starts), shape=(ratings.n_voters, n_items)).tocsc()
        return cls(starts, item[dated].astype(np.uint32), day[dated], first_days, np.bincount(item, minlength=n_items))

    @property
    def n_items(self) -> int:
        return len(self.voter_counts)

    def successions(self, rows: slice) -> Successions:
        shape = (rows.stop - rows.start, self.n_items)
        sums = Successions(np.zeros(shape, np.int32), np.zeros(shape), np.zeros(shape, np.int32))
        voters = self.first_days
        bounds = voters.indptr[rows.start : rows.stop + 1]
        _add_successions(bounds, voters.indices, voters.data, self.starts, self.item, self.day, *sums)
        return sums


@kernel
def _add_successions(
    bounds: Ints,
    voter: Ints,
    first_day: Ints,
    starts: Ints,
    item: Ints,
    day: Ints,
    followers: Ints,
    closeness: Floats,
    same_day: Ints,
) -> None:
    for row in range(len(bounds) - 1):
        for visit in range(bounds[row], bounds[row + 1]):
            for entry in range(starts[voter[visit]], starts[voter[visit] + 1]):
                gap = day[entry] - first_day[visit]
                if gap > 0:
                    followers[row, item[entry]] += 1
                    closeness[row, item[entry]] += 1 / (1 + gap)
                elif gap == 0:
                    same_day[row, item[entry]] += 1
                else:
                    break
