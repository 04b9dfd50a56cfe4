"""Judges each way of making title vectors, by its neighbours and by analogies between sequels."""

import numpy as np

from vnrank.catalogue.series import Series
from vnrank.evaluate.neighbours import list_quality
from vnrank.evaluate.table import Table
from vnrank.recommend.suite import Recommenders
from vnrank.recommend.vectors.train import nearest_titles, title_vectors
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads
from vnrank.support.shortlists import TOP, in_row_blocks, top_k
from vnrank.votes.ratings import Ratings

ANALOGY_DRAWS = 5000


def evaluate_vectors(trained: Recommenders, held_out: Ratings, with_word2vec: bool, seed: int) -> Table:
    """A row for the method that the settings choose; or for all three, which takes long and needs gensim."""
    training, settings = trained.ratings, trained.settings.vectors
    methods = ["svd", "skipgram", "cbow"] if with_word2vec else [settings.method]
    questions = analogy_questions(trained.traits.series, seed)

    def row(method: str) -> dict[str, float | None]:
        other_method = settings.model_copy(update={"method": method})
        vectors = trained.vectors if method == settings.method else title_vectors(training, other_method)
        quality = list_quality(nearest_titles(vectors, TOP).other, training, held_out)
        return {**quality, "analogy": analogy_accuracy(vectors, questions)}

    return dict(zip(methods, in_threads(row, methods), strict=True))


def analogy_questions(series: Series, seed: int) -> Ints:
    """Distinct rows of (a, a's sequel, b, b's sequel), drawn at random, with a and b in different series."""
    pairs = [
        (id, sequel) for id in series.votes for sequel in series.links["seq"].get(id, []) if sequel in series.votes
    ]
    if not pairs:
        return np.empty((0, 4), np.int32)
    drawn = np.random.default_rng(seed).integers(len(pairs), size=(ANALOGY_DRAWS, 2))
    questions = np.searchsorted(series.ids, pairs)[np.unique(drawn, axis=0)].reshape(-1, 4)
    return questions[np.diff(series.standings.series[questions[:, ::2]])[:, 0] != 0]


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
