"""Strength from matches that each have a winner and a loser, in place of ratings."""

import numpy as np

from vnrank.ranking.bradley_terry import Prior, fit_bradley_terry, won_shares
from vnrank.ranking.groups import NO_GROUP, title_groups
from vnrank.ranking.strength import Strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Ints
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import make_votes


def fit_matches(winner: Ints, loser: Ints, n_titles: int, settings: StrengthSettings) -> Strength:
    """Plain Bradley-Terry, each match being independent. Its prior is only firm enough to keep the unbeaten finite."""
    pairs, repeats = np.unique(winner.astype(np.int64) * n_titles + loser, return_counts=True)
    # Each result is a voter with a list of two, who weighs as much as the times that it came about.
    winner, loser = np.divmod(pairs, n_titles)
    title = np.sort([winner, loser], axis=0).T.ravel()
    voter = np.repeat(np.arange(len(pairs)), 2)
    vote = np.where(title == winner[voter], 10.0, 1.0)
    ratings = Ratings.on_titles(make_votes(voter, title, vote, 0 * voter, defended=False), np.arange(n_titles))

    zeros, precision, group = np.zeros(n_titles), settings.min_prior * settings.caution, title_groups(ratings)
    fit = fit_bradley_terry(ratings, won_shares(ratings), 1.0 * repeats, Prior(zeros, precision), zeros, settings)
    error = 1 / np.sqrt(fit.information + precision)
    return Strength.undoubted(np.where(group == NO_GROUP, np.nan, fit.strength), error, precision, group)
