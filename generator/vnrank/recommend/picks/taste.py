"""The vote that a reader would give each title. static/js/reader/taste.js is the same rule: change both together.

vote = mean + the title's bias + the reader's bias + the reader's factors · the title's factors + noise
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vnrank.support.arrays import Floats, Ints

UNITS = 64  # Titles are stored in whole 64ths of a vote.
# A reader's noise starts as the usual one, with the weight of this many votes.
NOISE_PRIOR_VOTES = 8
# And their mean vote starts as everyone's.
MEAN_PRIOR_VOTES = 2
# This many errors each way hold four votes in five. A reader's noise is estimated, so the curve is Student's.
RANGE_ERRORS = 1.2


@dataclass(frozen=True)
class Taste:
    """All that a reader's browser is given. It says nothing about any voter."""

    mean: float
    noise: float  # the usual variance of a vote around its prediction
    bias_precision: float  # of the prior on a reader's bias; that on each of their factors is 1
    titles: Ints  # [n_titles, (bias, factors...)], in UNITS
    doubt: Ints  # the standard deviation that a title's own uncertainty adds, in UNITS

    @cached_property
    def features(self) -> Floats:
        """What a reader's (bias, factors...) multiply."""
        return np.column_stack([np.ones(len(self.titles)), self.titles[:, 1:] / UNITS])

    def of_titles(self, titles: Ints) -> "Taste":
        return replace(self, titles=self.titles[titles], doubt=self.doubt[titles])


class Prediction(NamedTuple):
    """One value a title."""

    vote: Floats  # not yet kept within 1 to 10, so that it can still order the best
    error: Floats  # the standard deviation of the real vote around it
    chance: Floats  # of a vote above the reader's mean


def predict_votes(taste: Taste, titles: Ints, votes: Floats) -> Prediction:
    """For a reader who gave these `votes`: a Bayesian regression, solved again once their own noise is known."""
    usual = taste.mean + taste.titles[:, 0] / UNITS
    x, y = taste.features[titles], votes - usual[titles]
    gram, prior = x.T @ x, np.diag([taste.bias_precision, *[1.0] * (x.shape[1] - 1)])
    noise = taste.noise
    for _ in range(2):
        covariance = np.linalg.inv(gram / noise + prior)
        reader = covariance @ (x.T @ y) / noise
        squares = np.sum((y - x @ reader) ** 2) + np.sum(gram * covariance)
        noise = (squares + NOISE_PRIOR_VOTES * taste.noise) / (len(votes) + NOISE_PRIOR_VOTES)

    vote = usual + taste.features @ reader
    about_reader = np.einsum("ij,ij->i", taste.features @ covariance, taste.features)
    error = np.sqrt(noise + about_reader + (taste.doubt / UNITS) ** 2)
    own_mean = (votes.sum() + MEAN_PRIOR_VOTES * taste.mean) / (len(votes) + MEAN_PRIOR_VOTES)
    # The logistic curve with a slope of 1.7 is within 0.01 of the normal one, which browsers lack.
    return Prediction(vote, error, 1 / (1 + np.exp(-1.7 * (vote - own_mean) / error)))
