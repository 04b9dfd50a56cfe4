"""How sure a Strength rank is."""

import numpy as np

from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.strength import Strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Ints

LEVEL = 0.9


def rank_intervals(strength: Strength, settings: StrengthSettings) -> tuple[Ints, Ints]:
    """(low, high): the middle 90% of each title's ranks when all strengths are drawn from their posterior.

    Both are 0 for a title without a score.
    """
    ranked = np.flatnonzero(np.isfinite(strength.score))
    score, error = settled(strength.score[ranked]), settled(strength.error[ranked])
    rng = np.random.default_rng(settings.seed)
    drawn = np.empty((settings.draws, len(ranked)), np.float32)
    # Each rank is spread over its unit interval, and kept if its middle is inside. Keeping every rank that the 90%
    # touches would make narrow intervals cover far more than they say.
    for row, offset in zip(drawn, np.linspace(-0.5, 0.5, settings.draws), strict=True):
        row[np.argsort(-rng.normal(score, error))] = np.arange(1, len(ranked) + 1) + offset
    by_title = np.sort(drawn.T, axis=1)
    tail = round(settings.draws * (1 - LEVEL) / 2)

    # Titles with one posterior differ only by the luck of their draws, so they share the mean of their ends.
    _, twins = np.unique([ranks_of(score), ranks_of(error)], axis=1, return_inverse=True)
    best, worst = ((np.bincount(twins, by_title[:, end]) / np.bincount(twins))[twins] for end in (tail, -1 - tail))
    low, high = np.zeros((2, len(strength.score)), np.int32)
    low[ranked], high[ranked] = np.ceil(best), np.floor(worst)
    return low, high
