"""Strength: a Bradley-Terry fit in which every vote weighs the same."""

from dataclasses import dataclass

import numpy as np

from generator.arrays import Floats, Ints
from generator.dump.votes import Votes
from generator.errors import VnrankError
from generator.parallel import kernel
from generator.ranking.settings import StrengthSettings
from generator.ratings import Ratings, sample_percentiles


@dataclass(frozen=True)
class Strength:
    score: Floats
    error: Floats
    prior: float


def fit_strength(ratings: Ratings, settings: StrengthSettings) -> Strength:
    length = ratings.list_lengths[ratings.voter]
    wins = sample_percentiles(Votes(ratings.voter, ratings.title, ratings.vote, ratings.day)) * (length + 1) - 1
    weight = 1 / np.maximum(length - 1, 1)
    s = np.zeros(ratings.n_titles)
    for _ in range(settings.max_iterations):
        odds = np.exp(s)[ratings.title]
        expected, slope = np.full(len(odds), -0.5), np.full(len(odds), -0.25)
        _expect(ratings.starts, odds, expected, slope)
        residual = weight * (wins - expected)
        curvature = np.bincount(ratings.title, weight * slope, len(s)) + settings.prior
        step = 0.8 * (np.bincount(ratings.title, residual, len(s)) - settings.prior * s) / curvature
        step -= step.mean()
        s += step
        if np.abs(step).max() < 1e-5:
            error = np.sqrt(np.bincount(ratings.title, residual**2, len(s)) + 1) / curvature
            compared = np.bincount(ratings.title, length > 1, len(s)) > 0
            return Strength(np.where(compared, s, np.nan), error, settings.prior)
    raise VnrankError("Strength did not converge. Raise max_iterations under [ranking.strength] in the settings.")


@kernel
def _expect(starts: Ints, odds: Floats, expected: Floats, slope: Floats) -> None:
    for u in range(len(starts) - 1):
        start, stop = np.uint64(starts[u]), np.uint64(starts[u + 1])
        for b in range(start, stop):
            other = odds[b]
            for a in range(start, stop):
                p = np.divide(odds[a], odds[a] + other)
                expected[a] += p
                slope[a] += p * (1 - p)
