"""Plain statistics of each title's votes."""

from dataclasses import dataclass

import numpy as np

from vnrank.model.ratings import Ratings
from vnrank.support.arrays import Floats, Ints

# Imaginary votes of the usual spread, so that a handful of odd votes does not make a title divisive.
SPREAD_PRIOR_VOTES = 30


@dataclass(frozen=True)
class VoteSummary:
    histogram: Ints  # [n_titles, 10]: votes rounded half up to 1 ... 10
    mean: Floats  # on the scale of 1 to 10
    spread: Floats  # the standard deviation
    divisiveness: Floats  # the spread, shrunk towards that of all titles


def summarise_votes(ratings: Ratings) -> VoteSummary:
    counts, title, vote = ratings.vote_counts, ratings.title, ratings.vote / 10
    bins = np.bincount(title * 10 + (ratings.vote + 5) // 10 - 1, minlength=ratings.n_titles * 10)
    mean = np.bincount(title, vote) / counts
    squares = np.bincount(title, (vote - mean[title]) ** 2)
    usual = squares.sum() / counts.sum()
    return VoteSummary(
        histogram=bins.reshape(-1, 10),
        mean=mean,
        spread=np.sqrt(squares / counts),
        divisiveness=np.sqrt((squares + SPREAD_PRIOR_VOTES * usual) / (counts + SPREAD_PRIOR_VOTES)),
    )
