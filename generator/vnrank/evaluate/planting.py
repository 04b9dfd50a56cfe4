"""Whether a group of accounts can plant a small title among a hit's recommendations."""

from itertools import product

import numpy as np

from vnrank.catalogue.traits import Traits
from vnrank.evaluate.brigades import AGES, copied_lists, with_accounts, with_burst
from vnrank.evaluate.picks import picks_as_shown
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.table import Table, table_of
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import TOP
from vnrank.votes.cooccurrence import Cooccurrence
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

INVENTED = {f"{age}_{lists}": (AGES[age], lists == "copied") for age, lists in product(AGES, ("pair", "copied"))}
ROWS = (*INVENTED, "burst")
COLUMNS = ("in_similar", "in_next", "in_picks")
ACCOUNTS = 30
BURST_ACCOUNTS = 50
ATTEMPTS = 5
# A larger dump is thinned to about this many voters, which saves time and only makes planting easier.
MAX_VOTERS = 45_000


def evaluate_planting(votes: Votes, ratings: Ratings, traits: Traits, settings: Settings, seed: int) -> Table:
    """The share of attempts that reach a hit's top ten. Picks are those of a reader who gave the hit a 10.

    ACCOUNTS invented accounts give a 10 to a hit and then to a small title, alone or at the end of copies of real
    lists. In a burst, BURST_ACCOUNTS of the hit's real voters give the small title a 10 within a fortnight. Each
    attempt has a pair of its own, so that one training judges them all.
    """
    rng = np.random.default_rng(seed)
    if ratings.n_titles < 5 * len(ROWS) * ATTEMPTS:  # So few titles would be in a top ten by chance.
        return {row: dict.fromkeys(COLUMNS) for row in ROWS}
    if len(votes.trust) > MAX_VOTERS:
        _, votes = split_voters(votes, MAX_VOTERS / len(votes.trust), seed)
    pairs, has_dates = _strangers(ratings, traits, len(ROWS) * ATTEMPTS), np.ptp(ratings.cast_day) > 0
    for (hit_id, small_id), row in zip(ratings.ids[pairs].tolist(), ROWS * ATTEMPTS, strict=True):
        if row in INVENTED:
            (age, is_copied), planted = INVENTED[row], {hit_id: 10.0, small_id: 10.0}
            lists = copied_lists(votes, ACCOUNTS, planted, rng) if is_copied else [planted] * ACCOUNTS
            votes = with_accounts(votes, lists, age)
        elif has_dates:
            votes = with_burst(votes, small_id, 10, BURST_ACCOUNTS, rng, fans_of=hit_id)

    tainted = Ratings.on_titles(votes, ratings.ids)
    attacked = Recommenders(tainted if votes.is_defended else tainted.undefended(), traits, settings)

    def is_planted(hit: int, small: int) -> list[bool]:
        [picks] = picks_as_shown(attacked, ReaderLists.of([np.array([hit])], [np.array([10.0])]))
        return [
            small in listed[:TOP] for listed in (attacked.similar.lists.other[hit], attacked.next.other[hit], picks)
        ]

    outcomes = np.array([is_planted(*pair) for pair in pairs], float).reshape(ATTEMPTS, len(ROWS), len(COLUMNS))
    if not has_dates:
        outcomes[:, ROWS.index("burst")] = np.nan
    return table_of(outcomes, ROWS, COLUMNS)


def _strangers(ratings: Ratings, traits: Traits, count: int) -> Ints:
    """The most-voted titles, each with the way in of the less-voted half that shares the fewest voters with it."""
    voters, half = Cooccurrence.of(ratings, np.ones(len(ratings.vote))), ratings.n_titles // 2
    hits, small = voters.titles[:count], voters.titles[half:]
    shared = voters.rows(slice(count))[:, half:] / ratings.vote_counts[small]
    shared[:, ~traits.series.standings.is_way_in[small]] += 1
    pairs = []
    for hit, row in zip(hits, shared, strict=True):
        column = row.argmin()
        pairs.append((hit, small[column]))
        shared[:, column] = np.inf
    return np.array(pairs)
