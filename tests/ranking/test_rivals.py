import numpy as np
import pytest
from scipy.stats import spearmanr

from tests.lists import random_lists, ratings_from
from tests.ranking.networks import case, ranked
from vnrank.ranking.agreement import agreement
from vnrank.ranking.registry import METHODS
from vnrank.ranking.rivals import close_rivals


def test_agreement_is_spearman_over_commonly_ranked_titles():
    rankings = ranked(ratings_from([*random_lists(0), {1: 70, 98: 80}, {99: 60}]))
    keys = ["strength", "ponet_simple", "massey_mean", "percentile"]
    assert len({np.count_nonzero(rankings.ranks[key]) for key in keys}) > 1
    expected = [[spearmanr(rankings.scores[a], rankings.scores[b], nan_policy="omit")[0] for b in keys] for a in keys]
    np.testing.assert_allclose(agreement(rankings, keys), expected)


@pytest.mark.parametrize("name", ["one title", "all draws"])
def test_agreement_is_undefined_without_an_order(name):
    assert np.isnan(agreement(case(name)[1], list(METHODS))).all()


def test_a_close_game_with_many_voters_makes_a_rival():
    lists = [{1: 90, 2: 50}] * 60 + [{1: 90, 3: 80}] * 22 + [{1: 70, 3: 80}] * 20 + [{1: 70, 3: 70}, {1: 70, 4: 70}]
    ratings = ratings_from(lists)
    rivals = close_rivals(ranked(ratings, 1).games, ratings.vote_counts, 2)
    assert (rivals.other[0].tolist(), rivals.other[2].tolist()) == ([2, 3], [0, -1])
    records = [[rivals.columns[name][title, 0] for name in ("wins", "losses", "ties")] for title in (0, 2)]
    assert records == [[22, 20, 1], [20, 22, 1]]
