"""The three levels of Surprise, from the same paper as Swing: related categories, titles (s1) and clusters (s2)."""

import numpy as np
from scipy import sparse

from vnrank.model.ratings import Ratings
from vnrank.recommend.next.timeline import Timeline
from vnrank.recommend.shortlists import in_row_blocks
from vnrank.support.arrays import Bools, Floats, Ints


def related_categories(ratings: Ratings, category: Ints) -> Bools:
    """[a, b]: whether voters go on from category a to b. θ(a, b) = voters with b after a / voters of b."""
    timeline = Timeline.of(ratings, category, returns_count=True)
    followers = timeline.successions(slice(0, timeline.n_items)).followers
    related = np.eye(timeline.n_items, dtype=bool)
    for a, theta in enumerate(followers / np.maximum(timeline.voter_counts, 1)):
        related[a] |= before_largest_drop(theta)
    return related


def before_largest_drop(theta: Floats) -> Bools:
    """The values above the largest relative drop between the positive ones; all of those if they are equal."""
    levels = np.unique(theta[theta > 0])[::-1]
    if len(levels) < 2:
        return theta > 0
    return theta >= levels[np.argmax(1 - levels[1:] / levels[:-1])]


def damping(timeline: Timeline, power: float) -> Floats:
    """1 / |U|^p of each item."""
    return np.maximum(timeline.voter_counts, 1).astype(np.float64) ** -power


def s1_rows(timeline: Timeline, power: float, rows: slice) -> Floats:
    """s1(i, j) = Σ over the voters who came to j later than to i of 1 / (1 + days between), over (|U_i| · |U_j|)^p."""
    damped = damping(timeline, power)
    return timeline.successions(rows).closeness * np.outer(damped[rows], damped)


def cluster_scores(ratings: Ratings, cluster: Ints, power: float) -> sparse.csr_array:
    """s2: s1 between clusters, a voter's day in a cluster being their earliest. So it is 0 within a cluster."""
    timeline = Timeline.of(ratings, cluster)
    size = timeline.n_items
    blocks = in_row_blocks(lambda rows: sparse.csr_array(s1_rows(timeline, power, rows)), size, size)
    return sparse.vstack(blocks, format="csr")
