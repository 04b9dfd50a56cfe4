"""The voters whom a title shares with each title in its list: an entry's support, and the reasons shown beside it."""

from typing import NamedTuple

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.support.shortlists import PADDING
from vnrank.votes.cooccurrence import burst_say
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings, Walk

TASKS = 8


class CommonVoters(NamedTuple):
    """Each has the shape of the lists. A *follower* is a common voter who came to the listed title on a later day."""

    common: Ints
    trust: Floats  # summed over the common voters' accounts; a vote in a burst counts less
    followers: Ints
    follower_trust: Floats
    closeness: Floats  # Σ over the followers of 1 / (1 + days between)
    median_days: Ints  # between a follower's two titles (the lower, of two); -1 if there is none


def common_voters(ratings: Ratings, other: Ints) -> CommonVoters:
    """For `other`, a list for each title."""
    title, slot = np.nonzero(other != PADDING)
    listed = other[title, slot]
    # The voters of a pair's more-voted title are marked, once for all its pairs. Only the other's are gone through.
    is_larger = ratings.vote_counts[listed] > ratings.vote_counts[title]
    larger = np.where(is_larger, listed, title)
    pairs = np.column_stack([larger, title, listed, slot])[np.argsort(larger, kind="stable")]

    counts, sums = np.zeros((3, *other.shape), np.int32), np.zeros((3, *other.shape))
    found = CommonVoters(counts[0], sums[0], counts[1], sums[1], sums[2], counts[2] - 1)
    walk = ratings.walk
    visits = ratings.day[walk.entry], burst_say(ratings)[walk.entry] * np.sqrt(ratings.trust)[walk.voter]
    in_threads(lambda part: _collect(walk, visits, part, found), np.array_split(pairs, TASKS))
    return found


@kernel
def _collect(walk: Walk, visits: tuple[Ints, Floats], pairs: Ints, found: CommonVoters) -> None:
    """The product of two visits' `say` is their voter's trust, times the burst weight of each."""
    title_starts, _, voter, voter_starts, _ = walk
    day, say = visits
    visit_of = np.full(len(voter_starts), -1, np.int32)
    shared, gaps = np.empty((len(voter_starts), 2), np.uint32), np.empty(len(voter_starts), np.int32)
    for at in range(len(pairs)):
        larger, title, listed, slot = pairs[at, 0], pairs[at, 1], pairs[at, 2], pairs[at, 3]
        first, end = np.int64(title_starts[larger]), np.int64(title_starts[larger + 1])
        if at == 0 or larger != pairs[at - 1, 0]:
            # The marks of earlier titles need no clearing: they lie before `first`.
            for marked in range(first, end):
                visit_of[voter[marked]] = marked
        smaller, side, common = title + listed - larger, int(larger == listed), 0
        for visit in range(title_starts[smaller], title_starts[smaller + 1]):
            shared[common, side], shared[common, 1 - side] = visit_of[voter[visit]], visit
            common += visit_of[voter[visit]] >= first

        followers, trust, follower_trust, closeness = 0, 0.0, 0.0, 0.0
        for both in range(common):
            own, later = shared[both, 0], shared[both, 1]
            follows = (day[later] > day[own]) & (day[own] != NO_DAY)
            gaps[followers] = day[later] - day[own]
            trust += say[own] * say[later]
            follower_trust += follows * say[own] * say[later]
            closeness += follows / (1.0 + abs(gaps[followers]))
            followers += follows
        found.common[title, slot], found.trust[title, slot] = common, trust
        found.followers[title, slot], found.follower_trust[title, slot] = followers, follower_trust
        found.closeness[title, slot] = closeness
        if followers:
            found.median_days[title, slot] = _lower_median(gaps, followers)


@kernel
def _lower_median(values: Ints, count: int) -> int:
    """Of the first `count` values, all positive, by bisection. Counting is much faster than sorting."""
    low, high = 0, 0
    for at in range(count):
        high = max(high, values[at])
    while low < high:
        middle, within = (low + high) // 2, 0
        for at in range(count):
            within += values[at] <= middle
        if 2 * within >= count:
            high = middle
        else:
            low = middle + 1
    return low
