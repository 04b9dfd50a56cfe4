"""Title vectors as the truncated SVD of positive pointwise mutual information (Levy and Goldberg 2014)."""

import numpy as np

from vnrank.settings.recommend import SvdSettings
from vnrank.support.arrays import Floats
from vnrank.support.parallel import in_threads
from vnrank.support.shortlists import in_row_blocks
from vnrank.votes.cooccurrence import Cooccurrence, burst_say
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import floored


def svd_vectors(ratings: Ratings, dimensions: int, seed: int, settings: SvdSettings) -> Floats:
    """U Σ^power, by subspace iteration (Halko, Martinsson and Tropp 2011). Dimensions beyond the rank are zero."""
    blocks = positive_pmi(ratings, settings)
    basis: Floats = np.random.default_rng(seed).standard_normal(
        (blocks[0].shape[1], dimensions + settings.extra_dimensions), np.float32
    )
    for _ in range(settings.iterations):
        basis = _power_step(blocks, basis)
    projected = np.vstack(in_threads(lambda block: block @ basis, blocks)).astype(np.float64)
    _, singular, right = np.linalg.svd(projected, full_matrices=False)
    rank = min(dimensions, np.count_nonzero(singular > 1e-5 * singular[0]))

    vectors = np.zeros((ratings.n_titles, dimensions), np.float32)
    # Not U itself, in which rounding gives a row of zeros a direction.
    vectors[:, :rank] = projected @ right[:rank].T * singular[:rank] ** (settings.singular_power - 1)
    return vectors


def positive_pmi(ratings: Ratings, settings: SvdSettings) -> list[Floats]:
    """Blocks of rows of max(0, log(P(title, context) / (P(title) P(context)))), over the pairs within a list.

    The contexts are the most-voted titles, in that order.
    """
    voter_weight = ratings.weight * np.maximum(ratings.list_lengths - 1, 1) ** -settings.list_damping
    values = np.sqrt(voter_weight)[ratings.voter] * burst_say(ratings)
    pairs = Cooccurrence.of(ratings, values)
    places, contexts = np.argsort(pairs.titles), pairs.titles[: settings.contexts]
    totals = floored(ratings.sum_by_title(values * (ratings.sum_by_voter(values)[ratings.voter] - values)))
    per_context = (totals.sum() / totals[contexts]).astype(np.float32)

    def pmi(block: slice) -> Floats:
        shared = pairs.rows(places[block])
        shared[np.arange(len(shared)), places[block]] = 0
        ratio = shared[:, : len(contexts)] * per_context
        ratio /= totals[block, None].astype(np.float32)
        return np.log(np.maximum(ratio, 1, out=ratio), out=ratio)

    return in_row_blocks(pmi, ratings.n_titles, len(contexts))


def _power_step(blocks: list[Floats], basis: Floats) -> Floats:
    """An orthonormal basis of MᵀM × basis, where M is the blocks stacked."""
    return np.linalg.qr(sum(in_threads(lambda block: block.T @ (block @ basis), blocks)))[0]
