import numpy as np
import pytest
from scipy.stats import binomtest, spearmanr

from tests.lists import random_lists, ratings_from
from tests.ranking.networks import case, ranked
from vnrank.ranking.highlights import agreement, clearest_results
from vnrank.ranking.registry import METHODS


def test_a_long_record_is_clearer_than_a_short_clean_one():
    lists = [{1: 90, 2: 50}] * 3 + [{1: 90, 3: 50}] * 40 + [{1: 50, 3: 90}] * 4 + [{1: 70, 3: 70}, {1: 70, 4: 70}]
    beats, loses = clearest_results(ranked(ratings_from(lists), 1).games, 3)
    assert beats[0].tolist() == [[2, 40, 4, 45], [1, 3, 0, 3], [-1, 0, 0, 0]]
    assert loses[2, 0].tolist() == [0, 4, 40, 45]
    assert (loses[[0, 3], :, 0] == -1).all() and (beats[1:, :, 0] == -1).all()


@pytest.mark.parametrize("name", ["random 0", "random 1", "no games"])
def test_clearest_results_equal_a_naive_twin(name):
    games = case(name)[1].games
    sides = [*zip(games.first, games.second, games.x, games.y, strict=True)]
    sides += [(b, a, y, x) for a, b, x, y in sides]
    wins = sorted(
        (-round(binomtest(x, x + y).proportion_ci(method="wilson").low, 9), a, b) for a, b, x, y in sides if x > y
    )
    beats, loses = clearest_results(games, 2)
    for title in range(games.n_titles):
        assert beats[title, :, 0].tolist() == ([b for _, a, b in wins if a == title] + [-1, -1])[:2]
        assert loses[title, :, 0].tolist() == ([a for _, a, b in wins if b == title] + [-1, -1])[:2]


def test_agreement_is_spearman_over_commonly_ranked_titles():
    rankings = ranked(ratings_from([*random_lists(0), {1: 70, 98: 80}, {99: 60}]))
    keys = ["strength", "ponet_simple", "massey_mean", "percentile"]
    assert len({np.count_nonzero(rankings.ranks[key]) for key in keys}) > 1
    expected = [[spearmanr(rankings.scores[a], rankings.scores[b], nan_policy="omit")[0] for b in keys] for a in keys]
    np.testing.assert_allclose(agreement(rankings, keys), expected)


@pytest.mark.parametrize("name", ["one title", "all draws"])
def test_agreement_is_undefined_without_an_order(name):
    assert np.isnan(agreement(case(name)[1], list(METHODS))).all()
