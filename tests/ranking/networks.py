"""Vote sets that the ranking tests share, and slow, obvious twins of the fast code."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from tests.lists import random_lists, ratings_from
from vnrank.ranking.registry import rank_titles
from vnrank.settings.ranking import RankingSettings
from vnrank.votes.counted import Votes

TODAY = 20_000
# Name -> (lists, min_common_votes).
CASES = {
    "one title": ([{1: 70}, {1: 90}], 1),
    "two titles": ([{1: 90, 2: 60}] * 4 + [{1: 50, 2: 70}], 1),
    "single voter": ([{1: 90, 2: 70, 3: 70, 4: 30}], 1),
    "no games": ([{1: 90, 2: 70, 3: 50}] * 2, 5),
    "all draws": ([{1: 70, 2: 70, 3: 70}] * 5, 5),
    "cycle": ([{1: 90, 2: 60}, {2: 90, 3: 60}, {3: 90, 1: 60}], 1),
    "chain": ([{title: 80, title + 1: 70 - title} for title in range(1, 8)], 1),
    "unconnected groups": ([{1: 100, 2: 10}] * 5 + [{3: 80, 4: 70, 5: 50}] * 4 + [{3: 60, 4: 70, 5: 60}], 5),
    "title with no game": ([{1: 90, 2: 60, 3: 70}] * 5 + [{1: 50, 4: 100}, {5: 80}], 5),
    **{f"random {seed}": (random_lists(seed), 2 + seed) for seed in range(3)},
}


def ranked(ratings, min_common_votes=5):
    return rank_titles(ratings, np.full(ratings.n_titles, np.nan), RankingSettings(min_common_votes=min_common_votes))


def case(name):
    lists, min_common_votes = CASES[name]
    ratings = ratings_from(lists)
    return ratings, ranked(ratings, min_common_votes)


def common_votes(ratings, min_common_votes):
    """(a, b) -> the pairs of entries of their common voters, for every game."""
    pairs, title = defaultdict(list), ratings.title.tolist()
    for u in range(ratings.n_voters):
        for a, b in combinations(range(ratings.starts[u], ratings.starts[u + 1]), 2):
            pairs[title[a], title[b]].append((a, b))
    return {pair: np.array(entries) for pair, entries in sorted(pairs.items()) if len(entries) >= min_common_votes}


def simulated(seed, titles=200, voters=2000, typical_length=6):
    """(votes, true quality by title id): list lengths are log-normal, from one title to all of them."""
    rng = np.random.default_rng(seed)
    quality, popularity = rng.normal(0, 0.7, titles), rng.normal(0, 1, titles)
    lengths = np.maximum(rng.lognormal(np.log(typical_length), 1.3, voters).astype(int), 1)
    turn = np.argsort(np.argsort(-popularity - rng.gumbel(size=(voters, titles)), axis=1), axis=1)
    voter, title = np.nonzero(turn < lengths[:, None])
    generosity, noise = rng.normal(7, 0.7, voters), rng.lognormal(0.1, 0.2, voters)
    vote = np.clip(np.round(rng.normal(generosity[voter] + quality[title], noise[voter])), 1, 10)
    return Votes(voter.astype("i4"), title.astype("i4"), vote, np.zeros(len(vote), "i4"), np.ones(voters)), quality


@cache
def dated():
    """Simulated votes, cast at random over ten years up to TODAY."""
    votes = simulated(0, titles=400, voters=5000, typical_length=10)[0]
    return replace(votes, day=TODAY - np.random.default_rng(0).integers(3650, size=len(votes.day), dtype="i4"))
