import numpy as np
import pytest

from tests.lists import random_lists, ratings_from, votes_from
from tests.recommend.twins import naive_correlations, naive_votes, plain_traits, with_random_weights
from vnrank.recommend.correlation import RIDGE_PER_VOTE, Correlations
from vnrank.recommend.links import title_links
from vnrank.recommend.picks.ease import RARITY_POWER
from vnrank.settings.recommend import PickSettings
from vnrank.support.errors import VnrankError
from vnrank.votes.cooccurrence import Cooccurrence, most_voted_first
from vnrank.votes.doubts import may_be_planted
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import floored

FLOAT32 = 1e-5
RIDGE = 3.0


def pick_weights(ratings, settings):
    return title_links(ratings, plain_traits(ratings.n_titles).series.standings, settings, 1).weights


def regression(ratings, target, predictors):
    """The ridge coefficients of one title on others."""
    x = naive_votes(ratings)
    known = x[:, predictors]
    ridge = np.diag(RIDGE + RIDGE_PER_VOTE * np.sum(known**2, axis=0))
    return np.linalg.solve(known.T @ known + ridge, known.T @ x[:, target])


def all_correlations(ratings, **settings):
    places = np.argsort(most_voted_first(ratings))
    rows = Correlations.of(ratings, PickSettings(ridge=RIDGE, **settings)).rows(np.arange(ratings.n_titles))
    return rows[np.ix_(places, places)]


def test_cooccurrence_is_the_product_of_the_vote_matrix_most_voted_first():
    ratings = ratings_from(random_lists(0))
    x, places = ratings.matrix(ratings.vote).toarray()[:, most_voted_first(ratings)], np.array([5, 0, 3])
    assert Cooccurrence.of(ratings, ratings.vote).rows(places) == pytest.approx((x.T @ x)[places], rel=FLOAT32)


@pytest.mark.parametrize("seed", range(3))
def test_correlations_in_the_core_are_those_of_the_whole_inverse(seed):
    ratings = with_random_weights(ratings_from(random_lists(seed)), seed)
    assert all_correlations(ratings) == pytest.approx(naive_correlations(ratings, RIDGE), abs=FLOAT32)


def test_outside_the_core_they_are_nearly_so(monkeypatch):
    ratings = ratings_from(random_lists(1, voters=200))
    exact, close = naive_correlations(ratings, RIDGE), all_correlations(ratings, core_titles=10)
    assert close == pytest.approx(exact, abs=0.03) and close == pytest.approx(close.T, abs=FLOAT32)
    assert np.corrcoef(close.ravel(), exact.ravel())[0, 1] > 0.98
    monkeypatch.setattr("vnrank.support.shortlists.BLOCK_CELLS", 20)
    assert all_correlations(ratings, core_titles=10) == pytest.approx(close, abs=FLOAT32)


def test_shipped_weights_are_the_largest_coefficients_of_each_title_on_all_others():
    ratings, exact = ratings_from(random_lists(3, voters=100)), np.zeros((12, 12))
    for title in range(12):
        others = np.delete(np.arange(12), title)
        exact[others, title] = regression(ratings, title, others)
    exact /= floored(ratings.weighted_counts)[:, None] ** RARITY_POWER
    weights = pick_weights(ratings, PickSettings(ridge=RIDGE, neighbours=4, niche_reach=0))
    assert (weights.other.dtype, weights.weight.dtype) == (np.uint16, np.int8)
    assert np.array_equal(np.sort(weights.other), np.sort(np.argsort(-np.abs(exact))[:, :4]))
    kept = np.take_along_axis(exact, weights.other, axis=1) / np.abs(exact).max()
    assert weights.weight == pytest.approx(127 * np.sign(kept) * np.sqrt(np.abs(kept)), abs=0.501)


@pytest.mark.parametrize("core_titles", [100, 3000])
def test_every_title_gives_and_all_but_the_newest_receive(sample_ratings, core_titles):
    weights = pick_weights(sample_ratings, PickSettings(core_titles=core_titles))
    assert (weights.weight > 0).any(axis=1).all()
    assert set(weights.other[weights.weight > 0]) == set(np.flatnonzero(~may_be_planted(sample_ratings)))


@pytest.mark.parametrize(
    ("lists", "expected"),
    [([{1: 80}], [[0]]), ([{1: 80}, {2: 80}], [[0, 0], [0, 0]]), ([{1: 80, 2: 80}], [[127, 0], [127, 0]])],
)
def test_one_or_two_titles(lists, expected):
    assert pick_weights(ratings_from(lists), PickSettings()).weight.tolist() == expected


@pytest.mark.parametrize("core_titles", [1, 3])
def test_a_title_without_votes_has_only_padding(core_titles):
    ratings = Ratings.on_titles(votes_from([{1: 80, 3: 70}]), np.array([1, 2, 3]))
    weights = pick_weights(ratings, PickSettings(core_titles=core_titles))
    assert weights.other.tolist() == [[2, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert (weights.weight > 0).sum(axis=1).tolist() == [1, 0, 1]


def test_more_titles_than_two_bytes_can_index_are_refused():
    ratings = Ratings.on_titles(votes_from([{1: 80}]), np.arange(1, 65_537))
    with pytest.raises(VnrankError, match=r"65,536 titles.*min_votes"):
        pick_weights(ratings, PickSettings())


def test_a_title_outside_the_core_is_held_against_its_nearest_alone(monkeypatch):
    ratings = ratings_from(random_lists(1, voters=200))
    correlations, places = Correlations.of(ratings, PickSettings(ridge=RIDGE, core_titles=4)), np.arange(12)
    every = correlations.rows(places)
    monkeypatch.setattr("vnrank.recommend.correlation.NEAREST_OUTSIDE", 3)
    few = correlations.rows(places)
    assert np.count_nonzero(few[4:, 4:], axis=1).tolist() == [3] * 8
    assert few[few != 0] == pytest.approx(every[few != 0])
    shared = (correlations.gram.rows(places) / correlations.unexplained * (1 - np.eye(12)))[4:, 4:]
    assert ((few[4:, 4:] != 0) == (shared >= np.sort(shared)[:, [-3]])).all()
