"""What to expect of a title's strength before its own votes are heard, learned from all the titles."""

import numpy as np

from vnrank.ranking.bradley_terry import Fit, Prior
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Floats
from vnrank.votes.ratings import Ratings

# Imaginary voters who keep ordinary company, so that a few accounts cannot choose a title's company for it.
ORDINARY_VOTERS = 10
_CANDIDATES = 100
# With only a handful of titles, the regression would explain their strengths by chance. This holds its slopes near 0.
_SLOPE_PRECISION = 20


def informed_prior(ratings: Ratings, fit: Fit, settings: StrengthSettings) -> Prior:
    """Empirical Bayes on the quadratic approximation around `fit`, with the voter as the independent unit.

    The mean is a regression on `_signs`. With information H, the strength that a title's votes alone point to has the
    variance φ / H around the truth, φ being the dispersion. Truths of variance φ / λ around the regression call for the
    precision λ, and the likeliest λ is chosen.
    """
    heard = fit.information > 0
    if not heard.any():
        return fit.prior
    signs, phi = _signs(ratings, fit.strength), dispersion(fit)
    x, information = signs[heard], fit.information[heard]
    y = fit.evidence[heard] / information
    ridge = np.diag([0, _SLOPE_PRECISION, _SLOPE_PRECISION])

    def regression(precision: float) -> tuple[float, float, Floats]:
        variance = phi * (1 / information + 1 / precision)
        slopes = np.linalg.solve(x.T @ (x / variance[:, None]) + ridge, x.T @ (y / variance))
        return np.sum(np.log(variance) + (y - x @ slopes) ** 2 / variance), precision, slopes

    candidates = np.geomspace(settings.min_prior, settings.max_prior, _CANDIDATES)
    _, precision, slopes = min(map(regression, candidates), key=lambda candidate: candidate[0])
    mean = signs @ slopes
    return Prior(mean - mean.mean(), settings.caution * float(precision))


def dispersion(fit: Fit) -> float:
    """Pairs within a list are not independent, so the gradient's variance is not H but about this times H."""
    # One imagined even pair keeps it positive where the votes fit perfectly.
    return (fit.scatter.sum() + 0.25) / (fit.information.sum() + 0.25)


def _signs(ratings: Ratings, strength: Floats) -> Floats:
    """Columns: 1, the log of a title's weighted votes, its company: the mean strength of its voters' other titles."""
    own, weight = strength[ratings.title], ratings.weight[ratings.voter]
    others = (ratings.sum_by_voter(own)[ratings.voter] - own) / np.maximum(ratings.list_lengths - 1, 1)[ratings.voter]
    ordinary = np.average(others, weights=weight)
    company = ratings.sum_by_title(weight * (others - ordinary)) / (ratings.weighted_counts + ORDINARY_VOTERS)
    columns = np.column_stack([np.log1p(ratings.weighted_counts), company])
    # A regression says nothing beyond the bulk of the titles that it was fitted to.
    columns = np.clip(columns, *np.quantile(columns, [0.01, 0.99], axis=0))
    columns -= columns.mean(axis=0)
    return np.column_stack([np.ones(ratings.n_titles), columns / np.maximum(columns.std(axis=0), 1e-6)])
