"""The three levels of Surprise, from the same paper as Swing: related categories, titles (s1) and clusters (s2)."""

import numpy as np

from vnrank.recommend.next.timeline import Timeline
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.votes.ratings import Ratings


def related_categories(ratings: Ratings, category: Ints) -> Bools:
    """[a, b]: whether voters go on from category a to b. θ(a, b) = voters with b after a / voters of b, by weight."""
    timeline = Timeline.of(ratings, category, returns_count=True)
    followers = timeline.followers(slice(0, timeline.n_items))
    related = np.eye(timeline.n_items, dtype=bool)
    for a, theta in enumerate(followers / np.where(timeline.weighted_counts > 0, timeline.weighted_counts, 1)):
        related[a] |= before_largest_drop(theta)
    return related


def before_largest_drop(theta: Floats) -> Bools:
    """The values above the largest relative drop between the positive ones; all of those if they are equal."""
    levels = np.unique(theta[theta > 0])[::-1]
    if len(levels) < 2:
        return theta > 0
    return theta >= levels[np.argmax(1 - levels[1:] / levels[:-1])]


def damping(voter_counts: Ints, power: float) -> Floats:
    """1 / |U|^p of each item."""
    return np.maximum(voter_counts, 1).astype(np.float64) ** -power


def s1_rows(timeline: Timeline, power: float, rows: slice) -> Floats:
    """s1(i, j) = Σ over the voters who came to j later than to i of 1 / (1 + days between), over (|U_i| · |U_j|)^p.

    On a timeline of clusters this is s2. A voter's day in a cluster is their earliest, so it is 0 within a cluster.
    """
    damped = damping(timeline.voter_counts, power)
    return timeline.closeness(rows) * np.outer(damped[rows], damped)
