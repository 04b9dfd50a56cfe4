"""Places the titles on a square so that titles with like vectors lie together and each one can be tapped."""

import numpy as np
from scipy import sparse

from vnrank.map.tsne import tsne
from vnrank.recommend.vectors.train import nearest_titles
from vnrank.settings.map import MapSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def map_layout(vectors: Floats, settings: MapSettings) -> Floats:
    """float32 [n_titles, 2] in [0, 1]: PCA, then t-SNE, then spacing. A zero vector is pulled by nothing."""
    if len(vectors) == 1:
        return np.full((1, 2), 0.5, np.float32)
    points = _fitted(tsne(_principal_plane(vectors), _affinities(vectors, settings.neighbours), settings.tsne))
    for _ in range(settings.spacing_rounds):
        _push_apart(points, np.argsort(points[:, 0], kind="stable"), settings.spacing / np.sqrt(len(points)))
    return _fitted(points).astype(np.float32)


def _principal_plane(vectors: Floats) -> Floats:
    """The first two principal components, at unit spread."""
    centred = vectors - vectors.mean(axis=0, dtype=np.float64)
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, [-1, -2]]
    # No force could part titles that start on one spot, so each is moved to its own place on a tiny spiral.
    index = np.arange(len(points))
    spiral = 0.01 * np.sqrt(index / len(points)) * np.exp(1j * GOLDEN_ANGLE * index)
    return points / max(points.std(), 1e-6) + np.column_stack([spiral.real, spiral.imag])


def _affinities(vectors: Floats, neighbours: int) -> sparse.csr_array:
    """Symmetric. A title's r-th nearest by cosine pulls in proportion to 1 / r, and its pulls sum to 1."""
    n_titles = len(vectors)
    nearest = nearest_titles(vectors, neighbours)
    title, rank = np.nonzero(nearest.score > 0)
    share = 1 / (rank + 1)
    share /= np.bincount(title, share)[title]
    pull = sparse.csr_array((share, (title, nearest.other[title, rank])), shape=(n_titles, n_titles))
    return (pull + pull.T) / 2


def _fitted(points: Floats) -> Floats:
    """Centred in the unit square, with both axes on one scale."""
    low, high = points.min(axis=0), points.max(axis=0)
    return np.clip((points - (low + high) / 2) / (high - low).max() + 0.5, 0, 1)


@kernel
def _push_apart(points: Floats, by_x: Ints, gap: float) -> None:
    """Moves each pair that is closer than `gap` to that distance."""
    for place in range(len(by_x)):
        i = by_x[place]
        for j in by_x[place + 1 :]:
            dx, dy = points[j, 0] - points[i, 0], points[j, 1] - points[i, 1]
            if dx > gap:
                break
            squared = dx * dx + dy * dy
            if 0 < squared < gap * gap:
                step = (gap / squared**0.5 - 1) / 2
                points[i, 0] -= step * dx
                points[i, 1] -= step * dy
                points[j, 0] += step * dx
                points[j, 1] += step * dy
