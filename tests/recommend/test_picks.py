import numpy as np
import pytest

from tests.recommend.twins import plain_traits
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.picks.scoring import interest, may_be_offered, pick_scores

# As squares: 0 gives 100 to 2 and 25 to 3; 1 gives 64 to 3 and −81 to 4; 5 gives 16 to 2.
WEIGHTS = Weights(
    other=np.array([[2, 3], [3, 4], [0, 0], [0, 0], [0, 0], [2, 0]], np.uint16),
    weight=np.array([[10, 5], [8, -9], [0, 0], [0, 0], [0, 0], [4, 0]], np.int8),
)


def arrays(votes):
    return np.array(list(votes), int), np.array(list(votes.values()), float)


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
    assert interest(WEIGHTS, *arrays(votes)) == pytest.approx(expected)


def test_the_chance_of_liking_reorders_picks_and_orders_titles_without_evidence():
    scores = pick_scores(WEIGHTS, *arrays({0: 8, 1: 8}), chance=np.array([0.9, 0.9, 0.3, 0.6, 0.2, 0.8]))
    assert scores == pytest.approx([0, 0, 1.01 * 0.3, 0.9 * 0.6, 0.002, 0.008])


@pytest.mark.parametrize(("vote", "continuing"), [(6, [1]), (5.9, [])])
def test_only_ways_in_and_the_next_part_of_what_was_liked_are_offered(vote, continuing):
    masks = may_be_offered(plain_traits(6, series=[[0, 1, 2], [3, 4]]).series, *arrays({0: vote}))
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [[3, 5], continuing]
