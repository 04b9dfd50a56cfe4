"""Learns the model of taste, by variational EM with a Gaussian prior on each side.

Titles and voters take turns. In a turn, each row of one side is a small Bayesian regression of its votes on the other
side's rows, whose own uncertainty is carried along. A row is (bias, factors...).
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from vnrank.recommend.picks.taste import NOISE_PRIOR_VOTES, UNITS, Taste, solve_row
from vnrank.support.arrays import Floats
from vnrank.support.parallel import both, kernel
from vnrank.votes.ratings import Ratings

FACTORS = 8  # Twice as many take under half a percent off the error, and double a reader's download.
ROUNDS = 6
_START_ROUNDS = 5
_LEAST_VARIANCE = 0.01  # Keeps every precision finite where all votes are equal.


@dataclass(frozen=True)
class _Side:
    mean: Floats  # [rows, 1 + factors]
    covariance: Floats

    @property
    def second_moments(self) -> Floats:
        return self.mean**2 + self.covariance.diagonal(axis1=1, axis2=2)


def fit_taste(ratings: Ratings, factors: int = FACTORS) -> Taste:
    """With no factors, this is the model of title and reader biases."""
    weight = ratings.vote_weight
    mean = float(weight @ ratings.vote / weight.sum()) if weight.any() else 7.0
    deviation = ratings.vote - mean
    usual_noise = max(float(weight @ deviation**2 / (weight.sum() or 1)), _LEAST_VARIANCE)
    if not weight.any() or not np.ptp(ratings.vote):  # There is nothing to learn.
        rows = np.zeros((ratings.n_titles, 1 + factors), np.int32)
        return Taste(mean, usual_noise, 5 / usual_noise, rows, rows[:, 0])
    noise, reader_precision = np.full(ratings.n_voters, usual_noise), np.array([5 / usual_noise, *[1.0] * factors])
    titles = _Side(_first_titles(ratings, deviation, factors), np.zeros((ratings.n_titles, 1 + factors, 1 + factors)))

    for _ in range(ROUNDS):
        ones, votes = ratings.matrix(np.ones(len(deviation))), ratings.matrix(deviation)
        readers, errors = _regress(ones, votes, titles, 1 / noise, reader_precision)
        errors += ratings.sum_by_voter(deviation**2)
        usual_noise = max(float(errors @ ratings.weight / weight.sum()), _LEAST_VARIANCE)
        noise = (errors + NOISE_PRIOR_VOTES * usual_noise) / (ratings.list_lengths + NOISE_PRIOR_VOTES)
        reader_precision[0] = 1 / np.average(readers.second_moments[:, 0], weights=ratings.weight)

        say = weight / noise[ratings.voter]
        title_precision = 1 / np.maximum(titles.second_moments.mean(axis=0), _LEAST_VARIANCE / 10)
        says, votes = ratings.matrix(say).T, ratings.matrix(say * deviation).T
        titles, _ = _regress(says, votes, readers, np.ones(ratings.n_titles), title_precision)

    doubt = np.sqrt(titles.covariance.trace(axis1=1, axis2=2))
    rows, doubt = (np.rint(values * UNITS).astype(np.int32) for values in (titles.mean, doubt))
    return Taste(mean, usual_noise, float(reader_precision[0]), rows, doubt)


def _first_titles(ratings: Ratings, deviation: Floats, factors: int) -> Floats:
    """Damped means, and the leading singular vectors of what they leave. EM is slow to find these from noise."""
    weight = ratings.vote_weight
    bias = ratings.sum_by_title(weight * deviation) / (ratings.weighted_counts + 5)
    left = deviation - bias[ratings.title]
    left -= (ratings.sum_by_voter(left) / (ratings.list_lengths + 2))[ratings.voter]
    damped = 1 / np.sqrt(ratings.weighted_counts + 20)
    matrix = ratings.matrix(left * weight / np.sqrt(ratings.list_lengths)[ratings.voter] * damped[ratings.title])
    basis = np.random.default_rng(0).normal(size=(ratings.n_titles, min(factors, ratings.n_titles)))
    for _ in range(_START_ROUNDS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    basis *= damped[:, None]
    start = 0.2 * basis / np.sqrt(np.mean(basis**2, axis=0))
    return np.column_stack([bias, start, np.zeros((ratings.n_titles, factors - start.shape[1]))])


def _regress(
    weights: sparse.sparray, votes: sparse.sparray, other: _Side, scale: Floats, precision: Floats
) -> tuple[_Side, Floats]:
    """One side given the `other`; and each row's expected squared error, less the squares of its votes.

    A vote is the other row's bias plus (own bias, own factors) · (1, its factors). `votes` are already weighted, and
    `scale` multiplies all the weights of a row.
    """
    size = len(precision)
    upper = np.triu_indices(size)
    # The other side's second moments hold all that is needed: its first row is the bias times everything.
    moments = other.mean[:, upper[0]] * other.mean[:, upper[1]] + other.covariance[:, upper[0], upper[1]]
    known = np.column_stack([np.ones(len(moments)), other.mean])
    summed, voted = both(lambda: weights @ moments, lambda: (weights @ known, votes @ known))
    own = _Side(np.empty((len(scale), size)), np.empty((len(scale), size, size)))
    errors = np.empty(len(scale))
    _solve_rows((summed, *voted), scale, precision, own.mean, own.covariance, errors)
    return own, errors


@kernel
def _solve_rows(
    sums: tuple[Floats, Floats, Floats],
    scale: Floats,
    precision: Floats,
    mean: Floats,
    covariance: Floats,
    errors: Floats,
) -> None:
    """`sums` are of the other side's upper second moments, of its (1, bias, factors), and of vote × those."""
    moments, plain, voted = sums
    size = len(precision)
    gram, target = np.empty((size, size)), np.empty(size)
    for row in range(len(scale)):
        gram[0, 0], target[0], at = plain[row, 0], voted[row, 0] - plain[row, 1], size
        for i in range(1, size):
            gram[0, i] = gram[i, 0] = plain[row, i + 1]
            target[i] = voted[row, i + 1] - moments[row, i]
            for j in range(i, size):
                gram[i, j] = gram[j, i] = moments[row, at]
                at += 1
        errors[row] = moments[row, 0] - 2 * voted[row, 1]
        errors[row] += solve_row(gram, target, scale[row], precision, mean[row], covariance[row])
