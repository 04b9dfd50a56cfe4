"""What accounts that were made for the purpose can do to a ranking or a recommendation, and what honest ones can."""

import numpy as np
import pytest

from tests.ranking.networks import simulated
from vnrank.evaluate.brigades import copied_lists, with_accounts
from vnrank.evaluate.planting import evaluate_planting
from vnrank.evaluate.rank_attacks import evaluate_rank_attacks
from vnrank.ranking.order import ranks_of
from vnrank.ranking.strength import fit_strength
from vnrank.settings.load import Settings
from vnrank.votes.ratings import Ratings

SETTINGS = Settings()
STRENGTH = SETTINGS.ranking.strength


@pytest.fixture(scope="module")
def votes():
    return simulated(0, titles=400, voters=5000, typical_length=10)[0]


def rank_of_the_last(votes):
    return ranks_of(fit_strength(Ratings.on_ranked_titles(votes, 30), STRENGTH).score)[-1]


def test_new_accounts_achieve_under_a_tenth_of_what_they_do_on_vndb(votes):
    table = evaluate_rank_attacks(votes, 30, STRENGTH, seed=0)
    for attack in ("pair", "copied", "downvote"):
        assert abs(table[attack]["new_accounts"]) < table[attack]["vndb_formula"] / 10, attack
    assert table["unvoted"]["new_accounts"] > 400 / 5
    # The table must also show what still works.
    assert table["copied"]["old_accounts"] > table["copied"]["vndb_formula"] / 2


def test_old_accounts_with_two_votes_cannot_buy_the_top(votes):
    top = int(np.argmax(simulated(0, titles=400, voters=5000, typical_length=10)[1]))
    assert rank_of_the_last(with_accounts(votes, [{top: 9, 999: 10}] * 30, age_days=365)) > 20


def test_a_title_that_is_honestly_new_ranks_by_its_votes(votes):
    def rank(vote, age_days):
        lists = copied_lists(votes, 40, {999: vote}, np.random.default_rng(0))
        return rank_of_the_last(with_accounts(votes, lists, age_days))

    # All its votes were cast today.
    assert rank(10, 365) <= 3 and rank(4, 365) > 380
    assert rank(10, 1) > 80


def test_new_accounts_plant_no_recommendation(sample, sample_ratings, sample_traits):
    table = evaluate_planting(sample.votes, sample_ratings, sample_traits, SETTINGS, seed=0)
    assert [max(table[f"new_accounts_{lists}"].values()) for lists in ("pair", "copied")] == [0, 0]
    assert max(table["old_accounts_copied"].values()) > 0
