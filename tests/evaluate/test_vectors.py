import numpy as np
import pytest

from tests.recommend.twins import plain_traits
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.vectors import analogy_accuracy, analogy_questions, evaluate_vectors
from vnrank.recommend.suite import Recommenders
from vnrank.recommend.vectors.train import unit_rows
from vnrank.recommend.vectors.word2vec import has_word2vec
from vnrank.settings.load import Settings
from vnrank.votes.ratings import Ratings


@pytest.fixture(scope="module")
def sides(sample, sample_ratings):
    return [Ratings.on_titles(side, sample_ratings.ids) for side in split_voters(sample.votes, 0.2, 0)]


def test_an_analogy_follows_the_offset_and_not_mere_closeness():
    # The third axis means "sequel". Title 4 is nearer to title 2 than its sequel 3 is.
    vectors = unit_rows(np.array([[1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 1, 1], [0, 1, -0.1]]))
    assert analogy_accuracy(vectors, np.array([[0, 1, 2, 3], [2, 3, 0, 1], [0, 1, 2, 4]])) == pytest.approx(2 / 3)


def test_zero_vectors_answer_nothing():
    assert analogy_accuracy(np.zeros((4, 2)), np.array([[0, 1, 2, 3]])) == 0


def test_questions_pair_sequels_across_series():
    series = plain_traits(5, series=[[0, 1, 2], [3, 4]]).series
    assert analogy_questions(series, 0).tolist() == [[0, 1, 3, 4], [1, 2, 3, 4], [3, 4, 0, 1], [3, 4, 1, 2]]


@pytest.mark.skipif(not has_word2vec(), reason="gensim is not installed")
def test_every_method_beats_chance_on_the_sample(sides, sample_traits):
    training, held_out = sides
    table = evaluate_vectors(Recommenders(training, sample_traits, Settings()), held_out, True, 0)
    chance = 10 / held_out.n_titles
    assert list(table) == ["svd", "skipgram", "cbow"]
    assert all(row["recall"] > 1.5 * chance and row["analogy"] > 0.05 for row in table.values())


def test_without_word2vec_or_sequels(sides):
    training, held_out = sides
    table = evaluate_vectors(Recommenders(training, plain_traits(training.n_titles), Settings()), held_out, False, 0)
    assert list(table) == ["svd"]
    assert table["svd"]["analogy"] is None
