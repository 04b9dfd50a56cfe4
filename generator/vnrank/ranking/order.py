"""From scores to ranks, and from several rankings to one."""

from collections.abc import Iterable

import numpy as np

from vnrank.support.arrays import Floats, Ints

SIGNIFICANT_DIGITS = 10
_RELATIVE_NOISE = 1e-10
_ABSOLUTE_NOISE = 1e-14


def settled(scores: Floats) -> Floats:
    """The scores as published: equal where only rounding noise parts them, and cut to `SIGNIFICANT_DIGITS`."""
    order = np.argsort(scores, kind="stable")[: np.count_nonzero(~np.isnan(scores))]
    values = scores[order]
    noise = max(_RELATIVE_NOISE * np.abs(values).max(initial=0), _ABSOLUTE_NOISE)
    values[np.abs(values) <= noise] = 0
    # Rounding alone would split two equal scores that happen to straddle a rounding boundary.
    distinct = np.diff(values, prepend=-np.inf) > noise
    values = values[distinct][np.cumsum(distinct) - 1]
    scale = 10 ** (SIGNIFICANT_DIGITS - 1 - np.floor(np.log10(np.where(values == 0, 1, np.abs(values)))))
    result = np.full(len(scores), np.nan)
    result[order] = np.round(values * scale) / scale
    return result


def ranks_of(scores: Floats) -> Ints:
    """1 for the highest score. Equal scores share the lowest number, and NaN gets 0."""
    higher = np.searchsorted(np.sort(-scores), -scores)
    return np.where(np.isnan(scores), 0, higher + 1).astype(np.int32)


def borda(rankings: Iterable[Ints]) -> Floats:
    """Σ (N − rank) over the rankings, N being the titles that each one ranks. NaN for a title missing from any."""
    return np.sum([np.where(ranks > 0, np.count_nonzero(ranks) - ranks, np.nan) for ranks in rankings], axis=0)


def unit_ranks(values: Ints) -> Floats:
    """Mid-ranks of small whole numbers, centred and of length 1: two multiply to Spearman's ρ. NaN if all are equal."""
    counts = np.bincount(values)
    centred = (np.cumsum(counts) - counts / 2)[values] - len(values) / 2
    return centred / (np.sqrt(np.sum(centred**2)) or np.nan)
