import numpy as np
import pytest

from tests.lists import random_lists, ratings_from, votes_from
from vnrank.recommend.picks.ease import RIDGE_PER_VOTE, ease_rows, pick_weights
from vnrank.settings.recommend import PickSettings
from vnrank.support.errors import VnrankError
from vnrank.votes.cooccurrence import cooccurrence
from vnrank.votes.ratings import Ratings

FLOAT32 = 1e-5
RIDGE = 3.0


def ones(ratings):
    return ratings.matrix(np.ones(len(ratings.title))).toarray()


def regression(ratings, target, predictors):
    """The ridge coefficients of one title on others, each voter counting by their weight."""
    x = ones(ratings) * np.sqrt(ratings.weight)[:, None]
    known = x[:, predictors]
    ridge = np.diag(RIDGE + RIDGE_PER_VOTE * np.sum(known**2, axis=0))
    return np.linalg.solve(known.T @ known + ridge, known.T @ x[:, target])


def all_weights(ratings, **settings):
    return np.vstack(ease_rows(ratings, np.arange(ratings.n_titles), PickSettings(ridge=RIDGE, **settings), np.copy))


def test_cooccurrence_is_the_weighted_product_of_the_vote_matrix():
    ratings = ratings_from(random_lists(0))
    x, weight = ones(ratings), np.random.default_rng(0).random(ratings.n_voters)
    rows = np.array([5, 0, 3])
    assert cooccurrence(ratings, rows, weight) == pytest.approx((x.T * weight @ x)[rows], rel=FLOAT32)


@pytest.mark.parametrize("seed", range(3))
def test_core_weights_regress_each_title_on_all_others(seed):
    ratings = ratings_from(random_lists(seed))
    weights = all_weights(ratings)
    for title in range(ratings.n_titles):
        others = np.delete(np.arange(ratings.n_titles), title)
        assert weights[others, title] == pytest.approx(regression(ratings, title, others), abs=FLOAT32)
    assert not weights.diagonal().any()


def test_titles_outside_the_core_are_weighed_as_if_each_alone_joined_it():
    ratings = ratings_from(random_lists(1, voters=200))
    weights, core = all_weights(ratings, core_titles=8), list(range(8))
    assert weights[core, 10] == pytest.approx(regression(ratings, 10, core), abs=FLOAT32)
    assert weights[10, 11] == pytest.approx(regression(ratings, 11, [*core, 10])[-1], abs=FLOAT32)
    # Towards the core the weights are right to first order.
    assert weights[10, core] == pytest.approx(
        [regression(ratings, j, [*np.delete(core, j), 10])[-1] for j in core], rel=0.15
    )


def test_block_size_does_not_change_the_weights(monkeypatch):
    ratings = ratings_from(random_lists(2, voters=100))
    whole = all_weights(ratings, core_titles=5)
    monkeypatch.setattr("vnrank.support.shortlists.BLOCK_CELLS", 20)
    assert all_weights(ratings, core_titles=5) == pytest.approx(whole, abs=FLOAT32)


def test_shipped_weights_are_the_largest_ones_as_rounded_square_roots():
    ratings = ratings_from(random_lists(3, voters=100))
    exact = all_weights(ratings)
    weights = pick_weights(ratings, PickSettings(ridge=RIDGE, neighbours=4, niche_reach=0))
    assert (weights.other.dtype, weights.weight.dtype) == (np.uint16, np.int8)
    assert np.array_equal(np.sort(weights.other), np.sort(np.argsort(-np.abs(exact))[:, :4]))
    kept = np.take_along_axis(exact, weights.other, axis=1) / np.abs(exact).max()
    assert weights.weight == pytest.approx(127 * np.sign(kept) * np.sqrt(np.abs(kept)), abs=0.501)


@pytest.mark.parametrize("core_titles", [100, 3000])
def test_every_title_gives_and_receives(sample_ratings, core_titles):
    weights = pick_weights(sample_ratings, PickSettings(core_titles=core_titles))
    assert (weights.weight > 0).any(axis=1).all()
    assert len(np.unique(weights.other[weights.weight > 0])) == sample_ratings.n_titles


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
    with pytest.raises(VnrankError, match=r"65,536 titles.*--min-votes"):
        pick_weights(ratings, PickSettings())
