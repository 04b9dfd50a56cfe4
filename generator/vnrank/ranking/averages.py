"""Rankings that are plain means: PONet over a title's games, and the sample percentile over its votes.

The partial order network (PONet) is by eyecandy (Bangumi, 2022); mojimoon applied it to VNDB.
"""

import numpy as np

from vnrank.ranking.games import Games
from vnrank.support.arrays import Floats, Ints
from vnrank.votes.ratings import Ratings


def ponet_total(games: Games) -> Floats:
    """The mean of x − y."""
    return _mean(games.net(games.x - games.y), games.degree)


def ponet_percentage(games: Games) -> Floats:
    """The mean of (x − y) / n."""
    return _mean(games.net((games.x - games.y) / games.n), games.degree)


def ponet_simple(games: Games) -> Floats:
    """The mean of sign(x − y)."""
    return _mean(games.net(np.sign(games.x - games.y)), games.degree)


def mean_percentile(ratings: Ratings) -> Floats:
    return _mean(ratings.sum_by_title(ratings.percentile), ratings.vote_counts)


def _mean(sums: Floats | Ints, counts: Ints) -> Floats:
    return sums / np.where(counts > 0, counts, np.nan)
