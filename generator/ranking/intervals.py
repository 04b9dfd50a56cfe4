"""How sure a rank is."""

import numpy as np

from generator.arrays import Floats, Ints
from generator.ranking.order import ranks_of

LEVEL = 0.9


def rank_intervals(scores: Floats, errors: Floats, draws: int, seed: int) -> tuple[Ints, Ints]:
    """(low, high): the middle 90% of each title's ranks when all scores are redrawn from their normal errors."""
    ranks = ranks_of(scores)
    ranked = np.flatnonzero(ranks)
    rng = np.random.default_rng(seed)
    drawn = np.empty((draws, len(ranked)), np.int32)
    for row in drawn:
        row[np.argsort(-rng.normal(scores[ranked], errors[ranked]))] = np.arange(1, len(ranked) + 1)
    drawn.sort(axis=0)
    tail = round(draws * (1 - LEVEL) / 2)
    low, high = ranks.copy(), ranks.copy()
    low[ranked], high[ranked] = np.minimum(drawn[tail], ranks[ranked]), np.maximum(drawn[-1 - tail], ranks[ranked])
    return low, high
