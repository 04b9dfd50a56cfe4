"""Plain statistics of each title's votes."""

from dataclasses import dataclass

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.votes.counted import Votes
from vnrank.votes.doubts import Bursts, Doubts, find_doubts, largest_bursts
from vnrank.votes.ratings import Ratings

# Imaginary votes of the usual spread, so that a handful of odd votes does not make a title divisive.
SPREAD_PRIOR_VOTES = 30


@dataclass(frozen=True)
class VoteSummary:
    """One value for each ranked title."""

    count: Ints
    histogram: Ints  # [n_titles, 10]: votes rounded half up to 1 ... 10
    mean: Floats
    spread: Floats  # the standard deviation, shrunk towards that of all titles
    generosity: Floats  # how far above everyone else its voters rate their other titles, in points; negative if strict
    doubts: Doubts
    burst: Bursts


@dataclass(frozen=True)
class Tallies:
    """One value for each of some titles, ranked or not."""

    count: Ints
    mean: Floats  # 0 without a vote


def summarise_votes(ratings: Ratings) -> VoteSummary:
    counts, title, vote = ratings.vote_counts, ratings.title, ratings.vote
    bins = np.bincount(title * 10 + (vote + 0.5).astype(np.int32) - 1, minlength=ratings.n_titles * 10)
    mean = ratings.sum_by_title(vote) / counts
    squares = ratings.sum_by_title((vote - mean[title]) ** 2)
    usual = squares.sum() / counts.sum()
    spread = np.sqrt((squares + SPREAD_PRIOR_VOTES * usual) / (counts + SPREAD_PRIOR_VOTES))
    return VoteSummary(
        counts,
        bins.reshape(-1, 10),
        mean,
        spread,
        _generosity(ratings, mean),
        find_doubts(ratings),
        largest_bursts(ratings),
    )


def _generosity(ratings: Ratings, mean: Floats) -> Floats:
    """For each title, the mean over its voters of how far their other votes lie above those titles' `mean`.

    So voters who read only good titles do not pass for generous. It is 0 if none of them has another vote.
    """
    excess = ratings.vote - mean[ratings.title]
    elsewhere = (ratings.sum_by_voter(excess)[ratings.voter] - excess) / ratings.others
    weight = ratings.vote_weight
    return ratings.sum_by_title(weight * elsewhere) / np.maximum(ratings.weighted_counts, 1)


def tally_votes(votes: Votes, ids: Ints) -> Tallies:
    counts, sums = (np.bincount(votes.title_id, values, ids.max() + 1)[ids] for values in (None, votes.vote))
    return Tallies(counts, sums / np.maximum(counts, 1))
