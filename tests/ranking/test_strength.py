from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import spearmanr

from tests.lists import random_lists, ratings_from
from tests.ranking.networks import case, ranked, simulated
from vnrank.evaluate.split import split_voters
from vnrank.ranking.bradley_terry import Prior, fit_bradley_terry, won_shares
from vnrank.ranking.intervals import rank_intervals
from vnrank.ranking.order import ranks_of
from vnrank.ranking.strength import agreement_weights, fit_strength, out_of_ten
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.errors import VnrankError
from vnrank.votes.ratings import Ratings

SETTINGS = StrengthSettings()
EXACT = StrengthSettings(tolerance=1e-8)


def all_pairs(ratings):
    """Columns: voter, title a, title b, a's result (1, 1/2 or 0), and the pair's weight."""
    voter, a, b = np.transpose(
        [
            (u, *pair)
            for u in range(ratings.n_voters)
            for pair in combinations(range(ratings.starts[u], ratings.starts[u + 1]), 2)
        ]
    )
    result = (1 + np.sign(ratings.vote[a] - ratings.vote[b])) / 2
    weight = ratings.burst_weight[a] * ratings.burst_weight[b] / (ratings.list_lengths[voter] - 1)
    return voter, ratings.title[a], ratings.title[b], result, weight


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_maximises_the_likelihood_written_out_pair_by_pair(seed):
    ratings = ratings_from(random_lists(seed))
    ratings.burst_weight[::4] = np.random.default_rng(seed).random(len(ratings.vote))[::4]
    weights, start = np.random.default_rng(seed).uniform(0.1, 2, ratings.n_voters), np.zeros(ratings.n_titles)
    voter, a, b, result, weight = all_pairs(ratings)
    prior = Prior(np.linspace(-1, 1, ratings.n_titles), 0.7)

    def loss(s):
        pairs = result * np.logaddexp(0, s[b] - s[a]) + (1 - result) * np.logaddexp(0, s[a] - s[b])
        return np.sum(weights[voter] * weight * pairs) + 0.7 * np.sum((s - prior.mean) ** 2) / 2

    fit = fit_bradley_terry(ratings, won_shares(ratings), weights, prior, start, EXACT)
    np.testing.assert_allclose(fit.strength, minimize(loss, start).x, atol=1e-4)

    by_voter = np.zeros((ratings.n_voters, ratings.n_titles))
    residual = weights[voter] * weight * (result - expit(fit.strength[a] - fit.strength[b]))
    np.add.at(by_voter, (voter, a), residual)
    np.add.at(by_voter, (voter, b), -residual)
    np.testing.assert_allclose(fit.scatter, np.sum(by_voter**2, axis=0), atol=1e-5)


@pytest.mark.parametrize("typical_length", [2, 6, 25])
def test_intervals_cover_the_true_rank_nine_times_in_ten(typical_length):
    covered, is_thin = [], []
    for seed in range(20):
        votes, quality = simulated(seed, typical_length=typical_length)
        ratings = Ratings.on_ranked_titles(votes, 30)
        strength, truth = fit_strength(ratings, SETTINGS), ranks_of(quality[ratings.ids])
        low, high = rank_intervals(strength, SETTINGS)
        covered.extend((low <= truth) & (truth <= high))
        is_thin.extend(ratings.vote_counts <= np.quantile(ratings.vote_counts, 0.25))
    assert 0.88 <= np.mean(covered) <= 0.93
    assert 0.88 <= np.mean(np.array(covered)[is_thin]) <= 0.93


def test_an_unbeaten_title_gets_a_finite_score_and_an_interval_that_narrows_with_its_votes():
    others, widths = random_lists(0, voters=300, titles=40), []
    for fans in (1, 60):
        rankings = ranked(ratings_from(others + [dict.fromkeys(range(1, 12), 70) | {99: 100}] * fans))
        assert 0 < rankings.scores["strength"][-1] < 5
        widths.append(rankings.strength_rank_high[-1] - rankings.strength_rank_low[-1])
    assert widths[0] > 5 and widths[1] == 0 and rankings.ranks["strength"][-1] == 1


def test_chances_are_calibrated_on_held_out_voters():
    training, held_out = split_voters(simulated(0, voters=4000)[0], 0.5, seed=0)
    ratings = Ratings.on_ranked_titles(training, 15)
    score = fit_strength(ratings, SETTINGS).score
    _, a, b, result, weight = all_pairs(Ratings.on_titles(held_out, ratings.ids))
    chance = expit(score[a] - score[b])
    for band in range(1, 9):
        inside = np.floor(10 * chance) == band
        assert abs(np.average((result - chance)[inside], weights=weight[inside])) < 0.03


def test_a_planted_order_is_recovered():
    votes, quality = simulated(1)
    ratings = Ratings.on_ranked_titles(votes, 30)
    assert spearmanr(fit_strength(ratings, SETTINGS).score, quality[ratings.ids]).statistic > 0.96


def test_the_prior_is_firmer_where_titles_do_not_differ():
    alike = fit_strength(ratings_from(random_lists(0, voters=1000, titles=50)), SETTINGS)
    different = fit_strength(Ratings.on_ranked_titles(simulated(0)[0], 30), SETTINGS)
    assert alike.prior_precision > 10 * different.prior_precision


def test_only_a_long_list_can_lose_its_weight():
    usual = {title: 10 + 4 * title for title in range(1, 21)}
    contrary = {title: 110 - vote for title, vote in usual.items()}
    ratings = ratings_from([usual] * 50 + [contrary, {1: 90, 20: 30}])
    weights = agreement_weights(ratings, np.arange(20.0), SETTINGS)
    assert weights[-3:] == pytest.approx([1, SETTINGS.min_weight, 1], abs=0.05)


def test_a_title_that_nobody_compared_is_unranked_but_one_without_a_game_is_not():
    _, rankings = case("title with no game")
    assert (rankings.ranks["strength"] > 0).tolist() == [True, True, True, True, False]


def test_a_fit_that_does_not_converge_is_an_error():
    with pytest.raises(VnrankError, match="did not converge"):
        fit_strength(ratings_from(random_lists(0)), StrengthSettings(max_iterations=1))


def test_ranks_lie_inside_their_ranges():
    rankings = ranked(Ratings.on_ranked_titles(simulated(0, titles=500, voters=4000)[0], 30))
    rank, low, high = rankings.ranks["strength"], rankings.strength_rank_low, rankings.strength_rank_high
    at_an_end = ((rank <= low) | (rank >= high)) & (high - low > 10) & (rank > 1) & (rank <= 300)
    assert (high - low > 10).mean() > 0.5 and at_an_end.sum() <= 3


def test_the_score_out_of_ten_keeps_the_order_and_follows_the_means():
    score = np.array([-1, 0, np.nan, 1, 0.1])
    means = 1 + 9 * expit(0.8 + 0.5 * np.nan_to_num(score))
    assert out_of_ten(score, means, np.ones(5)) == pytest.approx(np.where(np.isnan(score), np.nan, means), nan_ok=True)
    assert np.argsort(out_of_ten(score, means[::-1], np.ones(5))).tolist() == np.argsort(score).tolist()
