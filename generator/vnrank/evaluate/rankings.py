"""Judges every ranking on voters it has not seen: the voters are halved, and each half is ranked on its own."""

import math

import numpy as np

from vnrank.evaluate.ranking_baselines import ROWS, rank_by_every_method
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.table import Table, table_of
from vnrank.ranking.order import unit_ranks
from vnrank.settings.ranking import RankingSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

COLUMNS = ("accuracy", "reliability", "top_overlap", "thin_in_top", "popularity")
# The voters are halved again until about this many have been judged, so a large dump needs only one split.
ENOUGH_VOTERS = 60_000
MAX_SPLITS = 3
TOP = 100
THIN = 100  # A title with fewer votes, both halves together, is thinly voted.
_VOTERS_PER_TASK = 1000


def evaluate_rankings(votes: Votes, min_votes: int, settings: RankingSettings, seed: int) -> Table:
    """Each measure of each method: the mean over both halves of a few random splits."""
    counts = np.bincount(votes.title_id)
    results = []
    for split in range(min(math.ceil(ENOUGH_VOTERS / len(votes.trust)), MAX_SPLITS)):
        halves = split_voters(votes, 0.5, seed + split)
        ranks = [rank_half(half, len(counts), min_votes, settings) for half in halves]
        for own, other in ((0, 1), (1, 0)):
            rows = zip(accuracy(ranks[own], halves[other]), ranks[own], ranks[other], strict=True)
            results.append([(right, *_measures(mine, theirs, counts)) for right, mine, theirs in rows])
    return table_of(np.array(results), ROWS, COLUMNS)


def rank_half(half: Votes, n_ids: int, min_votes: int, settings: RankingSettings) -> Ints:
    """Ranks by method and title id. The half even chooses its own titles: those with half of `min_votes`."""
    ranks = np.zeros((len(ROWS), n_ids), np.int32)
    ids = np.flatnonzero(np.bincount(half.title_id) >= math.ceil(min_votes / 2))
    if len(ids):
        ranks[:, ids] = rank_by_every_method(half, ids, settings)
    return ranks


def accuracy(ranks: Ints, held_out: Votes) -> Floats:
    """For each row of ranks by title id, the share of the held-out untied preferences that it gets right.

    A voter's pairs weigh 1 / (their votes − 1). All rows face the same pairs; a tied or missing rank earns half.
    """
    ids = np.flatnonzero(ranks.any(axis=0))
    ratings = Ratings.on_titles(held_out, ids)
    by_title = np.ascontiguousarray(np.where(ranks[:, ids] > 0, ranks[:, ids], np.nan).T, np.float32)
    net, untied = np.zeros((ratings.n_voters, len(ranks)), np.int32), np.zeros(ratings.n_voters, np.int64)

    def judge(start: int) -> None:
        stop = min(start + _VOTERS_PER_TASK, ratings.n_voters)
        _judge_pairs(start, stop, ratings.starts, ratings.title, ratings.vote, by_title, net, untied)

    in_threads(judge, range(0, ratings.n_voters, _VOTERS_PER_TASK))
    weight = 1 / np.maximum(ratings.list_lengths - 1, 1)
    shares = 0.5 + 0.5 * np.sum(weight[:, None] * net, axis=0) / (np.sum(weight * untied) or np.nan)
    return np.where(ranks.any(axis=1), shares, np.nan)


@kernel
def _judge_pairs(
    start: int, stop: int, starts: Ints, title: Ints, vote: Floats, ranks: Floats, net: Ints, untied: Ints
) -> None:
    """Counts each voter's untied pairs, and for each method those it gets right less those it gets wrong."""
    for u in range(start, stop):
        for a in range(starts[u], starts[u + 1]):
            for b in range(starts[u], starts[u + 1]):
                if vote[a] > vote[b]:
                    untied[u] += 1
                    winner, loser = title[a], title[b]
                    for method in range(ranks.shape[1]):
                        gap = ranks[loser, method] - ranks[winner, method]
                        net[u, method] += int(gap > 0) - int(gap < 0)


def reliability(ranks: Ints, other_ranks: Ints, counts: Ints) -> float:
    """The correlation of two halves' ranks of the same titles, with log vote count partialled out."""
    if len(ranks) < 4:  # A mean and a slope leave three titles no freedom.
        return math.nan
    a, b, popularity = unit_ranks(ranks), unit_ranks(other_ranks), np.log(counts / counts[0])
    popularity -= popularity.mean()
    popularity /= np.sqrt(np.sum(popularity**2)) or 1
    a, b = (side - np.sum(side * popularity) * popularity for side in (a, b))
    spread = np.sqrt(np.sum(a**2) * np.sum(b**2))
    return float(np.sum(a * b) / spread) if spread > 1e-9 else math.nan


def _measures(ranks: Ints, other_ranks: Ints, counts: Ints) -> tuple[float, float, float, float]:
    """All of `COLUMNS` but accuracy, from one method's ranks by title id in the two halves."""
    ranked, both = ranks > 0, (ranks > 0) & (other_ranks > 0)
    top, other_top = _top(ranks), _top(other_ranks)
    has_top = min(ranked.sum(), np.count_nonzero(other_ranks)) > TOP
    return (
        reliability(ranks[both], other_ranks[both], counts[both]),
        len(np.intersect1d(top, other_top)) if has_top else math.nan,
        int(np.count_nonzero(counts[top] < THIN)) if has_top else math.nan,
        -np.sum(unit_ranks(ranks[ranked]) * unit_ranks(counts[ranked])) if ranked.any() else math.nan,
    )


def _top(ranks: Ints) -> Ints:
    ranked = np.flatnonzero(ranks)
    return ranked[np.argsort(ranks[ranked], kind="stable")[:TOP]]
