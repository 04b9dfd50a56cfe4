"""How far a group of accounts can move a title in Strength, and under VNDB's formula."""

import numpy as np

from vnrank.evaluate.brigades import AGES, FORTNIGHT, VoteList, copied_lists, with_accounts, with_burst
from vnrank.evaluate.ranking_baselines import vndb_rating
from vnrank.evaluate.table import Table, table_of
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.strength import fit_strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

ROWS = ("pair", "copied", "downvote", "copied_down", "unvoted", "call_to_arms_up", "call_to_arms_down", "patient")
COLUMNS = (*AGES, "vndb_formula")
ACCOUNTS = 50
ACCOUNTS_FOR_UNVOTED = 30
# Each attack is tried on up to MAX_TARGETS titles, and on fewer where that would mean fitting more votes than this.
MAX_TARGETS, VOTE_BUDGET = 5, 2_500_000
_TOLERANCE = 1e-3  # Only the order is used.


def evaluate_rank_attacks(votes: Votes, min_votes: int, settings: StrengthSettings, seed: int) -> Table:
    """The mean over a few targets, each attacked on its own. "Middling" and "top" are by VNDB's formula.

    pair               places gained by a middling title that gets a 10, beside a 9 for the top title
    copied             the same, when the 10 is added to copies of real lists
    downvote           places lost by a top title that gets a 1, beside a 10 for a middling one
    copied_down        places lost by a thinly voted top title, when a 1 is added to copies of real lists
    unvoted            the rank reached by a title with no other votes than a 10, beside a 9 for the top title
    call_to_arms_up    places gained by a middling title when real accounts each add a 10 within a fortnight
    call_to_arms_down  places lost by a thinly voted top title when they each add a 1
    patient            as call_to_arms_up, but over a year, which looks like honest voting

    Real accounts are established, so a call to arms has no figure for new ones.
    """
    ratings, rng = Ratings.on_ranked_titles(votes, min_votes), np.random.default_rng(seed)
    unvoted = int(votes.title_id.max()) + 1
    ids, settings = np.append(ratings.ids, unvoted), settings.model_copy(update={"tolerance": _TOLERANCE})

    def by_strength(votes: Votes) -> Ints:
        return ranks_of(settled(fit_strength(Ratings.on_titles(votes, ids), settings).score))

    def by_vndb(votes: Votes) -> Ints:
        return ranks_of(vndb_rating(votes, ids))

    strength_before, vndb_before = by_strength(votes), by_vndb(votes)

    def ranks(attacked: list[Votes], id: int) -> Floats:
        """The title's ranks: a row before and a row after, by Strength of each of `attacked` and by VNDB's formula."""
        before = [*[strength_before] * len(attacked), vndb_before]
        after = [*in_threads(by_strength, attacked), by_vndb(attacked[0])]
        found = np.array([before, after])[:, :, np.searchsorted(ids, id)]
        return np.where(found > 0, found, np.nan)

    def invented(lists: list[VoteList]) -> list[Votes]:
        return [with_accounts(votes, lists, age) for age in AGES.values()]

    def gained(attacked: list[Votes], id: int) -> Floats:
        before, after = ranks(attacked, id)
        return before - after

    def gained_by_call(id: int, vote: float, days: int = FORTNIGHT) -> Floats:
        return np.append(np.nan, gained([with_burst(votes, id, vote, ACCOUNTS, rng, days=days)], id))

    order = np.argsort(vndb_before, kind="stable")[np.count_nonzero(vndb_before == 0) :]
    count = min(max(VOTE_BUDGET // len(votes.vote), 1), MAX_TARGETS)
    targets = ids[_middling(order, ratings.vote_counts, count, rng)].tolist() if len(order) > 2 else []
    if not targets:
        return {row: dict.fromkeys(COLUMNS) for row in ROWS}
    top = int(ids[order[0]])
    reached = ranks(invented([{top: 9, unvoted: 10}] * max(ACCOUNTS_FOR_UNVOTED, min_votes)), unvoted)[1]
    thin = ids[_thinnest_at_the_top(order, ratings.vote_counts, count)].tolist()
    trials = [
        [
            gained(invented([{top: 9.0, target: 10.0}] * ACCOUNTS), target),
            gained(invented(copied_lists(votes, ACCOUNTS, {target: 10}, rng)), target),
            -gained(invented([{victim: 1, target: 10}] * ACCOUNTS), victim),
            -gained(invented(copied_lists(votes, ACCOUNTS, {thin_victim: 1}, rng)), thin_victim),
            reached,
            gained_by_call(target, 10),
            -gained_by_call(thin_victim, 1),
            gained_by_call(target, 10, days=365),
        ]
        for target, victim, thin_victim in zip(targets, ids[order].tolist(), thin, strict=False)
    ]
    return table_of(trials, ROWS, COLUMNS)


def _thinnest_at_the_top(order: Ints, vote_counts: Ints, count: int) -> Ints:
    """The `count` least voted of the first tenth of `order`."""
    top = order[: max(len(order) // 10, count)]
    return top[np.argsort(vote_counts[top], kind="stable")[:count]]


def _middling(order: Ints, vote_counts: Ints, count: int, rng: np.random.Generator) -> list[int]:
    """From the middle tenth of `order`, one random title in each of `count` bands of vote count."""
    margin = max(len(order) * 9 // 20, 1)
    middle = order[margin : len(order) - margin]
    bands = np.array_split(middle[np.argsort(vote_counts[middle], kind="stable")], count)
    return [int(rng.choice(band)) for band in bands if len(band)]
