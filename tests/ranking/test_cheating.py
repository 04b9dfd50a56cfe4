"""What accounts that were made for the purpose can do to a ranking or a recommendation, and what honest ones can."""

from dataclasses import replace

import numpy as np
import pytest

from tests.ranking.networks import dated, simulated
from vnrank.evaluate.brigades import copied_lists, with_accounts, with_burst
from vnrank.evaluate.planting import evaluate_planting
from vnrank.evaluate.rank_attacks import evaluate_rank_attacks
from vnrank.ranking.intervals import rank_intervals
from vnrank.ranking.order import ranks_of
from vnrank.ranking.strength import fit_strength
from vnrank.settings.load import Settings
from vnrank.votes.ratings import Ratings

SETTINGS = Settings()
STRENGTH = SETTINGS.ranking.strength


@pytest.fixture(scope="module")
def votes():
    return dated()


@pytest.fixture(scope="module")
def table(votes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("vnrank.evaluate.rank_attacks.MAX_TARGETS", 2)
        return evaluate_rank_attacks(votes, 30, STRENGTH, seed=0)


def rank_of_the_last(votes):
    return ranks_of(fit_strength(Ratings.on_ranked_titles(votes, 30), STRENGTH).score)[-1]


def test_new_accounts_achieve_under_a_tenth_of_what_they_do_on_vndb(table):
    for attack in ("pair", "copied", "downvote", "copied_down"):
        assert abs(table[attack]["new_accounts"]) < table[attack]["vndb_formula"] / 10, attack
    assert table["unvoted"]["new_accounts"] > 400 / 5


def test_a_call_to_arms_achieves_little_unless_it_is_patient(table):
    for attack in ("call_to_arms_up", "call_to_arms_down"):
        assert abs(table[attack]["old_accounts"]) < table[attack]["vndb_formula"] / 5, attack
    # The table must also show what still works.
    assert table["patient"]["old_accounts"] > table["patient"]["vndb_formula"] / 3


def test_a_burst_does_not_drag_down_the_other_titles_of_its_voters(votes):
    ratings = Ratings.on_ranked_titles(votes, 30)
    target, hit = ratings.ids[np.argsort(ratings.vote_counts)[[0, 20]]].tolist()
    attacked = Ratings.on_titles(with_burst(votes, target, 10, 50, np.random.default_rng(0), hit), ratings.ids)
    moved = fit_strength(attacked, STRENGTH).score - fit_strength(ratings, STRENGTH).score
    assert np.abs(moved[ratings.ids != target]).max() < 0.05


@pytest.mark.parametrize("vote", [1, 10])
def test_a_provisional_range_reaches_from_the_trusted_votes_to_all_of_them(votes, vote):
    ratings = Ratings.on_ranked_titles(votes, 30)
    before = fit_strength(ratings, STRENGTH)
    title = np.argmin(np.abs(before.ranks - 200) + 1000 * (ratings.vote_counts > 100))
    lists = copied_lists(votes, 300, {int(ratings.ids[title]): vote}, np.random.default_rng(0))
    after = fit_strength(Ratings.on_titles(with_accounts(votes, lists, 1), ratings.ids), STRENGTH)
    low, high = (end[title] for end in rank_intervals(after, STRENGTH))
    assert after.is_provisional[title] and abs(after.ranks[title] - before.ranks[title]) < 20
    assert low < before.ranks[title] < high and (low == 1 if vote == 10 else high == ratings.n_titles)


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
    # Without the defences they do, so the attack is a real one.
    undefended = replace(sample.votes, is_defended=False)
    table = evaluate_planting(undefended, sample_ratings, sample_traits, SETTINGS, seed=0)
    assert max(table["new_accounts_copied"].values()) > 0
