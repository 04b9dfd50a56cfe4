"""Whether a group of accounts can plant a small title among a hit's recommendations."""

from itertools import product

import numpy as np

from vnrank.catalogue.traits import Traits
from vnrank.evaluate.brigades import AGES, copied_lists, with_accounts
from vnrank.evaluate.picks import picks_as_shown
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.table import Table, table_of
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.support.shortlists import TOP
from vnrank.votes.cooccurrence import cooccurrence, most_voted_first
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

ROWS = tuple(f"{age}_{lists}" for age, lists in product(AGES, ("pair", "copied")))
COLUMNS = ("in_similar", "in_next", "in_picks")
ACCOUNTS = 30
ATTEMPTS = 5
# A larger dump is thinned to about this many voters, which saves time and only makes planting easier.
MAX_VOTERS = 45_000


def evaluate_planting(votes: Votes, ratings: Ratings, traits: Traits, settings: Settings, seed: int) -> Table:
    """The share of attempts that reach a hit's top ten. Picks are those of a reader who gave the hit a 10.

    In an attempt, ACCOUNTS accounts give a 10 to a hit and then to a small title, alone or at the end of copies of real
    lists. Each attempt has a pair of its own, so that one training judges them all.
    """
    rng, kinds = np.random.default_rng(seed), list(product(AGES.values(), (False, True)))
    if ratings.n_titles < 5 * len(kinds) * ATTEMPTS:  # So few titles would be in a top ten by chance.
        return {row: dict.fromkeys(COLUMNS) for row in ROWS}
    if len(votes.trust) > MAX_VOTERS:
        _, votes = split_voters(votes, MAX_VOTERS / len(votes.trust), seed)
    pairs = _strangers(ratings, traits, len(kinds) * ATTEMPTS)
    for (hit, small), (age, is_copied) in zip(pairs, kinds * ATTEMPTS, strict=True):
        planted = dict.fromkeys(ratings.ids[[hit, small]].tolist(), 10.0)
        votes = with_accounts(
            votes, copied_lists(votes, ACCOUNTS, planted, rng) if is_copied else [planted] * ACCOUNTS, age
        )

    attacked = Recommenders(Ratings.on_titles(votes, ratings.ids), traits, settings)

    def is_planted(hit: int, small: int) -> list[bool]:
        [picks] = picks_as_shown(attacked, ReaderLists.of([np.array([hit])], [np.array([10.0])]))
        return [
            small in listed[:TOP] for listed in (attacked.similar.lists.other[hit], attacked.next.other[hit], picks)
        ]

    outcomes = np.array([is_planted(*pair) for pair in pairs], float)
    return table_of(outcomes.reshape(ATTEMPTS, len(kinds), len(COLUMNS)), ROWS, COLUMNS)


def _strangers(ratings: Ratings, traits: Traits, count: int) -> list[tuple[int, int]]:
    """The most-voted titles, each with the way in of the less-voted half that shares the fewest voters with it."""
    by_votes = most_voted_first(ratings)
    hits, small = by_votes[:count], by_votes[len(by_votes) // 2 :]
    shared = cooccurrence(ratings, hits, np.ones(ratings.n_voters))[:, small] / ratings.vote_counts[small]
    shared[:, ~traits.series.standings.is_way_in[small]] += 1
    pairs = []
    for hit, row in zip(hits.tolist(), shared, strict=True):
        column = row.argmin()
        pairs.append((hit, int(small[column])))
        shared[:, column] = np.inf
    return pairs
