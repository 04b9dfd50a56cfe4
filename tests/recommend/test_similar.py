import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import entries, naive_swing, plain_traits
from vnrank.recommend.similar.blend import similar_titles
from vnrank.recommend.similar.swing import swing_scores
from vnrank.recommend.suite import Recommenders
from vnrank.recommend.vectors.train import unit_rows
from vnrank.settings.load import Settings
from vnrank.settings.recommend import SimilarSettings
from vnrank.votes.trust import floored


def lists_of(ratings, traits, vectors=None, **changes):
    settings = SimilarSettings(**changes)
    vectors = np.ones((ratings.n_titles, 1), "f4") if vectors is None else vectors
    return similar_titles(ratings, traits, swing_scores(ratings, settings), vectors, settings).lists


def equally_alike(n_titles):
    return ratings_from([dict.fromkeys(range(n_titles), 70)] * 2)


@pytest.mark.parametrize("seed", range(5))
def test_lists_are_damped_swing_times_the_cubed_cosine_of_ways_in_to_other_series(seed):
    ratings = ratings_from(random_lists(seed, voters=30, titles=16))
    vectors = unit_rows(np.random.default_rng(seed).random((16, 3)).astype("f4"))
    lists = lists_of(ratings, plain_traits(16, series=[[4, 1, 9], [2, 7]]), vectors)
    swing = naive_swing(ratings, trusted=True)
    sums = floored(swing.sum(axis=1))
    expected = swing / np.outer(sums, sums) ** 0.75 * (vectors @ vectors.T) ** 3
    expected[:, [1, 9, 7]] = expected[[1, 9], 4] = expected[7, 2] = 0
    for row, listed, score in zip(expected, lists.other, lists.score, strict=True):
        assert listed[listed >= 0].tolist() == np.argsort(-row)[: np.count_nonzero(row)].tolist()
        assert score[listed >= 0] == pytest.approx(row[listed[listed >= 0]], rel=1e-4)


def test_the_sample(sample_ratings, sample_traits):
    lists = Recommenders(sample_ratings, sample_traits, Settings()).similar.lists
    title, slot, other = entries(lists)
    voted = sample_ratings.matrix(np.ones(len(sample_ratings.title))).toarray()
    swing = swing_scores(sample_ratings, SimilarSettings()).raw.rows(slice(0, sample_ratings.n_titles))
    assert len(title) == 20 * sample_ratings.n_titles
    assert (np.diff(lists.score) <= 0).all()
    assert (lists.columns["swing"][title, slot] == swing[title, other]).all()
    assert (lists.columns["common"][title, slot] == (voted.T @ voted)[title, other]).all()
    standings = sample_traits.series.standings
    assert standings.is_way_in[other].all()
    for own, listed in zip(standings.series, standings.series[lists.other], strict=True):
        assert len({own, *listed}) == 21


def test_shared_subject_tags_lift_a_title_and_the_rarest_are_its_reason():
    tags = [[2, 2, 2, 2], [0, 0, 0, 2], [2, 0, 0, 0], [2, 2, 2, 0], [2, 2, 0, 0]]
    lists = lists_of(equally_alike(5), plain_traits(5, tags=tags, technical=[3]), length=4)
    assert lists.other[0].tolist() == [3, 4, 2, 1]
    assert lists.score[0, 0] / lists.score[0, 3] == pytest.approx(1 + 1.5)
    assert lists.columns["tag1"][0].tolist() == [2, 1, 0, -1]
    assert lists.columns["tag2"][0].tolist() == [1, 0, -1, -1]


def test_new_accounts_cannot_fill_a_list_that_is_short():
    ratings = ratings_from([{0: 70, 1: 70}] * 3 + [{0: 70, 2: 100}] * 30)
    ratings.trust[3:] = 0.002
    assert lists_of(ratings, plain_traits(3), length=2).other[0].tolist() == [1, -1]
