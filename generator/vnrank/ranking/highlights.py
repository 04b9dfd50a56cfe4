"""Summaries of the rankings for readers: a title's clearest results, and how far the methods agree."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from vnrank.ranking.games import Games
from vnrank.ranking.order import unit_ranks
from vnrank.ranking.registry import Rankings
from vnrank.support.arrays import Floats, Ints

_Z = 1.96  # The lower end of a 95% interval.


def clearest_results(games: Games, count: int) -> tuple[Ints, Ints]:
    """(beats, loses): for each title, `count` rows of (other, wins, losses, n), padded with other = -1.

    Wins and losses are the title's own in both. The clearest result comes first: the one with the highest Wilson lower
    bound on the winner's share of the voters who prefer either. Draws are left out.
    """
    beats, loses = np.zeros((2, games.n_titles, count, 4), np.int32)
    beats[:, :, 0] = loses[:, :, 0] = -1
    numbers = np.arange(len(games.n), dtype=np.int32)
    as_second = sparse.csr_array((numbers, games.second, games.starts.astype(np.int32)), (games.n_titles,) * 2).tocsc()
    for title in np.flatnonzero(games.degree):
        column = slice(as_second.indptr[title], as_second.indptr[title + 1])
        earlier, later = as_second.data[column], slice(games.starts[title], games.starts[title + 1])
        other = np.concatenate([as_second.indices[column], games.second[later]])
        wins = np.concatenate([games.y[earlier], games.x[later]])
        losses = np.concatenate([games.x[earlier], games.y[later]])
        n = np.concatenate([games.n[earlier], games.n[later]])
        for results, more, fewer in ((beats, wins, losses), (loses, losses, wins)):
            decided = np.flatnonzero(more > fewer)
            best = decided[_highest(_wilson_lower_bound(more[decided], fewer[decided]), count)]
            results[title, : len(best)] = np.transpose([other[best], wins[best], losses[best], n[best]])
    return beats, loses


def _wilson_lower_bound(wins: Ints, losses: Ints) -> Floats:
    total = (wins + losses).astype(np.float64)
    return (wins + _Z**2 / 2 - _Z * np.sqrt(wins / total * losses + _Z**2 / 4)) / (total + _Z**2)


def _highest(values: Floats, count: int) -> Ints:
    """The positions of the `count` highest values, highest first and equal ones in order."""
    cut = np.partition(values, -count)[-count] if len(values) > count else -np.inf
    candidates = np.flatnonzero(values >= cut)
    return candidates[np.argsort(-values[candidates], kind="stable")[:count]]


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
