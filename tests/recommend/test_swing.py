import numpy as np
import pytest

from tests.lists import random_lists, ratings_from, votes_from
from tests.recommend.twins import naive_swing, with_random_weights
from vnrank.recommend.similar import swing as swing_module
from vnrank.recommend.similar.swing import swing_scores
from vnrank.settings.recommend import SwingSettings
from vnrank.votes.ratings import Ratings

ROUNDING = 1e-10


def of_all_pairs(ratings, **settings):
    other = np.where(np.eye(ratings.n_titles), -1, np.arange(ratings.n_titles))
    return swing_scores(ratings, other, SwingSettings(**settings))


def dense_swing(ratings, **settings):
    return of_all_pairs(ratings, **settings).raw


@pytest.mark.parametrize(
    ("alpha", "expected"),
    [(1.0, {"q": 1.0, "p": 13 / 15, "t": 0.2, "r": 0.2}), (0.0, {"q": 1.5, "p": 1.25, "t": 0.25, "r": 0.25})],
)
def test_the_example_of_the_paper(alpha, expected):
    names = "htrpzqyox"
    lists = [{names.index(name): 70 for name in titles} for titles in ("htrpz", "htrp", "hpqy", "hq", "hqox")]
    from_h = dense_swing(ratings_from(lists), alpha=alpha, list_power=0.0)[0]
    assert from_h == pytest.approx([expected.get(name, 0) for name in names])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("settings", [{}, {"alpha": 0.0, "list_power": 1.0}])
def test_equals_the_naive_twin(seed, settings):
    ratings = ratings_from(random_lists(seed))
    np.testing.assert_allclose(dense_swing(ratings, **settings), naive_swing(ratings, **settings), ROUNDING)


def test_equals_the_naive_twin_on_the_sample(sample_ratings):
    np.testing.assert_allclose(dense_swing(sample_ratings), naive_swing(sample_ratings), ROUNDING)


def test_voters_with_every_title_and_titles_with_no_voter():
    count = 300
    long_lists = [dict.fromkeys(range(1, count + 1, step), 70) for step in (1, 1, 2, 3, 5)]
    ratings = Ratings.on_titles(votes_from([*random_lists(0, titles=count), *long_lists]), np.arange(count + 5))
    np.testing.assert_allclose(dense_swing(ratings), naive_swing(ratings), ROUNDING)


@pytest.mark.parametrize("seed", range(3))
def test_a_pair_has_one_value_whichever_others_are_asked_for(seed):
    ratings = ratings_from(random_lists(seed))
    other = (np.arange(12)[:, None] + np.random.default_rng(seed).integers(1, 12, (12, 2))) % 12
    expected = np.take_along_axis(naive_swing(ratings), other, 1)
    np.testing.assert_allclose(swing_scores(ratings, other, SwingSettings()).raw, expected, ROUNDING)


def test_only_pairs_of_crowded_titles_are_sampled(sample_ratings):
    limit = int(np.sort(sample_ratings.vote_counts)[-11])
    crowded = sample_ratings.vote_counts > limit
    swing = of_all_pairs(sample_ratings, max_voters=limit)
    changed = ~np.isclose(swing.raw, dense_swing(sample_ratings), ROUNDING, 0)
    assert swing.sampled_titles == crowded.sum() - 1
    assert (changed.any(axis=1) == crowded).all()
    assert of_all_pairs(sample_ratings).sampled_titles == 0


def test_the_sample_is_seeded_and_unbiased():
    ratings = ratings_from(random_lists(2, voters=100, titles=5))
    draws = [dense_swing(ratings, max_voters=10, seed=seed) for seed in range(300)]
    assert (draws[0] == dense_swing(ratings, max_voters=10, seed=0)).all()
    assert (draws[0] != draws[1]).any()
    np.testing.assert_allclose(np.mean(draws, axis=0), naive_swing(ratings), rtol=0.08)


@pytest.mark.parametrize("seed", range(3))
def test_trust_weighs_the_trusted_score_alone(seed):
    ratings = with_random_weights(ratings_from(random_lists(seed)), seed)
    swing = of_all_pairs(ratings)
    np.testing.assert_allclose(swing.trusted, naive_swing(ratings, trusted=True), 1e-6)
    np.testing.assert_allclose(swing.raw, naive_swing(ratings), ROUNDING)


def test_a_large_dump_is_summed_title_by_title_with_a_smaller_sample(monkeypatch, sample_ratings):
    exact, limit = of_all_pairs(sample_ratings), int(np.sort(sample_ratings.vote_counts)[-11])
    monkeypatch.setattr(swing_module, "MOST_WORK", 0)
    monkeypatch.setattr(swing_module, "LARGE_DUMP_SAMPLE", limit)
    large, crowded = of_all_pairs(sample_ratings), sample_ratings.vote_counts > limit
    assert large.sampled_titles == crowded.sum() - 1
    np.testing.assert_allclose(large.trusted[~crowded], exact.trusted[~crowded], ROUNDING)
    np.testing.assert_allclose(dense_swing(sample_ratings, max_voters=50_000), exact.raw, ROUNDING)
