"""Orders the titles for one reader. static/js/scoring.js is the same rule: change both together.

Scores are sums of whole numbers, and the rest uses only operations that IEEE 754 rounds exactly, so Python and every
browser give the same order.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vnrank.recommend.picks.ease import Weights
from vnrank.support.arrays import Floats, Ints

LOWEST_LIKED_VOTE = 60  # "decent" on VNDB's scale
UNVOTED_AS = 80
LIKING_ORIGIN = 20  # a 10 pulls twice as hard as a 6
NICHE_ROOTS = 4  # the niche control has 2⁴ steps


class Entry(NamedTuple):
    title: int
    vote: int | None  # 10 to 100; None counts as liked


class Picks(NamedTuple):
    order: Ints  # every title that is not among the entries, best first
    because: Ints  # for each title index, the liked title that adds most to its score; -1 if the score is not positive


def pick_order(weights: Weights, vote_counts: Ints, entries: Sequence[Entry], niche: float = 0.0) -> Picks:
    """score(j) = Σ over entries i of liking(i) × weight(i, j), divided by votes(j)^niche if it is positive.

    Equal scores, as of all the titles without evidence, go by vote count and then by index. Of two entries for one
    title the later counts.
    """
    n_titles = len(vote_counts)
    votes = dict(entries)
    read = np.array(sorted(votes), np.int64)
    liking = np.array([_liking(votes[title]) for title in read], np.int64)[:, None]
    root = weights.weight[read].astype(np.int64)
    # A dislike times a negative weight would be a recommendation.
    parts = np.where((liking < 0) & (root < 0), 0, liking * root * np.abs(root))
    other = weights.other[read]
    score = np.bincount(other.ravel(), parts.ravel(), n_titles)

    entry, slot = np.nonzero((parts > 0) & (score[other] > 0))
    strongest_first = np.argsort(-parts[entry, slot], kind="stable")
    explained, first = np.unique(other[entry, slot][strongest_first], return_index=True)
    because = np.full(n_titles, -1)
    because[explained] = read[entry[strongest_first[first]]]

    key = np.where(score > 0, score / _power(np.maximum(vote_counts, 1), niche), score)
    order = np.lexsort((-vote_counts.astype(np.int64), -key))
    return Picks(order[~np.isin(order, read)], because)


def _liking(vote: int | None) -> int:
    vote = UNVOTED_AS if vote is None else vote
    return vote - (LIKING_ORIGIN if vote >= LOWEST_LIKED_VOTE else LOWEST_LIKED_VOTE)


def _power(base: Ints, exponent: float) -> Floats:
    """By square roots and products, since `pow` differs between platforms in its last bit."""
    root = base.astype(np.float64)
    for _ in range(NICHE_ROOTS):
        root = np.sqrt(root)
    power = np.ones(len(base))
    for _ in range(int(exponent * 2**NICHE_ROOTS + 0.5)):
        power *= root
    return power
