import tracemalloc

import numpy as np
import pytest

from tests.lists import ratings_from
from tests.ranking.networks import CASES, case, common_votes, ranked
from vnrank.ranking.games import find_games, game_scores
from vnrank.ranking.keys import GAME_SCORES
from vnrank.support.errors import VnrankError


def assert_equals_naive_twin(ratings, rankings, min_common_votes):
    games, twin = rankings.games, common_votes(ratings, min_common_votes)
    assert list(zip(games.first, games.second, strict=True)) == list(twin)
    rows, results = [], [[] for _ in range(ratings.n_titles)]
    for (a, b), entries in twin.items():
        votes, n = ratings.vote[entries], len(entries)
        x, y = np.sum(votes[:, 0] > votes[:, 1]), np.sum(votes[:, 0] < votes[:, 1])
        means = [
            mean
            for values in (votes, ratings.percentile[entries])
            for mean in (values.sum(axis=0) / n, np.prod(values ** (1 / n), axis=0))
        ]
        rows.append([n, x, y, x / n, y / n, *np.concatenate(means)])
        results[a].append(np.array([x - y, (x - y) / n, np.sign(x - y)]))
        results[b].append(-results[a][-1])
    ours = [games.n, games.x, games.y, *(side for name in GAME_SCORES for side in game_scores(ratings, games, name))]
    np.testing.assert_allclose(np.transpose(ours), np.reshape(rows, (-1, 13)), rtol=1e-11)
    np.testing.assert_allclose(
        np.transpose([rankings.scores[f"ponet_{kind}"] for kind in ("total", "percentage", "simple")]),
        [np.mean(own, axis=0) if own else [np.nan] * 3 for own in results],
        rtol=1e-9,
        atol=1e-9,
    )


@pytest.mark.parametrize("name", CASES)
def test_games_and_ponet_equal_a_naive_twin(name):
    assert_equals_naive_twin(*case(name), CASES[name][1])


def test_games_and_ponet_equal_a_naive_twin_on_the_sample(sample_ratings):
    assert_equals_naive_twin(sample_ratings, ranked(sample_ratings), 5)


def test_hand_worked_scores():
    ratings = ratings_from([{1: 90, 2: 60, 3: 60}, {1: 80, 2: 70}, {1: 50, 2: 70, 3: 40}])
    scores = ranked(ratings, 2).scores
    # 1 against 2: x − y = 1 of 3. 1 against 3: 2 of 2. 2 against 3: 1 of 2.
    assert scores["ponet_total"] == pytest.approx([1.5, 0, -1.5])
    assert scores["ponet_percentage"] == pytest.approx([2 / 3, 1 / 12, -3 / 4])
    assert scores["ponet_simple"] == pytest.approx([1, 0, -1])
    assert scores["percentile"][0] == pytest.approx((3 / 4 + 2 / 3 + 2 / 4) / 3)


def test_too_many_games_are_refused():
    ratings = ratings_from([dict.fromkeys(range(1, 6), 70)])
    assert len(find_games(ratings, 1, max_games=10).n) == 10
    with pytest.raises(VnrankError, match="min_common_votes"):
        find_games(ratings, 1, max_games=9)


def test_too_many_games_are_refused_before_the_memory_is_spent():
    ratings = ratings_from([dict.fromkeys(range(1, 4001), 70)] * 5)
    find_games(ratings_from([{1: 70, 2: 70}]), 1, max_games=1)  # Compiles.
    tracemalloc.start()
    with pytest.raises(VnrankError, match="7,000,000 games"):
        find_games(ratings, 5, max_games=7_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000  # Those games would take 140 MB.
