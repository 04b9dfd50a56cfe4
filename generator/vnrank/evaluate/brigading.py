"""How far a group of new accounts can push a title up each ranking."""

import numpy as np

from vnrank.evaluate.ranking_baselines import ROWS, rank_by_every_method
from vnrank.evaluate.rankings import ranking_table
from vnrank.evaluate.table import Table
from vnrank.model.ratings import Ratings
from vnrank.ranking.settings import RankingSettings
from vnrank.sources.vndb.votes import NO_DAY, Votes
from vnrank.support.arrays import Ints

COLUMNS = ("alone", "with_downvotes")
ACCOUNTS = 50
DOWNVOTED = 20
TARGETS = 5


def evaluate_brigading(votes: Votes, min_votes: int, settings: RankingSettings, seed: int) -> Table:
    """The places that a mid-ranked title gains: the mean over `TARGETS` titles, each attacked on its own.

    Every method faces the same attacks. "Mid-ranked" and "top" are by VNDB's formula, which is what a brigade sees.
    """
    ratings = Ratings.on_ranked_titles(votes, min_votes)
    ids = ratings.ids
    before = rank_by_every_method(votes, ids, settings)
    reference = before[ROWS.index("vndb")]
    order = np.flatnonzero(reference)[np.argsort(reference[reference > 0], kind="stable")]
    targets = _targets(order, ratings.vote_counts, seed)
    gains = np.full((max(len(targets), 1), len(ROWS), len(COLUMNS)), np.nan)
    for trial, target in enumerate(targets):
        top = order[order != target][: min(DOWNVOTED, len(order) // 2)]
        for attack, downvoted in enumerate((top[:0], top)):
            after = rank_by_every_method(with_brigade(votes, ids[target], ids[downvoted]), ids, settings)[:, target]
            gains[trial, :, attack] = np.where((before[:, target] > 0) & (after > 0), before[:, target] - after, np.nan)
    return ranking_table(gains, COLUMNS)


def with_brigade(votes: Votes, target: int, downvoted: Ints) -> Votes:
    """`votes` and `ACCOUNTS` new voters, who each give the title `target` a 10 and the titles `downvoted` a 1."""
    titles = np.sort(np.append(downvoted, target))
    return Votes(
        voter=np.append(votes.voter, np.repeat(votes.voter.max() + 1 + np.arange(ACCOUNTS), len(titles))).astype("i4"),
        title=np.append(votes.title, np.tile(titles, ACCOUNTS)).astype("i4"),
        vote=np.append(votes.vote, np.tile(np.where(titles == target, 100, 10), ACCOUNTS)).astype("i2"),
        day=np.append(votes.day, np.full(ACCOUNTS * len(titles), NO_DAY)).astype("i4"),
    )


def _targets(order: Ints, vote_counts: Ints, seed: int) -> list[int]:
    """From the middle tenth of `order`, one random title in each of `TARGETS` bands of vote count."""
    margin = len(order) * 9 // 20
    middle = order[margin : len(order) - margin]
    bands = np.array_split(middle[np.argsort(vote_counts[middle], kind="stable")], TARGETS)
    rng = np.random.default_rng(seed)
    return [int(rng.choice(band)) for band in bands if len(band)]
