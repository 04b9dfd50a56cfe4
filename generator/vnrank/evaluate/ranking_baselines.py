"""What the rankings are compared with: VNDB's own formula, and the default blend of the site SciRanking."""

import numpy as np

from vnrank.ranking.bradley_terry import Prior, fit_bradley_terry, won_shares
from vnrank.ranking.order import borda, ranks_of, settled
from vnrank.ranking.registry import METHODS, Evidence, score_titles
from vnrank.settings.ranking import RankingSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

ROWS = (*METHODS, "sciranking_blend")

_BLENDED = (
    "massey_percentile",
    "massey_geopercentile",
    "colley_preference",
    "colley_percentile",
    "colley_geopercentile",
    "difference_percentile",
    "difference_geopercentile",
)
_PLAIN_PRIOR = 1.0  # Slight beside weights of 1 a pair, but it keeps an unbeaten title finite.
_PLAIN_TOLERANCE = 1e-3  # Only the order is used.


def rank_by_every_method(votes: Votes, ids: Ints, settings: RankingSettings) -> Ints:
    """The ranks of the titles `ids`, from `votes` alone: one row for each of `ROWS`, and 0 where unranked."""
    evidence = Evidence(Ratings.on_titles(votes, ids), vndb_rating(votes, ids), settings)
    return np.array([ranks_of(scores) for scores in (*score_titles(evidence).values(), sciranking_blend(evidence))])


def vndb_rating(votes: Votes, ids: Ints) -> Floats:
    """VNDB's rating of the titles `ids` on the 1-10 scale, unrounded; NaN under five votes. The numbers are VNDB's."""
    counts = np.bincount(votes.title_id, minlength=ids.max() + 1)
    sums = np.bincount(votes.title_id, votes.vote, len(counts))
    average = np.mean(sums[counts > 0] / counts[counts > 0])
    prior = 7 * np.maximum(0, 1 - counts / 100)
    uncapped = (prior * average + sums) / (prior + counts)
    rating = np.where(counts >= 5, uncapped, np.nan)
    for least, below, place in ((5, 50, 102), (50, 100, 52)):
        better_known = np.sort(uncapped[counts >= below])
        if len(better_known) >= place:
            capped = (counts >= least) & (counts < below)
            rating[capped] = np.minimum(rating[capped], better_known[-place])
    return settled(rating[ids])


def sciranking_blend(evidence: Evidence) -> Floats:
    """The Borda count of seven scientific rankings and of Bradley-Terry, which also stands in for Elo."""
    ratings = evidence.ratings.undefended()
    every_pair_weighs_one = ratings.list_lengths - 1.0
    fit = fit_bradley_terry(
        ratings,
        won_shares(ratings),
        every_pair_weighs_one,
        Prior(np.zeros(ratings.n_titles), _PLAIN_PRIOR),
        np.zeros(ratings.n_titles),
        evidence.settings.strength.model_copy(update={"tolerance": _PLAIN_TOLERANCE}),
    )
    parts = [evidence.scientific_ranks[key] for key in _BLENDED]
    plain = ranks_of(settled(np.where(parts[0] > 0, fit.strength, np.nan)))
    return borda([*parts, plain, plain])
