"""Title vectors as the truncated SVD of positive pointwise mutual information (Levy and Goldberg 2014)."""

import numpy as np
from pydantic import Field

from vnrank.model.ratings import Ratings
from vnrank.recommend.cooccurrence import cooccurrence, most_voted_first
from vnrank.recommend.shortlists import in_row_blocks
from vnrank.support.arrays import Floats
from vnrank.support.parallel import in_threads
from vnrank.support.settings_table import Section


class SvdSettings(Section):
    contexts: int = Field(
        default=4000, ge=2, le=20_000, description="The most-voted titles that form the matrix's columns."
    )
    list_damping: float = Field(
        default=0.5, ge=0, le=2, description="A pair in a list of n weighs 1 / (n − 1) to this power."
    )
    singular_power: float = Field(default=0.5, ge=0, le=1, description="The power of the singular values in a vector.")
    extra_dimensions: int = Field(
        default=16, ge=0, le=512, description="Carried through the randomised SVD, for accuracy."
    )
    iterations: int = Field(default=4, ge=1, le=100, description="Power iterations of the randomised SVD.")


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
    """Blocks of rows of max(0, log(P(title, context) / (P(title) P(context)))), over the pairs within a list."""
    titles, contexts = np.arange(ratings.n_titles), most_voted_first(ratings)[: settings.contexts]
    others = ratings.list_lengths - 1
    voter_weight = np.maximum(others, 1) ** -settings.list_damping
    totals = np.bincount(ratings.title, (voter_weight * others)[ratings.voter], ratings.n_titles)
    totals = np.maximum(totals, 1e-9)  # for a title without pairs any divisor will do
    per_context = (totals.sum() / totals[contexts]).astype(np.float32)

    def pmi(block: slice) -> Floats:
        ratio = cooccurrence(ratings, titles[block], contexts, voter_weight)
        ratio[titles[block, None] == contexts] = 0
        ratio *= per_context
        ratio /= totals[block, None].astype(np.float32)
        return np.log(np.maximum(ratio, 1, out=ratio), out=ratio)

    return in_row_blocks(pmi, ratings.n_titles, len(contexts))


def _power_step(blocks: list[Floats], basis: Floats) -> Floats:
    """An orthonormal basis of MᵀM × basis, where M is the blocks stacked."""
    return np.linalg.qr(sum(in_threads(lambda block: block.T @ (block @ basis), blocks)))[0]
