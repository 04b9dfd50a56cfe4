"""Partial correlations: how far two titles go together among voters, once every other title has been allowed for.

With G = XᵀX plus a ridge on its diagonal, and Q = G⁻¹, that of titles i and j is −Qᵢⱼ / √(Qᵢᵢ Qⱼⱼ). Inverting G is
cubic, so only the most-voted titles, the core c, are inverted: P = G_cc⁻¹. A title t outside it has little to explain
about others, and is treated as if it alone joined the core:

    bₜ = P G_ct                 what the core explains of t
    Sₜᵤ = Gₜᵤ − G_tc bᵤ         what it leaves
    Qₜₜ = 1 / Sₜₜ,   Qₜⱼ = −bₜⱼ / Sₜₜ for j in the core,   Qₜᵤ = −Sₜᵤ / (Sₜₜ Sᵤᵤ) for u outside it

The last is worked out only for the few u that share most with t. The others get 0.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from vnrank.settings.recommend import PickSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import kernel
from vnrank.support.shortlists import PADDING, in_row_blocks, top_k
from vnrank.votes.cooccurrence import Cooccurrence, burst_say
from vnrank.votes.ratings import Ratings

# A title's ridge grows by this much for each of its votes, so that a hit is not explained by the other hits alone.
RIDGE_PER_VOTE = 1 / 3
# What a vote counts more for each point above its voter's mean.
LIKING_SLOPE = 0.1
# How many titles outside the core one of them is held against. All of them would take most of the time.
NEAREST_OUTSIDE = 200


def vote_values(ratings: Ratings) -> Floats:
    """X, by entry. The product of two of a voter's holds the voter's weight once, and the burst weight of each."""
    liking = (1 + LIKING_SLOPE * ratings.liking).clip(0, 2)
    return np.sqrt(ratings.weight)[ratings.voter] * burst_say(ratings) * liking


@dataclass(frozen=True)
class Correlations:
    """Rows and columns are the places of `gram`."""

    gram: Cooccurrence
    core_inverse: Floats  # P
    explained: Floats  # a row bₜ for each title outside the core
    unexplained: Floats  # 1 / √Qᵢᵢ: the size of what the other titles leave of each title's votes

    @classmethod
    def of(cls, ratings: Ratings, settings: PickSettings) -> "Correlations":
        values = vote_values(ratings)
        gram, n_core = Cooccurrence.of(ratings, values), min(settings.core_titles, ratings.n_titles)
        squares = ratings.sum_by_title(values**2)[gram.titles]
        diagonal = squares + settings.ridge + RIDGE_PER_VOTE * squares
        core = np.vstack(in_row_blocks(lambda rows: gram.rows(rows)[:, :n_core].copy(), n_core, ratings.n_titles))
        np.fill_diagonal(core, diagonal[:n_core])
        inverse = _inverse(core)
        explained, left = np.empty((ratings.n_titles - n_core, n_core), np.float32), diagonal[n_core:]

        def explain(rows: slice) -> None:
            to_core = gram.rows(np.arange(rows.start, rows.stop) + n_core)[:, :n_core]
            np.matmul(to_core, inverse, out=explained[rows])
            left[rows] -= np.einsum("ij,ij->i", to_core, explained[rows])

        in_row_blocks(explain, len(explained), ratings.n_titles)
        return cls(gram, inverse, explained, np.sqrt(np.append(1 / inverse.diagonal(), left), dtype=np.float32))

    def rows(self, places: Ints) -> Floats:
        """float32 [places, all places], with 0 for a title and itself. `places` are ascending."""
        n_core = len(self.core_inverse)
        core, rest = np.split(places, [np.searchsorted(places, n_core)])
        rows = np.empty((len(places), len(self.unexplained)), np.float32)
        of_core, of_rest = np.split(rows, [len(core)])
        of_core[:, :n_core], of_core[:, n_core:] = -self.core_inverse[core], self.explained[:, core].T
        shared = self.gram.rows(rest)
        of_rest[:, :n_core] = self.explained[rest - n_core]
        shared[np.arange(len(rest)), rest] = of_rest[:, n_core:] = 0
        nearest, _ = top_k(shared[:, n_core:] / self.unexplained[n_core:], NEAREST_OUTSIDE, above=0)
        _leave_unexplained(shared, self.explained, nearest, of_rest)
        scale = np.append(self.unexplained[:n_core], 1 / self.unexplained[n_core:])
        rows *= scale
        rows *= scale[places, None]
        rows[np.arange(len(places)), places] = 0
        return rows


@kernel
def _leave_unexplained(shared: Floats, explained: Floats, nearest: Ints, rows: Floats) -> None:
    """Writes Sₜᵤ into each of the `rows`, for its `nearest` u."""
    n_core = explained.shape[1]
    for t in range(len(rows)):
        for u in nearest[t]:
            if u != PADDING:
                rows[t, n_core + u] = shared[t, n_core + u] - np.dot(shared[t, :n_core], explained[u])


def _inverse(matrix: Floats) -> Floats:
    """By Cholesky. Overwrites `matrix`."""
    factor, failed = lapack.spotrf(matrix.T, overwrite_a=True)
    if failed:
        raise VnrankError("The titles' correlations cannot be solved. Raise ridge under [picks] in the settings.")
    upper, _ = lapack.spotri(factor, overwrite_c=True)
    lower = upper.T  # The same memory, in rows.
    _mirror(lower)
    return lower


@kernel
def _mirror(lower: Floats) -> None:
    for i in range(len(lower)):
        for j in range(i):
            lower[j, i] = lower[i, j]
