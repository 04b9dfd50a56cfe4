"""The vote that a reader would give each title. static/js/reader/taste.js is the same rule: change both together.

vote = mean + the title's bias + the reader's bias + the reader's factors · the title's factors + noise
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vnrank.recommend.picks.readers import ReaderLists
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel

# The logistic curve with this slope is within 0.01 of the normal one, which browsers lack.
LOGISTIC_SLOPE = 1.7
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
    def terms(self) -> "TitleTerms":
        features = np.column_stack([np.ones(len(self.titles)), self.titles[:, 1:] / UNITS])
        return TitleTerms(self.mean + self.titles[:, 0] / UNITS, features, (self.doubt / UNITS) ** 2)


class TitleTerms(NamedTuple):
    """Each title's part in a prediction."""

    usual: Floats  # the vote of an average reader
    features: Floats  # what a reader's (bias, factors...) multiply
    variance: Floats


class ReaderTerms(NamedTuple):
    """Each reader's part in a prediction."""

    mean: Floats  # [readers, (bias, factors...)]
    covariance: Floats
    noise: Floats
    mean_vote: Floats


class Prediction(NamedTuple):
    vote: Floats  # not yet kept within 1 to 10, so that it can still order the best
    error: Floats  # the standard deviation of the real vote around it
    chance: Floats  # of a vote above the reader's mean

    @property
    def low(self) -> Floats:
        """From `low` to `high` lie four votes in five."""
        return (self.vote.clip(1, 10) - RANGE_ERRORS * self.error).clip(1, 10)

    @property
    def high(self) -> Floats:
        return (self.vote.clip(1, 10) + RANGE_ERRORS * self.error).clip(1, 10)


def predict_pairs(taste: Taste, lists: ReaderLists, reader: Ints, title: Ints) -> Prediction:
    """The vote that each `reader`, a position in `lists`, would give the `title` beside them."""
    asked, reader = np.unique(reader, return_inverse=True)
    return predictions(taste.terms, reader_terms(taste, lists.only(asked)), reader, title)


def predict_votes(taste: Taste, titles: Ints, votes: Floats) -> Prediction:
    """One value a title, for a reader who gave these `votes`."""
    every = np.arange(len(taste.titles))
    return predict_pairs(taste, ReaderLists.of([titles], [votes]), np.zeros_like(every), every)


def chance_without_votes(taste: Taste) -> Floats:
    """The chance that `predict_votes` gives for an empty list, without the wait for its kernels to compile."""
    usual, features, variance = taste.terms
    error = np.sqrt(taste.noise + variance + 1 / taste.bias_precision + (features[:, 1:] ** 2).sum(axis=1))
    return 1 / (1 + np.exp(-LOGISTIC_SLOPE * (usual - taste.mean) / error))


def reader_terms(taste: Taste, lists: ReaderLists) -> ReaderTerms:
    """A Bayesian regression on each reader's votes, solved again once their own noise is known."""
    count, size = lists.n_readers, taste.titles.shape[1]
    readers = ReaderTerms(np.empty((count, size)), np.empty((count, size, size)), np.empty(count), np.empty(count))
    prior = np.array([taste.bias_precision, *[1.0] * (size - 1)])
    _regress_readers(taste.terms, (float(taste.mean), float(taste.noise)), prior, lists, readers)
    return readers


def predictions(titles: TitleTerms, readers: ReaderTerms, reader: Ints, title: Ints) -> Prediction:
    """In the shape of `title`, to which `reader` is broadcast."""
    values = np.empty((3, title.size))
    pairs = np.stack(np.broadcast_arrays(reader, title), dtype=np.int64).reshape(2, -1)
    _predict_all(titles, readers, pairs, values)
    return Prediction(*values.reshape(3, *title.shape))


@kernel
def predict(titles: TitleTerms, readers: ReaderTerms, reader: int, title: int) -> tuple[float, float, float]:
    """The fields of a `Prediction`."""
    vote, variance = titles.usual[title], readers.noise[reader] + titles.variance[title]
    for i in range(titles.features.shape[1]):
        spread = readers.covariance[reader, i, i] * titles.features[title, i]
        for j in range(i):
            spread += 2 * readers.covariance[reader, i, j] * titles.features[title, j]
        vote += titles.features[title, i] * readers.mean[reader, i]
        variance += titles.features[title, i] * spread
    error = np.sqrt(variance)
    return vote, error, 1 / (1 + np.exp(-LOGISTIC_SLOPE * (vote - readers.mean_vote[reader]) / error))


@kernel
def _predict_all(titles: TitleTerms, readers: ReaderTerms, pairs: Ints, values: Floats) -> None:
    for at in range(pairs.shape[1]):
        values[0, at], values[1, at], values[2, at] = predict(titles, readers, pairs[0, at], pairs[1, at])


@kernel
def _regress_readers(
    titles: TitleTerms, everyone: tuple[float, float], prior: Floats, lists: ReaderLists, readers: ReaderTerms
) -> None:
    """`everyone` is the mean vote and the usual noise."""
    size, x = len(prior), titles.features
    gram, target = np.empty((size, size)), np.empty(size)
    for reader in range(len(readers.noise)):
        gram[:], target[:], squares, total = 0, 0, 0.0, 0.0
        for entry in range(lists.starts[reader], lists.starts[reader + 1]):
            title = lists.title[entry]
            surprise = lists.vote[entry] - titles.usual[title]
            squares += surprise**2
            total += lists.vote[entry]
            for i in range(size):
                target[i] += x[title, i] * surprise
                for j in range(size):
                    gram[i, j] += x[title, i] * x[title, j]
        count, noise = lists.starts[reader + 1] - lists.starts[reader], everyone[1]
        for _ in range(2):
            missed = squares + solve_row(
                gram, target, 1 / noise, prior, readers.mean[reader], readers.covariance[reader]
            )
            noise = (missed + NOISE_PRIOR_VOTES * everyone[1]) / (count + NOISE_PRIOR_VOTES)
        readers.noise[reader] = noise
        readers.mean_vote[reader] = (total + MEAN_PRIOR_VOTES * everyone[0]) / (count + MEAN_PRIOR_VOTES)


@kernel
def solve_row(gram: Floats, target: Floats, scale: float, prior: Floats, mean: Floats, covariance: Floats) -> float:
    """A Bayesian regression of y on x, from xᵀx and xᵀy, with a noise of 1 / `scale`. Fills `mean` and `covariance`.

    Returns the expected squared error, less yᵀy.
    """
    size, error = len(prior), 0.0
    for i in range(size):
        for j in range(size):
            covariance[i, j] = scale * gram[i, j]
        covariance[i, i] += prior[i]
    # Gauss-Jordan in place, which a positive definite matrix allows without pivoting. LAPACK is slow at this size.
    for k in range(size):
        pivot, covariance[k, k] = 1 / covariance[k, k], 1
        for j in range(size):
            covariance[k, j] *= pivot
        for i in range(size):
            if i != k:
                factor, covariance[i, k] = covariance[i, k], 0
                for j in range(size):
                    covariance[i, j] -= factor * covariance[k, j]
    for i in range(size):
        mean[i] = 0
        for j in range(size):
            mean[i] += scale * covariance[i, j] * target[j]
    for i in range(size):
        error -= 2 * mean[i] * target[i]
        for j in range(size):
            error += gram[i, j] * (mean[i] * mean[j] + covariance[i, j])
    return error
