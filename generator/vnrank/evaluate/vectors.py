"""Judges each way of making title vectors, by its neighbours and by analogies between sequels."""

import numpy as np

from vnrank.evaluate.neighbours import list_quality
from vnrank.evaluate.table import Table
from vnrank.model.ratings import Ratings
from vnrank.model.traits import Facts
from vnrank.recommend.shortlists import TOP, in_row_blocks, top_k
from vnrank.recommend.vectors.train import VectorSettings, nearest_titles, title_vectors
from vnrank.recommend.vectors.word2vec import has_word2vec
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads

ANALOGY_DRAWS = 5000


def evaluate_vectors(training: Ratings, held_out: Ratings, facts: Facts, settings: VectorSettings, seed: int) -> Table:
    """A row for each method, whichever one the settings choose. Word2vec's two need gensim."""
    methods = ["svd", "skipgram", "cbow"] if has_word2vec() else ["svd"]
    questions = analogy_questions(facts, seed)

    def row(method: str) -> dict[str, float | None]:
        vectors = title_vectors(training, settings.model_copy(update={"method": method}))
        quality = list_quality(nearest_titles(vectors, TOP).other, training, held_out, facts)
        return {**quality, "analogy": analogy_accuracy(vectors, questions)}

    return dict(zip(methods, in_threads(row, methods), strict=True))


def analogy_questions(facts: Facts, seed: int) -> Ints:
    """Distinct rows of (a, a's sequel, b, b's sequel), drawn at random, with a and b in different series."""
    if not len(facts.sequels):
        return np.empty((0, 4), np.int32)
    drawn = np.random.default_rng(seed).integers(len(facts.sequels), size=(ANALOGY_DRAWS, 2))
    questions = facts.sequels[np.unique(drawn, axis=0)].reshape(-1, 4)
    return questions[facts.start[questions[:, 0]] != facts.start[questions[:, 2]]]


def analogy_accuracy(vectors: Floats, questions: Ints) -> float | None:
    """How often b's sequel is the title nearest to (a's sequel − a + b), those three aside."""

    def answers(rows: slice) -> Ints:
        given = questions[rows, :3]
        a, sequel, b = vectors[given.T]
        closeness = (sequel - a + b) @ vectors.T
        np.put_along_axis(closeness, given, 0, axis=1)
        return top_k(closeness, 1, above=0)[0][:, 0]

    if not len(questions):
        return None
    return float(np.mean(np.concatenate(in_row_blocks(answers, len(questions), len(vectors))) == questions[:, 3]))
