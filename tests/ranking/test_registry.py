"""What every method promises."""

import numpy as np
import pytest
from scipy.stats import rankdata

from tests.lists import random_lists, ratings_from, votes_from
from tests.ranking.networks import CASES, case, ranked
from vnrank.ranking.order import borda, ranks_of, settled
from vnrank.ranking.registry import METHODS
from vnrank.support import parallel
from vnrank.support.errors import VnrankError
from vnrank.votes.ratings import Ratings


@pytest.mark.parametrize("name", CASES)
def test_ranks_follow_the_scores_as_a_csv_holds_them(name):
    _, rankings = case(name)
    assert list(rankings.scores) == list(rankings.ranks) == list(METHODS)
    for key, scores in rankings.scores.items():
        written = np.array([float(f"{score:.10g}") for score in scores])
        expected = np.nan_to_num(rankdata(-written, "min", nan_policy="omit"))
        assert rankings.ranks[key].tolist() == expected.tolist(), key
    ranks = rankings.ranks["strength"]
    assert (rankings.strength_rank_low <= rankings.strength_rank_high).all()
    assert np.array_equal(rankings.strength_rank_low > 0, ranks > 0)


@pytest.mark.parametrize("name", ["all draws", "cycle"])
def test_titles_that_nothing_tells_apart_all_come_first(name):
    _, rankings = case(name)
    assert {key for key, ranks in rankings.ranks.items() if ranks.tolist() != [1, 1, 1]} == {"vndb"}


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_of_a_title_ties_with_it(seed):
    lists = [votes | ({99: votes[3]} if 3 in votes else {}) for votes in random_lists(seed, voters=200, titles=30)]
    rankings = ranked(ratings_from(lists))
    columns = rankings.ranks | {"low": rankings.strength_rank_low, "high": rankings.strength_rank_high}
    assert [key for key, ranks in columns.items() if ranks[2] != ranks[-1]] == []


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_titles_and_voters_does_not_matter(seed):
    lists = random_lists(seed)
    mirrored = [{100 - title: vote for title, vote in votes.items()} for votes in reversed(lists)]
    one, other = (ranked(ratings_from(each), 2).ranks for each in (lists, mirrored))
    assert [key for key in METHODS if not np.array_equal(one[key], other[key][::-1])] == []


@pytest.mark.parametrize("lists", [[], [{1: 90, 3: 60}] * 5])
def test_a_title_without_a_vote_is_unranked(lists):
    rankings = ranked(Ratings.on_titles(votes_from(lists), np.array([1, 2, 3])))
    assert not any(ranks[1] for ranks in rankings.ranks.values())


def test_a_unanimous_order_is_recovered():
    ranks = ranked(ratings_from([{1: 50, 2: 90, 3: 30, 4: 70}] * 6)).ranks
    assert {key for key in METHODS if ranks[key].tolist() != [3, 1, 4, 2]} == {"vndb"}


def test_the_number_of_threads_does_not_matter(sample_ratings, monkeypatch):
    monkeypatch.setattr("vnrank.ranking.expectations._VOTES_PER_TASK", 1000)
    results = []
    for threads in (1, 5):
        monkeypatch.setattr(parallel, "worker_count", lambda threads=threads: threads)
        rankings = ranked(sample_ratings)
        results.append(np.array([*rankings.scores.values(), rankings.strength_rank_high]).tobytes())
    assert results[0] == results[1]


def test_a_method_that_overflows_is_an_error(monkeypatch):
    monkeypatch.setitem(METHODS, "percentile", lambda inputs: np.full(inputs.ratings.n_titles, np.inf))
    with pytest.raises(VnrankError, match="percentile"):
        case("two titles")


def test_noise_across_a_rounding_boundary_does_not_split_a_tie():
    scores = settled(np.array([1.0000000005 - 1e-15, np.nan, 1.0000000005 + 1e-15, 1e-17, 0, 1.000000002]))
    assert ranks_of(scores).tolist() == [2, 0, 2, 4, 4, 1]


def test_borda_does_not_reward_a_missing_title():
    np.testing.assert_equal(borda([np.array([1, 2, 3]), np.array([2, 1, 0])]), [2, 2, np.nan])
