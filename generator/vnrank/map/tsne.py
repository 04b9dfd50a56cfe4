"""t-SNE (van der Maaten and Hinton 2008), with the repulsion computed on a grid by FFT.

With q = 1 / (1 + distance²), a point is pulled towards each neighbour by affinity × q and pushed from every point by
q² n / Σq. The push is the slope of the potential Σq, which is one convolution, so a step takes time linear in n.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from vnrank.settings.map import TsneSettings
from vnrank.support.arrays import Floats

Points = NDArray[np.complex128]  # x + iy


def tsne(start: Floats, affinities: sparse.csr_array, settings: TsneSettings) -> Floats:
    """The points [n, 2] after descent from `start`. `affinities` is symmetric, with rows that sum to about 1."""
    points = start[:, 0] + 1j * start[:, 1]
    velocity = np.zeros_like(points)
    # A point that many others pull on takes shorter steps, or it would be flung far out.
    mass = np.maximum(affinities.sum(axis=1), 1)
    for strength in np.geomspace(settings.first_push, settings.last_push, settings.steps):
        force = pull(points, affinities) + strength * push(points, settings.cell)
        velocity = settings.momentum * velocity + force / mass
        points = points + velocity
    return np.column_stack([points.real, points.imag])


def pull(points: Points, affinities: sparse.csr_array) -> Points:
    counts = np.diff(affinities.indptr)
    gap = points[affinities.indices] - np.repeat(points, counts)
    forces = gap * (affinities.data / (1 + gap.real**2 + gap.imag**2))
    total = np.zeros_like(points)
    total[counts > 0] = np.add.reduceat(forces, affinities.indptr[:-1][counts > 0])
    return total


def push(points: Points, cell: float) -> Points:
    """Each point is shared among the four grid nodes around it, and reads the slope back from the same four."""
    x, y = (points.real - points.real.min()) / cell + 1, (points.imag - points.imag.min()) / cell + 1
    side = 16 * (int(max(x.max(), y.max()) + 3) // 16 + 1)
    column, row = x.astype(np.int64), y.astype(np.int64)
    x, y = x - column, y - row
    nodes = row * side + column + np.array([[0], [1], [side], [side + 1]])
    shares = np.array([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y])
    density = np.bincount(nodes.ravel(), shares.ravel(), side * side).astype(np.float32)

    # Padded to twice the side, or the convolution would wrap around.
    spectrum = np.fft.rfft2(density.reshape(side, side), (2 * side, 2 * side)) * _q_spectrum(side, cell)
    potential = np.fft.irfft2(spectrum)[:side, :side].ravel()
    rise = potential[nodes + 1] - potential[nodes - 1] + 1j * (potential[nodes + side] - potential[nodes - side])
    slope = (rise * shares).sum(axis=0) / (2 * cell)
    sum_q = max(float(potential @ density) - len(points), len(points))
    return -slope / 2 * len(points) / sum_q


@lru_cache(maxsize=2)
def _q_spectrum(side: int, cell: float) -> Floats:
    offset = np.fft.fftfreq(2 * side) * 2 * side * cell
    return np.fft.rfft2(1 / (1 + offset**2 + offset[:, None] ** 2)).real.astype(np.float32)
