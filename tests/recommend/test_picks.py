import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import plain_traits
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.picks.scoring import LEAST_INTEREST, best_picks, interest, may_be_offered
from vnrank.recommend.picks.taste import UNITS, Taste, predict_pairs
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings

# As squares: 0 gives 100 to 2 and 25 to 3; 1 gives 64 to 3 and −81 to 4; 5 gives 16 to 2.
WEIGHTS = Weights(
    other=np.array([[2, 3], [3, 4], [0, 0], [0, 0], [0, 0], [2, 0]], np.uint16),
    weight=np.array([[10, 5], [8, -9], [0, 0], [0, 0], [0, 0], [4, 0]], np.int8),
)


def arrays(votes):
    return np.array(list(votes), int), np.array(list(votes.values()), float)


def one_reader(votes):
    return ReaderLists(np.array([0, len(votes)]), *arrays(votes))


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ({0: 8, 1: 8}, [0, 0, 1, 0.89, 0, 0]),
        ({0: 6, 1: 10}, [0, 0, 400 / 612, 1, 0, 0]),
        ({0: 8, 5: 1}, [0, 0, 1, 150 / 520, 0, 0]),
        ({1: 1}, [0] * 6),
        ({0: 8, 2: 8}, [0, 0, 0, 1, 0, 0]),
        ({}, [0] * 6),
    ],
    ids=["weights add up", "a higher vote pulls harder", "a dislike pushes", "and lifts nothing", "read", "no list"],
)
def test_interest_by_hand(votes, expected):
    [found] = interest(WEIGHTS, one_reader(votes))
    assert found == pytest.approx([-1 if title in votes else value for title, value in enumerate(expected)])


def test_the_chance_of_liking_reorders_picks_and_orders_titles_without_evidence():
    # The reader's votes are as predicted, and every error is 1.7, so a chance is 1 / (1 + e^−bias).
    taste = Taste(8.0, 1.7**2 * 10 / 8, 1e12, UNITS * np.array([[0], [0], [-1], [0], [-1], [1]]), np.zeros(6, int))
    picks = best_picks(WEIGHTS, taste, one_reader({0: 8, 1: 8}), 5)
    assert picks.title.tolist() == [[3, 2, 5, 4, -1]]
    assert picks.because.tolist() == [[1, 0, -1, -1, -1]]
    chance = 1 / (1 + np.exp([0, 1, -1, 1, 0]))
    assert picks.score[0] == pytest.approx([0.9, 1.01, 0.01, 0.01, 0] * np.sqrt(chance))


@pytest.mark.parametrize("count", [0, 1, 10, 10_000])
def test_the_best_picks_are_the_head_of_all_scores(sample_ratings, sample_traits, count, monkeypatch):
    monkeypatch.setattr("vnrank.recommend.picks.scoring.READERS_A_TASK", 16)
    trained, shape = Recommenders(sample_ratings, sample_traits, Settings()), (50, sample_ratings.n_titles)
    lists = ReaderLists(sample_ratings.starts, sample_ratings.title, sample_ratings.vote).only(np.arange(50)[::-1] * 3)
    prediction = predict_pairs(trained.taste, lists, *np.indices(shape).reshape(2, -1))
    scores = (interest(trained.weights, lists) + LEAST_INTEREST).clip(0) * np.sqrt(prediction.chance.reshape(shape))
    order = np.argsort(-scores, kind="stable")[:, :count]
    is_unread = np.take_along_axis(scores, order, 1) > 0
    picks = best_picks(trained.weights, trained.taste, lists, count)
    assert np.array_equal(picks.title, np.where(is_unread, order, -1))
    low = np.take_along_axis(prediction.low.reshape(shape), order, 1)
    assert picks.prediction.low[is_unread] == pytest.approx(low[is_unread])


def test_where_every_vote_is_equal_interest_alone_decides():
    ratings = ratings_from([dict.fromkeys(own, 100) for own in random_lists(0)])
    trained, lists = Recommenders(ratings, plain_traits(12), Settings()), one_reader({0: 10, 5: 10})
    best = np.argsort(-interest(trained.weights, lists), kind="stable")[:, :10]
    assert np.array_equal(best_picks(trained.weights, trained.taste, lists, 10).title, best)
    assert best_picks(trained.weights, trained.taste, ReaderLists.of([], []), 10).title.shape == (0, 10)


@pytest.mark.parametrize(("vote", "continuing"), [(6, [1]), (5.9, [])])
def test_only_ways_in_and_the_next_part_of_what_was_liked_are_offered(vote, continuing):
    masks = may_be_offered(plain_traits(6, series=[[0, 1, 2], [3, 4]]).series, *arrays({0: vote}))
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [[3, 5], continuing]
