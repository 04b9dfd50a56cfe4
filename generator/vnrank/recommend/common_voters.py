"""The voters whom a title shares with each title in its list: the reasons shown beside an entry."""

from typing import NamedTuple

import numpy as np

from vnrank.model.ratings import Ratings
from vnrank.recommend.shortlists import PADDING
from vnrank.sources.vndb.votes import NO_DAY
from vnrank.support.arrays import Ints
from vnrank.support.parallel import kernel


class CommonVoters(NamedTuple):
    """One element for each slot of some lists and each voter of both its titles."""

    shape: tuple[int, ...]  # of the lists
    slot: Ints  # a position in the flattened lists
    gap: Ints  # days from the list's own title to the listed one; 0 if either has no date

    def counts(self) -> Ints:
        return np.bincount(self.slot, minlength=np.prod(self.shape)).reshape(self.shape)

    def median_days(self) -> Ints:
        """The median gap of the voters who came to the listed title later (the lower, of two); -1 if none did."""
        later = self.gap > 0
        gaps = np.sort((self.slot[later] << 32) + self.gap[later]) & 0xFFFFFFFF
        counts = np.bincount(self.slot[later], minlength=np.prod(self.shape))
        middle = np.cumsum(counts) - counts // 2 - 1
        days = np.full(len(counts), -1)
        days[counts > 0] = gaps[middle[counts > 0]]
        return days.reshape(self.shape)


def common_voters(ratings: Ratings, rows: slice, other: Ints) -> CommonVoters:
    """For `other`, the lists of the titles `rows`."""
    starts, entry, voter = ratings.by_title
    bounds = starts[rows.start : rows.stop + 1]
    counts = ratings.vote_counts
    room = np.minimum(counts[rows, None], counts[other]).sum()
    slot, gap = np.empty(room, np.int64), np.empty(room, np.int32)
    slot_of = np.full(ratings.n_titles, PADDING)
    found = _collect(other, bounds, entry, voter, ratings.starts, ratings.title, ratings.day, slot_of, slot, gap)
    return CommonVoters(other.shape, slot[:found], gap[:found])


@kernel
def _collect(
    other: Ints,
    bounds: Ints,
    entry: Ints,
    voter: Ints,
    starts: Ints,
    title: Ints,
    day: Ints,
    slot_of: Ints,
    slot: Ints,
    gap: Ints,
) -> int:
    found, width = 0, other.shape[1]
    for row in range(len(other)):
        for column in range(width):
            if other[row, column] != PADDING:
                slot_of[other[row, column]] = row * width + column
        for visit in range(bounds[row], bounds[row + 1]):
            own_day = day[entry[visit]]
            for vote in range(starts[voter[visit]], starts[voter[visit] + 1]):
                # Lower slots are left over from the rows before.
                if slot_of[title[vote]] >= row * width:
                    slot[found] = slot_of[title[vote]]
                    gap[found] = 0 if own_day == NO_DAY or day[vote] == NO_DAY else day[vote] - own_day
                    found += 1
    return found
