"""Strength: a Bradley-Terry ranking that weighs votes and not pairs, with a prior chosen from the data.

A first fit weighs every vote the same. It gives the prior, the scale and the errors. Each later fit weighs the voters
by their agreement with the one before, and the last is published.
"""

from dataclasses import dataclass

import numpy as np

from vnrank.model.ratings import Ratings
from vnrank.ranking.bradley_terry import Fit, beaten_shares, fit_bradley_terry
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.settings import StrengthSettings
from vnrank.support.arrays import Floats

_FIRST_PRIOR = 1.0
_PRIOR_CANDIDATES = 200
_NEGLIGIBLE = 1e-6  # Keeps a ratio of two rounding errors from passing for a signal.


@dataclass(frozen=True)
class Strength:
    score: Floats  # log-odds; NaN for a title that nobody voted on beside another
    prior: float  # the precision of the prior behind `score`
    centre: Floats  # the mean of each true strength's posterior: `score` without the extra caution
    error: Floats  # its standard deviation


def fit_strength(ratings: Ratings, settings: StrengthSettings) -> Strength:
    shares = beaten_shares(ratings, ratings.vote)
    first = fit_bradley_terry(
        ratings, shares, np.ones(ratings.n_voters), _FIRST_PRIOR, np.zeros(ratings.n_titles), settings
    )
    prior, dispersion = empirical_prior(first, settings)
    final = first
    for _ in range(settings.rounds):
        weights = voter_weights(ratings, shares, final.strength, settings)
        final = fit_bradley_terry(ratings, shares, weights, settings.caution * prior, final.strength, settings)

    def on_common_scale(strength: Floats) -> Floats:
        # The weights stretch the scale and caution shrinks it. Chances are about all readers, as the first fit is.
        weighted = first.information * strength
        target = np.sum(weighted * first.under(prior))
        return strength * (abs(target) + _NEGLIGIBLE) / (np.sum(weighted * strength) + _NEGLIGIBLE)

    return Strength(
        score=np.where(first.information > 0, on_common_scale(final.strength), np.nan),
        prior=final.prior,
        centre=on_common_scale(final.under(prior)),
        # The voter-clustered sandwich estimate, plus the prior's share, which is all there is for an unbeaten title.
        error=np.sqrt(first.scatter + dispersion * prior) / (first.information + prior),
    )


def voter_weights(ratings: Ratings, shares: Floats, strength: Floats, settings: StrengthSettings) -> Floats:
    """Each voter's agreement with `strength` over that of a typical voter, within the limits of the settings.

    Agreement is Spearman's correlation without the correction for ties, so a list of mostly equal votes cannot agree
    much. A short list says little about its voter, who keeps a weight near 1.
    """
    lengths = ratings.list_lengths
    others = lengths - 1
    consensus = beaten_shares(ratings, (ratings.n_titles - ranks_of(settled(strength)))[ratings.title])
    covariance = np.bincount(ratings.voter, (consensus - 0.5) * (shares - 0.5), ratings.n_voters)
    agreement = covariance * 12 * others / (lengths * (lengths + 1))
    typical = np.sum(agreement * others) / max(others.sum(), 1)
    if typical < _NEGLIGIBLE:
        return np.ones(ratings.n_voters)
    known = others**2 / (others**2 + settings.judged_from**2)
    return np.clip(1 + known * (agreement / typical - 1), settings.min_weight, settings.max_weight)


def empirical_prior(fit: Fit, settings: StrengthSettings) -> tuple[float, float]:
    """(λ, φ): empirical Bayes on the quadratic approximation around a fit, with the voter as the independent unit.

    With information H, a title's evidence g is normal around H · truth, and its variance is the
    scatter B. Pairs within a list are not independent, so B is not H but about φ · H. True strengths of variance φ / λ
    then call for the prior λ, and give g the variance φ · H · (1 + H / λ). The likeliest λ is chosen.
    """
    # One imagined even pair keeps φ positive where the votes fit perfectly.
    dispersion = (fit.scatter.sum() + 0.25) / (fit.information.sum() + 0.25)
    h, g = fit.information[fit.information > 0], fit.evidence[fit.information > 0]

    def deviance(prior: float) -> float:
        variance = dispersion * h * (1 + h / prior)
        return np.sum(np.log(variance) + g**2 / variance)

    candidates = np.geomspace(settings.min_prior, settings.max_prior, _PRIOR_CANDIDATES)
    return float(min(candidates, key=deviance)), dispersion
