"""How sure a Strength rank is."""

import numpy as np

from vnrank.ranking.settings import StrengthSettings
from vnrank.ranking.strength import Strength
from vnrank.support.arrays import Ints

LEVEL = 0.9


def rank_intervals(ranks: Ints, strength: Strength, settings: StrengthSettings) -> tuple[Ints, Ints]:
    """(low, high): the middle 90% of each title's ranks when all strengths are drawn from their posterior.

    An interval is widened where needed to hold the published rank, which is the more cautious. 0 where unranked.
    """
    ranked = np.flatnonzero(ranks)
    centre, error = strength.centre[ranked], strength.error[ranked]
    rng = np.random.default_rng(settings.seed)
    drawn = np.empty((settings.draws, len(ranked)), np.float32)
    # Each rank is spread over its unit interval, and kept if its middle is inside. Keeping every rank that the 90%
    # touches would make narrow intervals cover far more than they say.
    for row, offset in zip(drawn, np.linspace(-0.5, 0.5, settings.draws), strict=True):
        row[np.argsort(-rng.normal(centre, error))] = np.arange(1, len(ranked) + 1) + offset
    drawn.sort(axis=0)
    tail = round(settings.draws * (1 - LEVEL) / 2)
    low, high = ranks.copy(), ranks.copy()
    low[ranked] = np.minimum(np.ceil(drawn[tail]), ranks[ranked])
    high[ranked] = np.maximum(np.floor(drawn[-1 - tail]), ranks[ranked])
    return low, high
