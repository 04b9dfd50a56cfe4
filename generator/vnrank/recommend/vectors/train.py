"""A vector for each title, from who voted on what. Titles with the same readers point the same way."""

import numpy as np

from vnrank.recommend.vectors.svd import svd_vectors
from vnrank.recommend.vectors.word2vec import word2vec_vectors
from vnrank.settings.recommend import VectorSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.shortlists import Shortlists, best_others
from vnrank.votes.ratings import Ratings


def title_vectors(ratings: Ratings, settings: VectorSettings, previous: tuple[Ints, Floats] | None = None) -> Floats:
    """float32 [n_titles, dimensions]: unit rows, or zeros for a title without evidence.

    Word2vec continues from `previous`: VNDB's numbers of some titles, and their vectors.
    """
    if previous is not None:
        _check_previous(previous[1], settings)
    if settings.method == "svd":
        vectors = svd_vectors(ratings, settings.dimensions, settings.seed, settings.svd)
    else:
        skipgram = settings.method == "skipgram"
        vectors = word2vec_vectors(ratings, settings.dimensions, settings.seed, settings.word2vec, skipgram, previous)
    if not np.isfinite(vectors).all():
        raise VnrankError("Training the title vectors diverged. Lower the word2vec learning_rate.")
    return unit_rows(vectors)


def nearest_titles(vectors: Floats, k: int) -> Shortlists:
    """Each title's k nearest others, among those with a positive cosine."""
    return best_others(lambda rows: vectors[rows] @ vectors.T, len(vectors), k, above=0)


def unit_rows(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def _check_previous(vectors: Floats, settings: VectorSettings) -> None:
    if settings.method == "svd":
        raise VnrankError('Only word2vec can continue from previous vectors. Set the method to "skipgram" or "cbow".')
    if vectors.shape[1] != settings.dimensions:
        raise VnrankError(
            f"The previous vectors have {vectors.shape[1]} dimensions, but the settings ask for "
            f"{settings.dimensions}. Set dimensions = {vectors.shape[1]}, or train afresh."
        )
    if not np.isfinite(vectors).all():
        raise VnrankError("The previous vectors hold values that are not finite numbers. Train afresh.")
