"""Title vectors by gensim's word2vec with negative sampling. A voter's titles in date order are a sentence."""

from importlib.util import find_spec
from itertools import pairwise

import numpy as np
from pydantic import Field

from vnrank.model.ratings import Ratings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.settings_table import Section

LONGEST_SENTENCE = 10_000  # gensim ignores the words after these


class Word2vecSettings(Section):
    window: int = Field(default=10, ge=1, le=1000, description="How many titles before and after one are its context.")
    negatives: int = Field(default=3, ge=1, le=100, description="Noise titles drawn for each real one.")
    noise_power: float = Field(
        default=0.75, ge=-1, le=1, description="Noise is drawn in proportion to count to this power."
    )
    subsample: float = Field(
        default=2e-4, ge=0, lt=1, description="Titles above this share of the votes are thinned; 0 is off."
    )
    epochs: int = Field(default=5, ge=1, le=1000, description="Passes over the votes.")
    learning_rate: float = Field(default=0.1, gt=0, le=1, description="The first step size; it falls linearly.")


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
    corpus = sentences(ratings, rng)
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
        # A new shuffle each epoch, or the model would learn the accidents of one same-day order.
        model.train(sentences(ratings, rng), total_examples=len(corpus), epochs=1, start_alpha=start, end_alpha=end)
    trained = model.wv.vectors + model.syn1neg
    # Negative sampling gives all vectors a common part, which would make every cosine high.
    vectors[titles] = trained - trained.mean(axis=0)
    return vectors


def sentences(ratings: Ratings, rng: np.random.Generator) -> list[list[int]]:
    """The title indices of each voter who has several, by day. Titles of one day are shuffled."""
    day = ratings.day + rng.random(len(ratings.day))
    order = np.argsort(ratings.voter * (day.max(initial=0) + 2) + day, kind="stable")
    return [
        titles[first : first + LONGEST_SENTENCE].tolist()
        for titles in np.split(ratings.title[order], ratings.starts[1:-1])
        for first in range(0, len(titles) - 1, LONGEST_SENTENCE)
    ]
