"""How far the rankings agree with each other."""

from collections.abc import Sequence

import numpy as np

from vnrank.ranking.order import unit_ranks
from vnrank.ranking.registry import Rankings
from vnrank.support.arrays import Floats


def agreement(rankings: Rankings, keys: Sequence[str]) -> Floats:
    """Spearman's correlation of every two methods over the titles that both rank; NaN where either has no order."""
    ranks = np.array([rankings.ranks[key] for key in keys])
    # Most methods rank the same titles, so there are only a few sets of common titles to rank again.
    alike: dict[bytes, list[int]] = {}
    for method, row in enumerate(ranks):
        alike.setdefault((row > 0).tobytes(), []).append(method)
    matrix = np.empty((len(keys), len(keys)))
    for rows in alike.values():
        for columns in alike.values():
            common = (ranks[rows[0]] > 0) & (ranks[columns[0]] > 0)
            left, right = (np.array([unit_ranks(ranks[m, common]) for m in side]) for side in (rows, columns))
            matrix[np.ix_(rows, columns)] = np.einsum("it,jt->ij", left, right) if common.any() else np.nan
    return np.clip(matrix, -1, 1)
