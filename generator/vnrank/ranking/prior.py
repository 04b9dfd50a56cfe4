"""What to expect of a title's strength before its own votes are heard, learned from all the titles."""

import numpy as np

from vnrank.ranking.bradley_terry import Fit, Prior
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Floats
from vnrank.votes.ratings import Ratings

# Imaginary voters who keep ordinary company, so that a few accounts cannot choose a title's company for it.
ORDINARY_VOTERS = 10
_CANDIDATES = 100
# With only a handful of titles, the regression would explain their strengths by chance. These hold the slopes of the
# `_signs` near 0. A title's level is made of its own votes, and so is held least.
_SLOPE_PRECISIONS = (0, 60, 60, 15)
# Thin evidence fits any precision, and the highest would let the regression overrule the votes. So the precision is
# itself taken to be log-normal around this, which is a little under what real ratings choose.
_USUAL_PRECISION = 0.7
# Imaginary voters with one ordinary vote each, and the share of the votes' spread that is one unit of a title's level.
_LEVEL_VOTERS, _LEVEL_UNIT = 3, 0.25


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
    ridge = np.diag(_SLOPE_PRECISIONS[: signs.shape[1]])

    def regression(precision: float) -> tuple[float, float, Floats]:
        variance = phi * (1 / information + 1 / precision)
        slopes = np.linalg.solve(x.T @ (x / variance[:, None]) + ridge, x.T @ (y / variance))
        misfit = np.sum(np.log(variance) + (y - x @ slopes) ** 2 / variance) + slopes @ ridge @ slopes
        return misfit + np.log(precision / _USUAL_PRECISION) ** 2, precision, slopes

    candidates = np.geomspace(settings.min_prior, settings.max_prior, _CANDIDATES)
    _, precision, slopes = min(map(regression, candidates), key=lambda candidate: candidate[0])
    mean = signs @ slopes
    return Prior(mean - mean.mean(), settings.caution * float(precision))


def dispersion(fit: Fit) -> float:
    """Pairs within a list are not independent, so the gradient's variance is not H but about this times H."""
    # One imagined even pair keeps it positive where the votes fit perfectly.
    return (fit.scatter.sum() + 0.25) / (fit.information.sum() + 0.25)


def _signs(ratings: Ratings, strength: Floats) -> Floats:
    """Columns: 1, the log of a title's weighted votes, its company, and where nobody is doubted, its `_level`.

    Its company is the mean strength of its voters' other titles.
    """
    own, weight = strength[ratings.title], ratings.vote_weight
    others = (ratings.sum_by_voter(own)[ratings.voter] - own) / ratings.others
    ordinary = np.average(others, weights=weight)
    company = ratings.sum_by_title(weight * (others - ordinary)) / (ratings.weighted_counts + ORDINARY_VOTERS)
    columns = np.column_stack([np.log1p(ratings.weighted_counts), company])
    # A regression says nothing beyond the bulk of the titles that it was fitted to.
    columns = np.clip(columns, *np.quantile(columns, [0.01, 0.99], axis=0))
    columns -= columns.mean(axis=0)
    signs = [np.ones(ratings.n_titles), columns / np.maximum(columns.std(axis=0), 1e-6)]
    return np.column_stack(signs if ratings.is_defended else [*signs, _level(ratings)])


def _level(ratings: Ratings) -> Floats:
    """How high the lists that hold each title are on the whole, a list of L counting 1 / L.

    Comparisons use L − 1 of a list's L votes, and this is the one left over. It is most of the evidence when lists are
    short. It is also what a throwaway account could set, so defended votes go without.
    """
    lists, means = ratings.matrix(np.ones(len(ratings.title))), ratings.voter_means
    share = 1 / ratings.list_lengths
    level = (share * (means - means.mean())) @ lists / (share @ lists + _LEVEL_VOTERS)
    return (level - level.mean()) / (_LEVEL_UNIT * ratings.vote.std() + 1e-6)
