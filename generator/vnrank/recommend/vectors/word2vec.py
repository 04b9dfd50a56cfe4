"""Title vectors by gensim's word2vec with negative sampling. A voter's titles in date order are a sentence."""

from importlib.util import find_spec
from itertools import pairwise

import numpy as np

from vnrank.settings.recommend import Word2vecSettings
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.votes.ratings import Ratings

LONGEST_SENTENCE = 10_000  # gensim ignores the words after these


def has_word2vec() -> bool:
    return find_spec("gensim") is not None


def word2vec_vectors(
    ratings: Ratings,
    dimensions: int,
    seed: int,
    settings: Word2vecSettings,
    skipgram: bool,
    previous: tuple[Ints, Floats] | None,
) -> Floats:
    """Skip-gram or CBOW: the sum of each title's centre and context vector; zeros for a title in no sentence."""
    if not has_word2vec():
        raise VnrankError('Word2vec needs gensim. Run pip install gensim, or set the method to "svd".')
    from gensim.models import Word2Vec

    vectors = np.zeros((ratings.n_titles, dimensions), np.float32)
    rng = np.random.default_rng(seed)
    corpus = sentences(ratings, rng, ratings.vote_weight > 0)
    if not corpus:
        return vectors
    model = Word2Vec(
        vector_size=dimensions,
        sg=int(skipgram),
        window=settings.window,
        negative=settings.negatives,
        ns_exponent=settings.noise_power,
        sample=settings.subsample,
        alpha=settings.learning_rate,
        min_count=1,
        seed=seed,
        workers=1,  # several would race, and the vectors would differ from run to run
    )
    model.build_vocab(corpus)
    titles = np.array(model.wv.index_to_key)
    if previous is not None:
        _, now, before = np.intersect1d(ratings.ids[titles], previous[0], return_indices=True)
        model.wv.vectors[now] = model.syn1neg[now] = previous[1][before]
    for start, end in pairwise(np.linspace(settings.learning_rate, model.min_alpha, settings.epochs + 1)):
        # A new shuffle each epoch, or the model would learn the accidents of one same-day order. gensim has no weights,
        # so a vote's weight is its chance of being heard. A voter's votes share one draw.
        draw = rng.random(ratings.n_voters)[ratings.voter]
        corpus = sentences(ratings, rng, draw * ratings.vote_weight.max() < ratings.vote_weight)
        model.train(corpus, total_examples=len(corpus), epochs=1, start_alpha=start, end_alpha=end)
    trained = model.wv.vectors + model.syn1neg
    # Negative sampling gives all vectors a common part, which would make every cosine high.
    vectors[titles] = trained - trained.mean(axis=0)
    return vectors


def sentences(ratings: Ratings, rng: np.random.Generator, heard: Bools) -> list[list[int]]:
    """The titles of each voter who has several `heard` votes, by day. Titles of one day are shuffled."""
    order = np.lexsort((rng.random(len(ratings.day)), ratings.day, ratings.voter))
    order = order[heard[order]]
    return [
        titles[first : first + LONGEST_SENTENCE].tolist()
        for titles in np.split(ratings.title[order], np.flatnonzero(np.diff(ratings.voter[order])) + 1)
        for first in range(0, len(titles) - 1, LONGEST_SENTENCE)
    ]
