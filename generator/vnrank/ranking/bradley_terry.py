"""A Bradley-Terry fit to voters' lists: P(a is preferred to b) = 1 / (1 + exp(s_b − s_a)), a tie counting half.

Each pair in a list of L titles weighs 1 / (L − 1), times the burst weights of its two votes. The likelihood's gradient
is then a sum over votes: the share of the rest of its list that a vote beats, less the share that the model expects. So
no table of pairs is ever stored.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from vnrank.ranking.expectations import Series, expectations, series_at
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Floats
from vnrank.support.errors import VnrankError
from vnrank.votes.ratings import Ratings, beaten_in_list

_STEP_ACCURACY = 0.01  # A step need not be exact: the next one mends it.
_COARSEST_CHANCE = 1e-6
# The quick Hessian ends an ordinary fit in a few steps. Where voters are nearly unanimous, it would take hundreds.
_QUICK_STEPS = 8


@dataclass(frozen=True)
class Prior:
    """Each strength is normal around its `mean`. The means sum to 0."""

    mean: Floats
    precision: float


@dataclass(frozen=True)
class Fit:
    """One value a title in each array."""

    strength: Floats
    prior: Prior
    information: Floats  # the curvature of the log-likelihood
    scatter: Floats  # Σ over voters of their term of the gradient, squared: the gradient's variance

    @property
    def evidence(self) -> Floats:
        """Information times the strength that the votes alone point to."""
        return self.information * self.strength + self.prior.precision * (self.strength - self.prior.mean)

    def under(self, prior: Prior) -> Floats:
        """The strengths under another prior, to first order."""
        strength = (self.evidence + prior.precision * prior.mean) / (self.information + prior.precision)
        return strength - strength.mean()


class _Hessian(NamedTuple):
    """Of the negative log-likelihood: its product with d is diagonal · d − coupled(d)."""

    diagonal: Floats
    coupled: Callable[[Floats], Floats]


def beaten_shares(ratings: Ratings, values: Floats) -> Floats:
    """For each vote, the share of the rest of its list with lower `values`, ties counting half; 0 in a list of one."""
    return beaten_in_list(ratings.starts, values) / ratings.others


def won_shares(ratings: Ratings) -> Floats:
    """`beaten_shares` of the votes, where beating a vote counts by that vote's burst weight."""
    beaten = ratings.beaten.copy()
    for entry in np.flatnonzero(ratings.burst_weight < 1).tolist():
        own = slice(*ratings.starts[ratings.voter[entry] :][:2])
        result = (1 + np.sign(ratings.vote[own] - ratings.vote[entry])) / 2
        result[entry - own.start] = 0
        beaten[own] -= (1 - ratings.burst_weight[entry]) * result
    return beaten / ratings.others


def fit_bradley_terry(
    ratings: Ratings, shares: Floats, voter_weights: Floats, prior: Prior, start: Floats, settings: StrengthSettings
) -> Fit:
    """Maximises the weighted log-likelihood − precision · Σ(s − mean)² / 2 by Newton steps from `start`.

    `shares` are the `won_shares` of `ratings`.
    """
    weight, strength = voter_weights[ratings.voter] * ratings.burst_weight, start
    for steps in range(settings.max_iterations):
        series = series_at(strength, min(settings.tolerance / 1000, _COARSEST_CHANCE))
        expected, slope = expectations(ratings, series, ratings.burst_weight)
        # In place, since fresh arrays of this size cost as much as the arithmetic.
        residual, curvature = np.subtract(shares, expected, out=expected), np.maximum(slope, 0, out=slope)
        residual *= weight
        curvature *= weight
        gradient = ratings.sum_by_title(residual) - prior.precision * (strength - prior.mean)
        hessian = (
            _quick_hessian(ratings, curvature) if steps < _QUICK_STEPS else _exact_hessian(ratings, series, weight)
        )
        step = _newton_step(hessian, prior.precision, gradient)
        longest = np.abs(step).max()
        strength = strength + step / max(longest, 1)  # The curvature holds for about one unit of log-odds.
        if longest < settings.tolerance:
            return Fit(strength, prior, ratings.sum_by_title(curvature), ratings.sum_by_title(residual**2))
    raise VnrankError(
        f"Strength did not converge in {settings.max_iterations} steps. "
        "Raise max_iterations or tolerance under [ranking.strength] in the settings."
    )


def _newton_step(hessian: _Hessian, precision: float, gradient: Floats) -> Floats:
    shape, diagonal = (len(gradient),) * 2, hessian.diagonal + precision
    operator = LinearOperator(shape, lambda d: diagonal * d - hessian.coupled(d), dtype=float)
    step, _ = cg(operator, gradient, rtol=_STEP_ACCURACY, M=LinearOperator(shape, lambda d: d / diagonal, dtype=float))
    return step - step.mean()  # Gradients sum to 0, so the answer has mean 0.


def _quick_hessian(ratings: Ratings, curvature: Floats) -> _Hessian:
    """As sparse as the votes. It sets the speed of the fit, and not its answer.

    Within a list, the curvature of the pair (a, b) is taken as c_a · c_b / Σc · L / (L − 1), from that of each vote.
    This is exact for two titles and for equal strengths.
    """
    lengths, lists = ratings.list_lengths, ratings.matrix(curvature)
    columns, totals = lists.T, lists @ np.ones(ratings.n_titles)
    factor = lengths / np.maximum(lengths - 1, 1)
    coupling = factor / np.where(totals > 0, totals, 1)
    return _Hessian(columns @ factor, lambda d: columns @ (coupling * (lists @ d)))


def _exact_hessian(ratings: Ratings, series: Series, weight: Floats) -> _Hessian:
    def coupled(d: Floats) -> Floats:
        return ratings.sum_by_title(weight * expectations(ratings, series, ratings.burst_weight * d[ratings.title])[1])

    return _Hessian(coupled(np.ones(ratings.n_titles)), coupled)
