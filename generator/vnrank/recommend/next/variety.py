"""Keeps the lists of what to play next from filling up with one series, the similar titles, or the same few hits."""

import numpy as np

from vnrank.support.arrays import Bools, Ints
from vnrank.support.shortlists import PADDING, TOP, Shortlists, rank_within

# A title that no page shows may be lifted into a list in which it scores this share of the last title shown.
NEAR_MISS = 0.5


def is_first_of_its_kind(kind: Ints) -> Bools:
    """For each slot of some lists, whether no earlier slot of its list has the same `kind`."""
    earlier = np.tri(kind.shape[1], k=-1, dtype=bool)
    return ~((kind[:, :, None] == kind[:, None, :]) & earlier).any(axis=2)


def is_surplus_repeat(lists: Shortlists, similar: Ints, limit: int) -> Bools:
    """All but the `limit` best entries that are also `similar`. With them, a title's two lists could be one."""
    title, slot = np.nonzero((lists.other[:, :, None] == similar[:, None, :]).any(axis=2) & (lists.score > 0))
    is_surplus = np.zeros(lists.other.shape, bool)
    is_surplus[title, slot] = rank_within(title, lists.score[title, slot]) >= limit
    return is_surplus


def with_room_for_the_unlisted(lists: Shortlists) -> Shortlists:
    """A title that is in no list's TOP takes the last of those places where it came nearest. A list takes one.

    It displaces a title that scored hardly more, and that nearly always has other lists.
    """
    if lists.other.shape[1] <= TOP:
        return lists
    title, slot = np.nonzero((lists.other != PADDING) & ~np.isin(lists.other, lists.other[:, :TOP]))
    nearness = lists.score[title, slot] / lists.score[title, TOP - 1]
    best = np.flatnonzero((rank_within(lists.other[title, slot], nearness) == 0) & (nearness >= NEAR_MISS))
    best = best[rank_within(title[best], nearness[best]) == 0]
    score = lists.score.copy()
    score[title[best], slot[best]] = score[title[best], TOP - 2 : TOP].mean(axis=1)
    return lists.best_by(score, lists.other.shape[1])
