import numpy as np
import pytest

from tests.lists import ratings_from
from tests.recommend.twins import plain_traits
from vnrank.evaluate.judgements import Judgements, evaluate_judged, judged_gains, judged_quality
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.support.errors import VnrankError

IDS, SERIES = np.array([10, 11, 12, 13]), np.array([0, 1, 1, 2])


def judgements(*rows):
    return Judgements(*map(np.array, zip(*rows, strict=True)))


def test_votes_for_one_series_add_up_and_pairs_that_no_list_could_hold_are_left_out():
    given = judgements((10, 11, 2), (10, 12, 1), (10, 99, 5), (99, 10, 5), (11, 12, 5), (13, 10, 0))
    assert judged_gains(given, IDS, SERIES) == {0: {1: np.log(4)}}
    with pytest.raises(VnrankError, match="No judgement joins two ranked titles"):
        judged_gains(judgements((10, 99, 1)), IDS, SERIES)


def test_ndcg_by_hand():
    ratings = ratings_from([dict.fromkeys(range(4), 70), {0: 70, 1: 70}])
    # Title 0 lists one series twice, and then the more recommended one. Title 3 misses its only one.
    other, gains = np.array([[1, 2, 3], [3, -1, -1], [0, -1, -1], [1, -1, -1]]), {0: {1: 1, 2: 3}, 3: {0: 1}}
    first = (1 + 3 / np.log2(3)) / (3 + 1 / np.log2(3))
    expected = {"ndcg": first / 2, "ndcg_thin": 0, "recommended": 1, "hub": 2, "coverage": 2 / 3}
    assert judged_quality(other, gains, ratings, SERIES) == pytest.approx(expected)


def test_lists_that_follow_the_voters_beat_the_most_voted():
    ratings = ratings_from([{0: 70, 1: 70}] * 9 + [{2: 70, 3: 70}] * 30)
    table = evaluate_judged(Recommenders(ratings, plain_traits(4), Settings()), judgements((0, 1, 5)))
    ndcg = {name: row["ndcg"] for name, row in table.items()}
    assert ndcg == {"similar": 1, "votes_alone": 1, "cosine_tags": 1, "cosine": 1, "most_voted": 0.5}
