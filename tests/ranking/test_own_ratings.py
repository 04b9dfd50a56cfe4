"""Strength on ratings that are not an open site's: panels, short windows, separate groups and matches."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logit

from tests.ranking.networks import case
from vnrank.ranking.intervals import rank_intervals
from vnrank.ranking.matches import fit_matches
from vnrank.ranking.strength import fit_strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import make_votes

SETTINGS = StrengthSettings()
DAY = 19_000
ORDER = np.linspace(10, 1, 5)


def strength_of(table, days=DAY, defended=False):
    """`table` is voters by titles, with NaN for no vote."""
    voter, title = np.nonzero(~np.isnan(table))
    day = np.broadcast_to(days, table.shape)[voter, title].astype("i4")
    votes = make_votes(voter, title, table[voter, title], day, defended=defended)
    return fit_strength(Ratings.on_titles(votes, np.arange(table.shape[1])), SETTINGS)


@pytest.mark.parametrize("defended", [False, True])
@pytest.mark.parametrize("odd_days", [NO_DAY, DAY - 3650, [DAY] * 4 + [DAY + 3650], [DAY] * 4 + [DAY + 3]])
@pytest.mark.parametrize("majority", [4, 40])
def test_one_rater_with_odd_dates_does_not_outvote_the_rest(majority, odd_days, defended):
    days = np.full((majority + 1, 5), DAY)
    days[-1] = odd_days
    assert strength_of(np.array([ORDER] * majority + [ORDER[::-1]]), days, defended).ranks.tolist() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("titles", [2, 5, 30])
def test_three_judges_outvote_two(titles):
    order = np.linspace(10, 1, titles)
    assert strength_of(np.array([order] * 3 + [order[::-1]] * 2)).ranks.tolist() == list(range(1, titles + 1))


@pytest.mark.parametrize("defended", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_changing_one_row_cannot_overturn_a_ranking(seed, defended):
    rng = np.random.default_rng(seed)
    table = np.clip(np.round(rng.normal(np.linspace(8, 4, 10), 1.5, (40, 10))), 1, 10)
    table[rng.random(table.shape) < 0.3] = np.nan
    days = DAY + rng.integers(7, size=table.shape)
    before = strength_of(table, days, defended)
    row = tuple(rng.choice(np.argwhere(~np.isnan(table))))
    table[row], days[row] = rng.choice([1, 10]), rng.choice([NO_DAY, DAY - 60, DAY - 3650, DAY + 3650])
    after = strength_of(table, days, defended)
    # Only titles that were too close to call may trade places.
    was_clear = before.score[:, None] - before.score > np.hypot(before.error[:, None], before.error)
    assert was_clear.sum() > 30 and (after.score[:, None] > after.score)[was_clear].all()


def test_without_the_defences_dates_change_nothing():
    table = np.random.default_rng(0).integers(1, 11, (30, 8)).astype(float)
    days = np.random.default_rng(0).integers(DAY, size=table.shape)
    assert strength_of(table, days).score.tolist() == strength_of(table).score.tolist()


@pytest.mark.parametrize("seed", range(20))
def test_the_prior_does_not_overrule_a_few_raters_who_all_agree(seed):
    rng = np.random.default_rng(seed)
    table = np.tile(np.linspace(10, 1, 8), (10, 1))
    table[rng.random(table.shape) > rng.uniform(0.3, 1, 8)] = np.nan
    score, has_voted = strength_of(table).score, np.isfinite(table).astype(int)
    assert (score[:, None] > score)[np.triu(has_voted.T @ has_voted >= 3, 1)].all()


def test_a_thousand_unanimous_raters_are_no_trouble():
    assert strength_of(np.tile(np.linspace(10, 1, 30), (1000, 1))).ranks.tolist() == list(range(1, 31))


def test_groups_that_share_no_rater_get_no_claim_across_them():
    nan = np.nan
    strength = strength_of(np.array([[9, 2, nan, nan, nan, nan]] * 20 + [[nan, nan, 5, 7, 9, nan]] * 20))
    assert (strength.n_groups, strength.group.tolist()) == (2, [1, 1, 0, 0, 0, -1])
    ranks = [1, 2, 3, 2, 1, 0]
    assert [column.tolist() for column in (strength.ranks, *rank_intervals(strength, SETTINGS))] == [ranks] * 3
    assert strength.chance(0, 1) > 0.8 and np.isnan(strength.chance(np.array([0, 0, 5]), np.array([2, 5, 5]))).all()


def test_in_the_one_list_of_a_site_a_title_apart_could_stand_anywhere():
    _, rankings = case("unconnected groups")
    assert rankings.is_provisional.tolist() == [True, True, False, False, False]
    assert (rankings.strength_rank_low[:2].tolist(), rankings.strength_rank_high[:2].tolist()) == ([1, 1], [5, 5])


def test_one_rating_a_user_makes_no_group():
    strength = strength_of(np.where(np.eye(3), 7, np.nan))
    assert strength.n_groups == 0 and not strength.ranks.any() and not np.any(rank_intervals(strength, SETTINGS))


def random_matches(titles=12, count=20_000):
    rng = np.random.default_rng(0)
    a = rng.integers(titles, size=count)
    b = (a + rng.integers(1, titles, count)) % titles
    has_won = (a - b) / 4 > logit(rng.random(count))
    return np.where(has_won, a, b), np.where(has_won, b, a)


def test_matches_maximise_the_likelihood_written_out_match_by_match():
    winner, loser = random_matches(count=200)

    def loss(s):
        return np.logaddexp(0, s[loser] - s[winner]).sum() + SETTINGS.min_prior * (s @ s) / 2

    np.testing.assert_allclose(
        fit_matches(winner, loser, 12, SETTINGS).score, minimize(loss, np.zeros(12)).x, atol=1e-3
    )


def test_matches_agree_with_choix_where_the_prior_has_no_pull():
    choix = pytest.importorskip("choix")
    winner, loser = random_matches()
    theirs = choix.ilsr_pairwise(12, list(zip(winner, loser, strict=True)))
    np.testing.assert_allclose(fit_matches(winner, loser, 12, SETTINGS).score, theirs - theirs.mean(), atol=1e-3)


def test_the_chance_of_a_match_is_its_share_of_wins():
    strength = fit_matches(np.repeat([0, 1], [300, 100]), np.repeat([1, 0], [300, 100]), 3, SETTINGS)
    assert strength.chance(0, 1) == pytest.approx(0.75, abs=1e-3) and strength.ranks.tolist() == [1, 2, 0]


def test_the_ranges_of_matches_cover_the_true_ranks():
    low, high = rank_intervals(fit_matches(*random_matches(40, 1000), 40, SETTINGS), SETTINGS)
    truth = np.arange(40, 0, -1)
    assert np.mean((low <= truth) & (truth <= high)) >= 0.8 and np.mean(high - low) < 10
