"""Strength: a Bradley-Terry ranking that weighs votes and not pairs, and voters by how far they can be trusted.

A first, rough fit gives the prior, the scale and the noise. Each later one also weighs the voters by their agreement
with the fit before. The result is one normal posterior a title, behind its score, rank, range and chances alike.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from vnrank.ranking.bradley_terry import Fit, Prior, beaten_shares, fit_bradley_terry, won_shares
from vnrank.ranking.groups import NO_GROUP, title_groups
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.prior import dispersion, informed_prior
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.votes.doubts import find_doubts
from vnrank.votes.ratings import Ratings

_FIRST_PRECISION = 1.0
_ROUGH_TOLERANCE = 0.05  # Enough for a fit that only leads to the next.
# In log-odds. More votes remove the luck of who voted, but not the bias of who chooses to read a title. This much is
# half a point on a 50% chance.
_UNSAMPLED_ERROR = 0.02
_NEGLIGIBLE = 1e-6  # Keeps a ratio of two rounding errors from passing for a signal.


@dataclass(frozen=True)
class Strength:
    """One value a title in each array. Scores in different groups say nothing about each other."""

    score: Floats  # the posterior's mean in log-odds; NaN for a title that nobody voted on beside another
    error: Floats  # its standard deviation
    prior_precision: float
    group: Ints  # see `title_groups`
    is_provisional: Bools  # see `Doubts`
    open_score: Floats  # for a provisional title, `score` if all its votes were taken at face value
    open_error: Floats

    @classmethod
    def undoubted(cls, score: Floats, error: Floats, prior_precision: float, group: Ints) -> "Strength":
        return cls(score, error, prior_precision, group, np.zeros(len(score), bool), score, error)

    @property
    def n_groups(self) -> int:
        return int(self.group.max(initial=NO_GROUP)) + 1

    @cached_property
    def members(self) -> list[Ints]:
        """The titles of each group."""
        order: Ints = np.argsort(self.group, kind="stable")
        return np.split(order, np.searchsorted(self.group[order], np.arange(self.n_groups)))[1:]

    @cached_property
    def ranks(self) -> Ints:
        """Each title's rank in its own group, and 0 without one."""
        ranks = np.zeros(len(self.score), np.int32)
        for titles in self.members:
            ranks[titles] = ranks_of(settled(self.score[titles]))
        return ranks

    def chance(self, a: int | Ints, b: int | Ints) -> Floats:
        """That someone who knows both titles prefers a to b, a tie counting half. NaN across groups."""
        return np.where(self.group[a] == self.group[b], expit(self.score[a] - self.score[b]), np.nan)


def fit_strength(ratings: Ratings, settings: StrengthSettings) -> Strength:
    shares, zeros = won_shares(ratings), np.zeros(ratings.n_titles)
    rough = settings.model_copy(update={"tolerance": _ROUGH_TOLERANCE})
    first = fit = fit_bradley_terry(ratings, shares, ratings.weight, Prior(zeros, _FIRST_PRECISION), zeros, rough)
    prior = informed_prior(ratings, first, settings)
    for stage in [*[rough] * (settings.rounds - 1), settings]:
        weights = ratings.weight * agreement_weights(ratings, fit.under(prior), settings)
        fit = fit_bradley_terry(ratings, shares, weights, prior, fit.under(prior), stage)

    # The agreement weights stretch the scale. Chances are about all readers, as the first fit is.
    weighted = first.information * fit.strength
    scale = (abs(weighted @ first.under(prior)) + _NEGLIGIBLE) / (weighted @ fit.strength + _NEGLIGIBLE)
    group = title_groups(ratings)
    score = np.where(group == NO_GROUP, np.nan, scale * fit.strength)
    strength = Strength.undoubted(score, _standard_error(first, prior.precision), prior.precision, group)

    is_provisional = find_doubts(ratings).is_provisional & (group != NO_GROUP)
    if not is_provisional.any():
        return strength
    everyone = ratings.undefended()
    fit = fit_bradley_terry(
        everyone, ratings.beaten / ratings.others, everyone.weight, prior, first.under(prior), rough
    )
    error = _standard_error(fit, prior.precision)
    return replace(strength, is_provisional=is_provisional, open_score=fit.strength, open_error=error)


def _standard_error(first: Fit, precision: float) -> Floats:
    """The voter-clustered sandwich estimate, with the prior's share and `_UNSAMPLED_ERROR`.

    It is taken before the agreement weights, which silence dissent and would make the votes look surer than they are.
    """
    phi = dispersion(first)
    # A few voters who happen to agree do not show that a title is less disputed than most.
    scatter = np.maximum(first.scatter, phi * first.information)
    sampled = (scatter + phi * precision) / (first.information + precision) ** 2
    return np.sqrt(sampled + _UNSAMPLED_ERROR**2)


def agreement_weights(ratings: Ratings, strength: Floats, settings: StrengthSettings) -> Floats:
    """Each voter's agreement with `strength` over that of a typical voter, within the limits of the settings.

    Agreement is Spearman's correlation without the correction for ties, so a list of mostly equal votes cannot agree
    much. A short list says little about its voter, who keeps a weight near 1.
    """
    lengths = ratings.list_lengths
    others = lengths - 1
    shares, consensus = ratings.beaten / ratings.others, beaten_shares(ratings, settled(strength)[ratings.title])
    agreement = ratings.sum_by_voter((consensus - 0.5) * (shares - 0.5)) * 12 * others / (lengths * (lengths + 1))
    say = others * ratings.weight
    typical = agreement @ say / (say.sum() or 1)
    if typical < _NEGLIGIBLE:
        return np.ones(ratings.n_voters)
    known = others**2 / (others**2 + settings.judged_from**2)
    return np.clip(1 + known * (agreement / typical - 1), settings.min_weight, settings.max_weight)


def out_of_ten(score: Floats, mean_vote: Floats, weights: Floats) -> Floats:
    """The mean vote that titles of each strength usually get: an S-curve from 1 to 10, so the order is unchanged."""
    known = np.isfinite(score)
    if not known.any():
        return score
    x, y = score[known], logit(np.clip((mean_vote[known] - 1) / 9, 0.01, 0.99))
    x_mean, y_mean = (np.average(values, weights=weights[known]) for values in (x, y))
    covariance = np.average((x - x_mean) * (y - y_mean), weights=weights[known])
    variance = np.average((x - x_mean) ** 2, weights=weights[known])
    slope = max(covariance / (variance + _NEGLIGIBLE), 0.1)  # It must rise, whatever a few odd titles say.
    return 1 + 9 * expit(y_mean + slope * (score - x_mean))
