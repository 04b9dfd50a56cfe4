"""Scores the titles for one reader. static/js/reader/scoring.js is the same rule: change both together."""

import numpy as np

from vnrank.catalogue.series import Series
from vnrank.recommend.picks.ease import Weights
from vnrank.support.arrays import Bools, Floats, Ints

LOWEST_LIKED_VOTE = 6  # "decent" on VNDB's scale
LIKING_ORIGIN = 2  # so that a 10 pulls twice as hard as a 6
# What a title without evidence has, where the best has 1. Under a narrow filter, the predicted vote then decides.
LEAST_INTEREST = 0.01


def interest(weights: Weights, titles: Ints, votes: Floats) -> Floats:
    """How likely the reader is to take up each title j: Σ over their titles i of liking(i) × weight(i, j).

    It is scaled so that the best unread title has 1, and is never negative.
    """
    liking = (votes - np.where(votes >= LOWEST_LIKED_VOTE, LIKING_ORIGIN, LOWEST_LIKED_VOTE))[:, None]
    root = weights.weight[titles].astype(np.int32)
    # A dislike times a negative weight would be a recommendation.
    parts = np.where((liking < 0) & (root < 0), 0, liking * root * np.abs(root))
    sums = np.bincount(weights.other[titles].ravel(), parts.ravel(), len(weights.other)).clip(0)
    sums[titles] = 0
    return sums / (sums.max() or 1)


def pick_scores(weights: Weights, titles: Ints, votes: Floats, chance: Floats) -> Floats:
    """Interest times the chance of a vote above the reader's mean. It is 0 for their own titles, and no other."""
    scores = (interest(weights, titles, votes) + LEAST_INTEREST) * chance
    scores[titles] = 0
    return scores


def may_be_offered(series: Series, titles: Ints, votes: Floats) -> tuple[Bools, Bools]:
    """(the ways in to lines that the reader has not begun, the titles that continue what they liked)"""
    read_ids, standings = series.ids[titles], series.standings
    is_new = standings.is_way_in & ~np.isin(standings.line, standings.line[titles])
    parts, extras = series.continuations(read_ids.tolist(), read_ids[votes < LOWEST_LIKED_VOTE].tolist())
    continues = np.zeros(len(is_new), bool)
    continues[np.searchsorted(series.ids, [*parts, *extras])] = True
    return is_new & ~continues, continues
