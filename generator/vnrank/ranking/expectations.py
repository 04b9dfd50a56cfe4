"""What the Bradley-Terry model expects of each vote, in time that grows with the votes and not with their pairs.

The chance that a beats b is a smooth function of their two strengths, so a short Chebyshev series gives it closely:
p(a, b) = Σ_k chance_k(a) · basis_k(b). Summing the basis over a list once then serves every vote in that list.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy.special import expit

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.votes.ratings import Ratings

_VOTES_PER_TASK = 100_000


class Series(NamedTuple):
    """A row a title in each: p(a, b) is chance[a] · basis[b], and p (1 − p) is slope[a] · basis[b]."""

    basis: Floats
    chance: Floats
    slope: Floats


def expectations(ratings: Ratings, series: Series, weight: Floats) -> tuple[Floats, Floats]:
    """For each vote, the means over the rest of its list of p and of p (1 − p), each times the other vote's `weight`.

    p is its chance to beat that other vote.
    """
    results = np.empty(len(weight)), np.empty(len(weight))
    cuts = [0, *(np.flatnonzero(np.diff(ratings.starts[1:] // _VOTES_PER_TASK)) + 1), ratings.n_voters]
    # Unsigned indices spare numba a test for negative ones.
    starts, title = ratings.starts.view(np.uint64), ratings.title.view(np.uint32)
    in_threads(lambda cut: _expect(starts[cut[0] : cut[1] + 1], title, weight, series, results), pairwise(cuts))
    return results


def series_at(strength: Floats, accuracy: float) -> Series:
    middle, radius = (strength.max() + strength.min()) / 2, max(float(np.ptp(strength)) / 2, 0.1)
    # The logistic curve has poles at ±iπ, so each further term divides the error by exp(arsinh(π / radius)).
    terms = int(np.ceil(-np.log(accuracy) / np.arcsinh(np.pi / radius)))
    nodes = chebpts1(terms)
    to_coefficients = np.linalg.inv(chebvander(nodes, terms - 1))
    p = expit(radius * (nodes[:, None] - nodes))
    basis = np.ascontiguousarray(chebvander((strength - middle) / radius, terms - 1))
    chance, slope = (basis @ (to_coefficients @ values @ to_coefficients.T) for values in (p, p * (1 - p)))
    return Series(basis, chance, slope)


@kernel
def _expect(starts: Ints, title: Ints, weight: Floats, series: Series, results: tuple[Floats, Floats]) -> None:
    (basis, chance, slope), (expected, curvature) = series, results
    terms = np.uint64(basis.shape[1])
    total = np.empty(basis.shape[1])
    for u in range(len(starts) - 1):
        start, stop = starts[u], starts[u + 1]
        for k in range(terms):
            total[k] = 0.0
        for b in range(start, stop):
            row, share = title[b], weight[b]
            for k in range(terms):
                total[k] += share * basis[row, k]
        per_other = 1 / max(stop - start - 1.0, 1.0)
        for a in range(start, stop):
            row, p, q = title[a], -0.5 * weight[a], -0.25 * weight[a]  # These cancel the pair of a vote with itself.
            for k in range(terms):
                p += chance[row, k] * total[k]
                q += slope[row, k] * total[k]
            expected[a], curvature[a] = p * per_other, q * per_other
