"""The three solvers behind the scientific rankers.

A matrix is given by its pairs: A[first, second] = upper and A[second, first] = lower. The fixed-point loops are
compiled whole because a network of a few titles can need a million steps.
"""

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from vnrank.ranking.games import Pairs
from vnrank.settings.ranking import ScientificSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import kernel

# Massey and Colley have exact ties that only the exact answer shows, such as a title that draws its only game.
_LINEAR_TOLERANCE = 1e-14
# The scale of offence and defence depends on the path that the iteration takes, so it follows rankit's until the steps
# are this small. From there, overshooting each step saves most of the rest.
_SMALL_STEP = 1e-4
_OVERSHOOT = 1.3
# The power method swings around its answer, so stopping short of each step after the first gets there sooner.
_UNDERSHOOT = 0.9


def solve_laplacian(pairs: Pairs, ridge: float, right: Floats, settings: ScientificSettings) -> Floats:
    """The r with mean 0 and (L + ridge · I) r = right, where L is the Laplacian of the pairs and `right` sums to 0."""
    shape, diagonal = (pairs.n_titles,) * 2, pairs.degree + ridge
    links, product = np.ones(len(pairs.first), np.uint8), np.empty(pairs.n_titles)
    # L alone is singular. A multiple of (degree · r) degree mends that, and only shifts the answer by a constant.
    anchor = pairs.degree / np.sqrt(pairs.degree.sum()) * (ridge == 0)

    def times(r: Floats) -> Floats:
        _multiply(*pairs.rows, links, links, r, product)
        return diagonal * r - product + anchor * (anchor @ r)

    solution, unfinished = cg(
        LinearOperator(shape, times, dtype=float),
        right,
        rtol=_LINEAR_TOLERANCE,
        maxiter=settings.max_iterations,
        M=LinearOperator(shape, lambda r: r / diagonal, dtype=float),
    )
    _require(not unfinished, settings)
    return solution - solution.mean()


def power_iteration(
    pairs: Pairs, upper: Floats, lower: Floats, settings: ScientificSettings, epsilon: float = 0.0, restart: float = 0.0
) -> Floats:
    """The fixed point of r = (1 − restart) · t / Σt + restart / N, where t = (A + epsilon) r. It sums to 1."""
    r = np.full(pairs.n_titles, 1 / pairs.n_titles)
    if epsilon or upper.any() or lower.any():
        limits = settings.tolerance, settings.max_iterations
        _require(_power_steps(*pairs.rows, upper, lower, epsilon, restart, *limits, r, np.empty_like(r)), settings)
    return r


def balance(pairs: Pairs, upper: Floats, lower: Floats, settings: ScientificSettings) -> tuple[Floats, Floats]:
    """(A (1/d), d) at the fixed point of o = (A + epsilon) (1/d) and d = (Aᵀ + epsilon) (1/o), from d = 1."""
    inverse, offence = np.ones(pairs.n_titles), np.zeros(pairs.n_titles)
    limits = settings.tolerance, settings.max_iterations
    scratch = np.empty_like(inverse)
    _require(_balance_steps(*pairs.rows, upper, lower, settings.epsilon, *limits, inverse, offence, scratch), settings)
    _multiply(*pairs.rows, upper, lower, inverse, offence)
    return offence, 1 / inverse


def _require(converged: bool, settings: ScientificSettings) -> None:
    if not converged:
        raise VnrankError(
            f"A scientific ranking did not converge in {settings.max_iterations} steps. "
            "Raise max_iterations or tolerance under [ranking.scientific] in the settings."
        )


@kernel
def _multiply(starts: Ints, second: Ints, upper: Floats, lower: Floats, r: Floats, out: Floats) -> float:
    """Sets out = A r, reading both triangles in one pass, and returns Σr."""
    total = 0.0
    for i in range(len(r)):
        out[i] = 0.0
    for i in range(len(r)):
        own, row = r[i], 0.0
        for pair in range(starts[i], starts[i + 1]):
            j = second[pair]
            row += upper[pair] * r[j]
            out[j] += lower[pair] * own
        out[i] += row
        total += own
    return total


@kernel
def _power_steps(
    starts: Ints,
    second: Ints,
    upper: Floats,
    lower: Floats,
    epsilon: float,
    restart: float,
    tolerance: float,
    steps: int,
    r: Floats,
    t: Floats,
) -> bool:
    for step in range(steps):
        stride = _UNDERSHOOT if step else 1.0
        floor = epsilon * _multiply(starts, second, upper, lower, r, t)
        total = 0.0
        for i in range(len(r)):
            total += t[i] + floor
        converged = True
        for i in range(len(r)):
            new = (1 - restart) * (t[i] + floor) / total + restart / len(r)
            converged &= abs(new - r[i]) <= tolerance * new
            r[i] += stride * (new - r[i])
        if converged:
            return True
    return False


@kernel
def _balance_steps(
    starts: Ints,
    second: Ints,
    upper: Floats,
    lower: Floats,
    epsilon: float,
    tolerance: float,
    steps: int,
    inverse_d: Floats,
    inverse_o: Floats,
    t: Floats,
) -> bool:
    stride = 1.0
    for _ in range(steps):
        floor = epsilon * _multiply(starts, second, upper, lower, inverse_d, t)
        for i in range(len(t)):
            inverse_o[i] += stride * (1 / (t[i] + floor) - inverse_o[i])
        floor = epsilon * _multiply(starts, second, lower, upper, inverse_o, t)
        change = 0.0
        for i in range(len(t)):
            step = 1 / (t[i] + floor) - inverse_d[i]
            inverse_d[i] += stride * step
            change = max(change, abs(step) / inverse_d[i])
        if change <= tolerance:
            return True
        if change <= _SMALL_STEP:
            stride = _OVERSHOOT
    return False
