import numpy as np
import pytest
from rankit import Ranker

from tests.lists import random_lists, ratings_from
from tests.ranking.networks import CASES, case, ranked
from vnrank.check import audit
from vnrank.check.audit import disagreements, rankit_scores
from vnrank.ranking import audit_sample, scientific
from vnrank.ranking.audit_sample import audit_games
from vnrank.ranking.games import Pairs, game_scores
from vnrank.ranking.keys import GAME_SCORES, MERGES, scientific_keys
from vnrank.ranking.rankers import colley, keener, od
from vnrank.ranking.scientific import RANKERS
from vnrank.settings.ranking import ScientificSettings
from vnrank.support.errors import VnrankError

ONE_GAME = Pairs(2, np.array([0], np.int32), np.array([1], np.int32))


@pytest.fixture(scope="module")
def columns():
    ratings = ratings_from(random_lists(0, voters=400, titles=8))
    return audit_games(ratings, ranked(ratings).games)


def test_all_forty_equal_rankit_on_the_sample(sample_ratings):
    rankings = ranked(sample_ratings)
    games, member = rankings.games, rankings.games.degree > 0
    for name in GAME_SCORES:
        theirs = rankit_scores(games.first, games.second, *game_scores(sample_ratings, games, name))
        for ranker in RANKERS:
            gap = np.abs(rankings.scores[f"{ranker}_{name}"][member] - theirs[ranker]).max()
            assert gap <= audit.TOLERANCE * np.ptp(theirs[ranker]), (ranker, name)


@pytest.mark.parametrize("name", CASES)
def test_the_audit_agrees_on_small_and_degenerate_networks(name, monkeypatch):
    monkeypatch.setattr(audit_sample, "MIN_VOTERS", 1)
    ratings, rankings = case(name)
    assert disagreements(audit_games(ratings, rankings.games)) == []


@pytest.mark.parametrize("ranker", RANKERS)
def test_the_audit_catches_a_slightly_broken_ranker(ranker, columns, monkeypatch):
    sound = RANKERS[ranker]
    monkeypatch.setitem(RANKERS, ranker, lambda *arguments: 1.001 * sound(*arguments))
    assert [sentence.split()[0] for sentence in disagreements(columns)] == [f"{ranker}_{name}" for name in GAME_SCORES]


def test_the_audit_catches_a_broken_merge(columns, monkeypatch):
    monkeypatch.setattr(scientific, "borda", sum)
    assert [sentence.split()[0] for sentence in disagreements(columns)] == list(MERGES)


def test_the_audit_reports_a_missing_game_score(columns):
    (sentence,) = disagreements(columns | {"h_mean": columns["h_mean"] * np.nan})
    assert "mean" in sentence


def test_the_audit_takes_any_ids_in_any_order(columns):
    ids = np.random.default_rng(0).permutation(1000)
    assert disagreements(columns | {"a": ids[columns["a"]], "b": ids[columns["b"]]}) == []


def test_audit_games_are_connected_and_mix_much_and_little_voted_titles(sample_ratings):
    columns = audit_games(sample_ratings, ranked(sample_ratings).games, size=40)
    titles = np.union1d(columns["a"], columns["b"])
    assert len(titles) == Pairs(sample_ratings.n_titles, columns["a"], columns["b"]).largest_group().sum() == 40
    counts = sample_ratings.vote_counts
    assert counts[titles].min() < np.median(counts) and counts[titles].max() > np.quantile(counts, 0.9)


def test_no_audited_game_gives_away_its_votes():
    ratings = ratings_from([{1: 93, 2: 71, 3: 50}] * 29 + [{1: 80, 2: 64}])
    columns = audit_games(ratings, ranked(ratings).games)
    assert [columns[name].tolist() for name in ("a", "b", "h_mean", "v_mean")] == [[0], [1], [9.26], [7.08]]


def test_only_the_largest_group_is_ranked():
    _, rankings = case("unconnected groups")
    for key in (*scientific_keys(), *MERGES):
        assert (rankings.ranks[key] > 0).tolist() == [False, False, True, True, True]
    for key, names in MERGES.items():
        points = sum(3 - rankings.ranks[part][2:] for part in scientific_keys(names))
        assert rankings.scores[key][2:].tolist() == points.tolist()


def test_rounding_noise_is_a_draw():
    assert colley(ONE_GAME, np.array([0.1 + 0.2]), np.array([0.3]), ScientificSettings()).tolist() == [0.5, 0.5]


def test_a_title_that_draws_its_only_game_ties_with_its_opponent_under_massey():
    ratings = ratings_from([*random_lists(1, voters=300, titles=60), {7: 80, 99: 80}])
    ranks = ranked(ratings, 1).ranks["massey_mean"]
    assert ranks[-1] == ranks[6]


def test_one_game_converges_though_it_takes_very_many_steps():
    h, v, settings = np.array([8.0]), np.array([6.0]), ScientificSettings()
    # The Perron vector of [[ε, 9/16 + ε], [7/16 + ε, ε]].
    first, second = keener(ONE_GAME, h, v, settings)
    assert first / second == pytest.approx(np.sqrt((9 / 16 + 1e-4) / (7 / 16 + 1e-4)), rel=1e-7)
    first, second = od(ONE_GAME, h, v, settings)
    assert first / second == pytest.approx(8 / 6, rel=1e-3)


@pytest.mark.parametrize("ranker", ["massey", "keener", "od", "markov_rv"])
def test_a_solver_that_does_not_converge_is_an_error(ranker):
    ratings, rankings = case("random 0")
    with pytest.raises(VnrankError, match="did not converge"):
        RANKERS[ranker](
            rankings.games, *game_scores(ratings, rankings.games, "mean"), ScientificSettings(max_iterations=1)
        )


def test_the_constants_are_rankits():
    settings = ScientificSettings()
    assert settings.epsilon == Ranker.KeenerRanker().epsilon == Ranker.ODRanker().epsilon
    assert settings.restart == Ranker.MarkovRanker().restart
