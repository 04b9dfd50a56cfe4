"""How far a group of accounts can move a title in Strength, and under VNDB's formula."""

import math

import numpy as np

from vnrank.evaluate.brigades import AGES, VoteList, copied_lists, with_accounts
from vnrank.evaluate.ranking_baselines import vndb_rating
from vnrank.evaluate.table import Table, table_of
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.strength import fit_strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Ints
from vnrank.support.parallel import in_threads
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

ROWS = ("pair", "copied", "downvote", "unvoted")
COLUMNS = (*AGES, "vndb_formula")
ACCOUNTS = 50
ACCOUNTS_FOR_UNVOTED = 30
# Each attack is tried on up to MAX_TARGETS titles, and on fewer where that would mean fitting more votes than this.
MAX_TARGETS, VOTE_BUDGET = 5, 2_500_000
_TOLERANCE = 1e-3  # Only the order is used.


def evaluate_rank_attacks(votes: Votes, min_votes: int, settings: StrengthSettings, seed: int) -> Table:
    """The mean over a few targets, each attacked on its own. "Middling" and "top" are by VNDB's formula.

    pair      places gained by a middling title that gets a 10, beside a 9 for the top title
    copied    the same, when the 10 is added to copies of real lists
    downvote  places lost by a top title that gets a 1, beside a 10 for a middling one
    unvoted   the rank reached by a title with no other votes than a 10, beside a 9 for the top title
    """
    ratings, rng = Ratings.on_ranked_titles(votes, min_votes), np.random.default_rng(seed)
    unvoted = int(votes.title_id.max()) + 1
    ids, settings = np.append(ratings.ids, unvoted), settings.model_copy(update={"tolerance": _TOLERANCE})

    def by_strength(votes: Votes) -> Ints:
        return ranks_of(settled(fit_strength(Ratings.on_titles(votes, ids), settings).score))

    def by_vndb(votes: Votes) -> Ints:
        return ranks_of(vndb_rating(votes, ids))

    strength_before, vndb_before = by_strength(votes), by_vndb(votes)

    def ranks(lists: list[VoteList], id: int) -> list[tuple[float, float]]:
        """The title's ranks (before, after), for each of COLUMNS."""
        attacked, title = [with_accounts(votes, lists, age) for age in AGES.values()], np.searchsorted(ids, id)
        pairs = [(strength_before, after) for after in in_threads(by_strength, attacked)]
        pairs.append((vndb_before, by_vndb(attacked[0])))
        return [(before[title] or math.nan, after[title] or math.nan) for before, after in pairs]

    order = np.argsort(vndb_before, kind="stable")[np.count_nonzero(vndb_before == 0) :]
    count = min(max(VOTE_BUDGET // len(votes.vote), 1), MAX_TARGETS)
    targets = ids[_middling(order, ratings.vote_counts, count, rng)].tolist() if len(order) > 2 else []
    if not targets:
        return {row: dict.fromkeys(COLUMNS) for row in ROWS}
    top = int(ids[order[0]])
    reached = [after for _, after in ranks([{top: 9, unvoted: 10}] * max(ACCOUNTS_FOR_UNVOTED, min_votes), unvoted)]
    trials = []
    for target, victim in zip(targets, ids[order].tolist(), strict=False):
        pushes = [{top: 9.0, target: 10.0}] * ACCOUNTS, copied_lists(votes, ACCOUNTS, {target: 10}, rng)
        gains = [[before - after for before, after in ranks(lists, target)] for lists in pushes]
        losses = [after - before for before, after in ranks([{victim: 1, target: 10}] * ACCOUNTS, victim)]
        trials.append([*gains, losses, reached])
    return table_of(trials, ROWS, COLUMNS)


def _middling(order: Ints, vote_counts: Ints, count: int, rng: np.random.Generator) -> list[int]:
    """From the middle tenth of `order`, one random title in each of `count` bands of vote count."""
    margin = max(len(order) * 9 // 20, 1)
    middle = order[margin : len(order) - margin]
    bands = np.array_split(middle[np.argsort(vote_counts[middle], kind="stable")], count)
    return [int(rng.choice(band)) for band in bands if len(band)]
