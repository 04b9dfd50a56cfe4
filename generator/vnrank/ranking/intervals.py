"""How sure a Strength rank is."""

import numpy as np
from scipy.special import ndtri

from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.strength import Strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Floats, Ints

LEVEL = 0.9
# Among many titles the luck of the others' draws evens out, so a few draws are as good as many.
_ENOUGH_VALUES, _FEWEST_DRAWS = 400_000, 200


def rank_intervals(strength: Strength, settings: StrengthSettings) -> tuple[Ints, Ints]:
    """(low, high): the middle 90% of each title's ranks in its group, in draws of all strengths from their posterior.

    A provisional title's range also takes in the one that all its votes would give it. Both are 0 without a score.
    """
    low, high = np.zeros((2, len(strength.score)), np.int32)
    for titles in strength.members:
        score = settled(strength.score[titles])
        low[titles], high[titles] = _drawn_ranges(score, settled(strength.error[titles]), settings)
        doubted = np.flatnonzero(strength.is_provisional[titles])
        title, descending = titles[doubted], np.sort(-score)
        for end, widen, side in ((low, np.minimum, 1), (high, np.maximum, -1)):
            reach = strength.open_score[title] + side * ndtri((1 + LEVEL) / 2) * strength.open_error[title]
            others_above = np.searchsorted(descending, -reach) - (score[doubted] > reach)
            end[title] = widen(end[title], others_above + 1)
    return low, high


def _drawn_ranges(score: Floats, error: Floats, settings: StrengthSettings) -> tuple[Floats, Floats]:
    draws = min(settings.draws, max(_ENOUGH_VALUES // len(score), _FEWEST_DRAWS))
    # Every title takes each quantile of its posterior once, in an order of its own, so its own draws hold no luck.
    quantiles = np.broadcast_to(ndtri((np.arange(draws) + 0.5) / draws), (len(score), draws))
    drawn = score + error * np.random.default_rng(settings.seed).permuted(quantiles, axis=1).T
    # Each rank is spread over its unit interval, and kept if its middle is inside. Keeping every rank that the 90%
    # touches would make narrow intervals cover far more than they say.
    places = np.arange(1, len(score) + 1) + np.linspace(-0.5, 0.5, draws)[:, None]
    by_title = np.empty((len(score), draws), np.float32)
    np.put_along_axis(by_title.T, np.argsort(np.ascontiguousarray(-drawn), axis=1), places, axis=1)
    by_title.sort(axis=1)
    tail = round(draws * (1 - LEVEL) / 2)
    ends = by_title[:, [tail - 1, tail]].mean(axis=1), by_title[:, [-tail, -tail - 1]].mean(axis=1)

    # Titles with one posterior differ only by the luck of their draws, so they share the mean of their ends.
    _, twins = np.unique(ranks_of(score).astype(np.int64) * 2**32 + ranks_of(error), return_inverse=True)
    best, worst = ((np.bincount(twins, end) / np.bincount(twins))[twins] for end in ends)
    return np.ceil(best), np.floor(worst)
