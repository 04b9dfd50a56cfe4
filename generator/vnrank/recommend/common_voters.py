"""The voters whom a title shares with each title in its list: the reasons shown beside an entry."""

from typing import NamedTuple

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.support.shortlists import PADDING
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings, Walk


class CommonVoters(NamedTuple):
    """A *follower* is a common voter who came to the listed title on a later day."""

    common: Ints  # this and the next two have the shape of the lists
    trust: Floats  # summed over the common voters' accounts
    follower_trust: Floats
    slot: Ints  # for each follower, a position in the flattened lists
    gap: Ints  # and the days between

    def followers(self) -> Ints:
        return np.bincount(self.slot, minlength=self.common.size).reshape(self.common.shape)

    def closeness(self) -> Floats:
        """Σ over the followers of 1 / (1 + days between)."""
        return np.bincount(self.slot, 1 / (1 + self.gap), self.common.size).astype(float).reshape(self.common.shape)

    def median_days(self) -> Ints:
        """The followers' median gap (the lower, of two); -1 if there is none."""
        gaps = np.sort((self.slot << 32) + self.gap) & 0xFFFFFFFF
        counts = self.followers().ravel()
        middle = np.cumsum(counts) - counts // 2 - 1
        days = np.full(len(counts), -1)
        days[counts > 0] = gaps[middle[counts > 0]]
        return days.reshape(self.common.shape)


def common_voters(ratings: Ratings, rows: slice, other: Ints) -> CommonVoters:
    """For `other`, the lists of the titles `rows`."""
    counts = ratings.vote_counts
    # Room for every possible follower; the pages that stay unwritten cost no memory.
    room = np.minimum(counts[rows, None], counts[other]).sum()
    sums = np.zeros(other.shape, np.int32), np.zeros(other.shape), np.zeros(other.shape)
    found = CommonVoters(*sums, np.empty(room, np.int64), np.empty(room, np.int32))
    followers = _collect(ratings.walk, ratings.day, ratings.trust, rows.start, other, found)
    return CommonVoters(*sums, found.slot[:followers], found.gap[:followers])


@kernel
def _collect(walk: Walk, day: Ints, trust: Floats, first_title: int, other: Ints, found: CommonVoters) -> int:
    title_starts, entry, voter, voter_starts, title = walk
    count, common_trust, follower_trust, slot, gap = found
    column_of, followers = np.full(len(title_starts) - 1, PADDING, np.int16), 0
    for row in range(len(other)):
        column_of[:] = PADDING
        for column in range(other.shape[1]):
            if other[row, column] != PADDING:
                column_of[other[row, column]] = column
        for visit in range(title_starts[first_title + row], title_starts[first_title + row + 1]):
            own_day, own_trust = day[entry[visit]], trust[voter[visit]]
            for vote in range(voter_starts[voter[visit]], voter_starts[voter[visit] + 1]):
                column = column_of[title[vote]]
                if column != PADDING:
                    count[row, column] += 1
                    common_trust[row, column] += own_trust
                    if day[vote] > own_day != NO_DAY:
                        slot[followers], gap[followers] = row * other.shape[1] + column, day[vote] - own_day
                        follower_trust[row, column] += own_trust
                        followers += 1
    return followers
