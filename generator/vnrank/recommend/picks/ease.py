"""Item-to-item weights for personal picks: EASE (Steck 2019), exact on the most-voted titles.

With G the weighted count of each two titles' common voters plus a ridge on its diagonal, EASE's weight from title i to
title j is −Qᵢⱼ / Qⱼⱼ for Q = G⁻¹: the coefficient of i in a ridge regression of j on all other titles. Inverting G is
cubic, so only the core c is inverted, P = G_cc⁻¹, and a title t outside it gets the weights that it would have if it
alone joined the core:

    bₜ = P G_ct                 from the core to t
    bₜⱼ / (Sₜₜ Pⱼⱼ)             from t to j in the core, to first order
    Sₜᵤ / Sₜₜ                   from t to u outside it, where Sₜᵤ = Gₜᵤ − G_tc bᵤ is what the core leaves unexplained
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.linalg import lapack

from vnrank.settings.recommend import PickSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.shortlists import in_row_blocks, top_k
from vnrank.votes.cooccurrence import cooccurrence, most_voted_first
from vnrank.votes.ratings import Ratings

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_TITLES = np.iinfo(np.uint16).max
MAX_ROOT = np.iinfo(np.int8).max
# A title's ridge grows by this much for each of its votes, so that a hit is not explained by the other hits alone.
RIDGE_PER_VOTE = 1 / 9


@dataclass(frozen=True)
class Weights:
    """Title i adds `weight[i, s]` × |`weight[i, s]`| to title `other[i, s]`. Only ratios matter, so there is no scale.

    Square roots are stored so that one byte also tells the small weights apart.
    """

    other: Ints  # uint16 [n_titles, width]
    weight: Ints  # int8, the same shape; 0 is padding


def pick_weights(ratings: Ratings, settings: PickSettings) -> Weights:
    if ratings.n_titles > MAX_TITLES:
        raise VnrankError(
            f"{ratings.n_titles:,} titles are ranked, but personal picks can index {MAX_TITLES:,}. Raise --min-votes."
        )
    titles = most_voted_first(ratings)
    width = min(settings.neighbours, ratings.n_titles)
    # Weights towards little-known titles are all small: by size alone, some titles could never be picked.
    favour = (np.maximum(ratings.vote_counts[titles], 1) ** -settings.niche_reach).astype(np.float32)

    def strongest(rows: Floats) -> tuple[Ints, Floats]:
        kept, _ = top_k(np.abs(rows) * favour, width)
        return titles[kept], np.take_along_axis(rows, kept, axis=1)

    other, weight = zip(*ease_rows(ratings, titles, settings, strongest), strict=True)
    by_index = np.argsort(titles)
    return rounded_weights(np.concatenate(other)[by_index], np.concatenate(weight)[by_index])


def ease_rows(ratings: Ratings, titles: Ints, settings: PickSettings, keep: Callable[[Floats], Result]) -> list[Result]:
    """`keep(rows)` for successive blocks of the weight matrix, whose rows and columns are in the order of `titles`."""
    core, rest = np.split(titles, [settings.core_titles])
    n_core, ridge = len(core), settings.ridge + RIDGE_PER_VOTE * ratings.weighted_counts

    def in_blocks(work: Callable[[slice], Item], rows: Ints) -> list[Item]:
        # Blocks are sized by the core alone: with many titles they would be too flat for a fast matrix product.
        return in_row_blocks(work, len(rows), 2 * n_core)

    def common_voters(rows: Ints, columns: Ints) -> Floats:
        return cooccurrence(ratings, rows, ratings.weight).take(columns, axis=1)

    inverse = _ridge_inverse(np.vstack(in_blocks(lambda rows: common_voters(core[rows], core), core)), ridge[core])
    diagonal = inverse.diagonal().copy()
    from_core = np.empty((len(rest), n_core), np.float32)
    in_blocks(lambda rows: np.matmul(common_voters(rest[rows], core), inverse, out=from_core[rows]), rest)

    def core_rows(rows: slice) -> Result:
        weights = np.hstack([-inverse[rows] / diagonal, from_core[:, rows].T])
        np.fill_diagonal(weights[:, rows], 0)
        return keep(weights)

    def other_rows(rows: slice) -> Result:
        weights = common_voters(rest[rows], titles)
        to_core, to_rest = weights[:, :n_core], weights[:, n_core:]
        to_rest -= to_core @ from_core.T
        to_core[:] = from_core[rows] / diagonal
        weights /= to_rest[:, rows].diagonal()[:, None] + ridge[rest[rows], None]
        np.fill_diagonal(to_rest[:, rows], 0)
        return keep(weights)

    return in_blocks(core_rows, core) + in_blocks(other_rows, rest)


def _ridge_inverse(gram: Floats, ridge: Floats) -> Floats:
    """(gram + diag(ridge))⁻¹ by Cholesky. Overwrites `gram`."""
    gram[np.diag_indices_from(gram)] += ridge
    factor, failed = lapack.spotrf(gram.T, overwrite_a=True)
    if failed:
        raise VnrankError("The weights for personal picks cannot be solved. Raise ridge under [picks] in the settings.")
    upper, _ = lapack.spotri(factor, overwrite_c=True)
    return upper + np.triu(upper, 1).T


def rounded_weights(other: Ints, weight: Floats) -> Weights:
    largest = np.abs(weight).max() or 1.0
    root = np.rint(np.sign(weight) * np.sqrt(np.abs(weight) / largest) * MAX_ROOT).astype(np.int8)
    other = np.where(root == 0, 0, other)
    # Sorted weights compress well.
    order = np.lexsort((other, -root))
    return Weights(np.take_along_axis(other, order, 1).astype(np.uint16), np.take_along_axis(root, order, 1))
