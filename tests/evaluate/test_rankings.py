import json

import numpy as np
import pytest
from scipy.stats import rankdata

from tests.lists import votes_from
from tests.ranking.networks import CASES, simulated
from vnrank.evaluate import rankings as evaluation
from vnrank.evaluate.brigades import with_accounts, with_burst
from vnrank.evaluate.rank_attacks import evaluate_rank_attacks
from vnrank.evaluate.ranking_baselines import vndb_rating
from vnrank.evaluate.rankings import accuracy, evaluate_rankings, reliability
from vnrank.ranking.registry import METHODS
from vnrank.settings.ranking import RankingSettings
from vnrank.votes.trust import LEAST_TRUST

SETTINGS = RankingSettings()


def test_accuracy_hand_worked():
    held_out = votes_from([{0: 90, 1: 70, 2: 70}, {0: 50, 2: 80}, {1: 60}])
    # Untied pairs: 0 > 1 and 0 > 2 weigh 1/2 each, and 2 > 0 weighs 1.
    ranks = np.array([[1, 2, 3], [2, 3, 1], [1, 1, 1], [1, 2, 0], [0, 0, 0]])
    np.testing.assert_allclose(accuracy(ranks, held_out), [0.5, 0.75, 0.5, 0.625, np.nan])


def test_reliability_is_a_partial_correlation():
    rng = np.random.default_rng(0)
    counts = rng.integers(30, 3000, 200)
    a, b = (rankdata(np.log(counts) + rng.normal(0, 0.5, 200), "min").astype(int) for _ in range(2))
    precision = np.linalg.inv(np.corrcoef([a, b, np.log(counts)]))
    assert reliability(a, b, counts) == pytest.approx(-precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1]))
    assert abs(reliability(a, b, counts)) < 0.2 < np.corrcoef(a, b)[0, 1]


def test_vndb_rating_hand_worked():
    votes = votes_from([{1: 90}] * 50 + [{2: 70}] * 100 + [{3: 20}] * 4)
    np.testing.assert_allclose(vndb_rating(votes, np.array([1, 2, 3])), [(3.5 * 6 + 450) / 53.5, 7, np.nan])


def test_vndb_rating_caps_thinly_voted_titles():
    known = {title: 90 - title // 2 for title in range(110)}
    votes = votes_from([known] * 100 + [{200: 100}] * 49 + [{201: 100}] * 50)
    # Title 201 counts among those with 50 votes, so the 102nd of them is title 100.
    assert vndb_rating(votes, np.array([200, 201])) == pytest.approx([known[100] / 10, known[51] / 10])


def test_the_table_on_simulated_votes(monkeypatch):
    monkeypatch.setitem(METHODS, "percentile", lambda inputs: 1.0 * inputs.ratings.vote_counts)
    table = evaluate_rankings(simulated(0, voters=3000)[0], 30, SETTINGS, seed=0)
    assert list(table) == [*METHODS, "sciranking_blend"]
    assert all(list(row) == list(evaluation.COLUMNS) and None not in row.values() for row in table.values())
    strength, most_voted = table["strength"], table["percentile"]
    assert strength["accuracy"] > 0.7 and strength["reliability"] > 0.9 and 80 < strength["top_overlap"] <= 100
    # Popularity is simulated apart from quality.
    assert abs(strength["popularity"]) < 0.2 and most_voted["popularity"] > 0.95
    assert most_voted["accuracy"] < 0.55
    assert strength["thin_in_top"] > most_voted["thin_in_top"]


def test_nothing_leaks_from_the_held_out_voters():
    # Votes are pure noise, and a title's few voters would give away their own preferences if they leaked.
    rng = np.random.default_rng(0)
    lists = [{title: rng.integers(10, 101) for title in range(150)} for _ in range(20)]
    table = evaluate_rankings(votes_from(lists), 10, SETTINGS, seed=0)
    assert max(abs(row["accuracy"] - 0.5) for row in table.values()) < 0.02


@pytest.mark.parametrize("name", ["one title", "two titles", "single voter", "no games", "all draws", "cycle"])
def test_degenerate_votes_give_tables_without_nan(name):
    votes = votes_from(CASES[name][0])
    tables = evaluate_rankings(votes, 1, SETTINGS, 0), evaluate_rank_attacks(votes, 1, SETTINGS.strength, 0)
    assert list(map(len, json.loads(json.dumps(tables, allow_nan=False)))) == [len(METHODS) + 1, 8]


@pytest.mark.parametrize(("age_days", "trust"), [(1, LEAST_TRUST), (30, 1)])
def test_a_brigade_is_voters_of_the_age_asked_for(age_days, trust):
    votes = with_accounts(votes_from([{1: (70, 900), 2: (80, 900)}]), [{3: 1, 2: 10}] * 2, age_days)
    assert votes.title_id.tolist() == [1, 2, 2, 3, 2, 3]
    assert votes.vote.tolist() == [7, 8, 10, 1, 10, 1]
    assert votes.trust.tolist() == [1, trust, trust]


def test_a_call_to_arms_adds_one_vote_to_real_established_accounts():
    votes = votes_from([{1: (70, 900), 3: (70, 900)}, {2: (50, 900)}, {1: (70, 900)}, {3: (70, 900)}])
    votes.trust[2] = 0.5
    called = with_burst(votes, 2, 10, 50, np.random.default_rng(0))
    assert (called.voter.tolist(), called.title_id.tolist()) == ([0, 0, 0, 1, 2, 3, 3], [1, 2, 3, 2, 1, 2, 3])
    assert called.vote.tolist() == [7, 10, 7, 5, 7, 10, 7] and called.cast_day.min() > 900 - 14
    assert with_burst(votes, 2, 10, 50, np.random.default_rng(0), fans_of=1).voter.tolist() == [0, 0, 0, 1, 2, 3]
