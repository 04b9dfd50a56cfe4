import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import entries, naive_correlations, naive_swing, plain_traits, with_random_weights
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.settings.recommend import SimilarSettings
from vnrank.votes.trust import floored


def lists_of(ratings, traits, **changes):
    return Recommenders(ratings, traits, Settings(similar=SimilarSettings(**changes))).similar.lists


def equally_alike(n_titles):
    return ratings_from([dict.fromkeys(range(n_titles), 70)] * 4)


@pytest.mark.parametrize("seed", range(5))
def test_lists_follow_the_formula_and_hold_the_ways_in_to_other_series(seed, monkeypatch):
    monkeypatch.setattr("vnrank.recommend.links.TITLES_A_TASK", 2)
    ratings = with_random_weights(ratings_from(random_lists(seed, voters=90, titles=16)), seed)
    series = [[4, 1, 9], [2, 7]]
    lists = lists_of(ratings, plain_traits(16, series=series))
    votes, shares = ratings.weighted_counts, np.eye(16)
    for line in series:
        shares[np.ix_(line, line)] = np.sqrt(votes[line] / votes[line].sum())
    swing = naive_swing(ratings, trusted=True) / np.outer(floored(votes), floored(votes)) ** 0.75
    expected = (shares @ naive_correlations(ratings, 300) @ shares.T).clip(0) * swing**0.25
    expected[:, [1, 9, 7]] = expected[[1, 9], 4] = expected[7, 2] = 0
    for row, listed, score in zip(expected, lists.other, lists.score, strict=True):
        assert listed[listed >= 0].tolist() == np.argsort(-row)[: np.count_nonzero(row)].tolist()
        assert score[listed >= 0] == pytest.approx(row[listed[listed >= 0]], rel=1e-4)


def test_lift_by_hand():
    # Two in three of title 0's voters have title 1, and one in four of all voters.
    ratings = ratings_from([{0: 70, 1: 70}] * 20 + [{0: 70}] * 10 + [{2: 70}] * 50)
    assert lists_of(ratings, plain_traits(3)).columns["lift"][:2, 0] == pytest.approx([8 / 3, 8 / 3])


def test_the_sample(sample_ratings, sample_traits):
    lists = Recommenders(sample_ratings, sample_traits, Settings()).similar.lists
    title, slot, other = entries(lists)
    voted = sample_ratings.matrix(np.ones(len(sample_ratings.title))).toarray()
    swing = naive_swing(sample_ratings)
    assert len(title) == 20 * sample_ratings.n_titles
    assert (np.diff(lists.score) <= 0).all()
    assert lists.columns["swing"][title, slot] == pytest.approx(swing[title, other])
    assert (lists.columns["common"][title, slot] == (voted.T @ voted)[title, other]).all()
    standings = sample_traits.series.standings
    assert standings.is_way_in[other].all()
    for own, listed in zip(standings.series, standings.series[lists.other], strict=True):
        assert len({own, *listed}) == 21


def test_shared_subject_tags_lift_a_title_and_the_rarest_are_its_reason():
    tags = [[2, 2, 2, 2], [0, 0, 0, 2], [2, 0, 0, 0], [2, 2, 2, 0], [2, 2, 0, 0]]
    lists = lists_of(equally_alike(5), plain_traits(5, tags=tags, technical=[3]), length=4)
    assert lists.other[0].tolist() == [3, 4, 2, 1]
    assert lists.score[0, 0] / lists.score[0, 3] == pytest.approx(1 + 3, rel=1e-4)
    assert lists.columns["tag1"][0].tolist() == [2, 1, 0, -1]
    assert lists.columns["tag2"][0].tolist() == [1, 0, -1, -1]


def test_new_accounts_cannot_fill_a_list_that_is_short():
    ratings = ratings_from([{0: 70, 1: 70}] * 3 + [{0: 70, 2: 100}] * 30)
    ratings.trust[3:] = 0.002
    assert lists_of(ratings, plain_traits(3), length=2).other[0].tolist() == [1, -1]
