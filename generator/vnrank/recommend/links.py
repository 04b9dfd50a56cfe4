"""What personal picks and similar titles keep of the partial correlations, which are worked out once for both."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from vnrank.catalogue.series import Standings
from vnrank.recommend.correlation import Correlations
from vnrank.recommend.picks.ease import Ease, Weights
from vnrank.settings.recommend import PickSettings
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.support.shortlists import PADDING, Shortlists, at_slots, top_k
from vnrank.votes.doubts import may_be_planted
from vnrank.votes.ratings import Ratings

TITLES_A_TASK = 256  # Fewer would slow the matrix products.


@dataclass(frozen=True)
class Links:
    weights: Weights
    related: Shortlists  # for each title, a way in to each of the series that correlate most with its own


def title_links(ratings: Ratings, standings: Standings, settings: PickSettings, n_related: int) -> Links:
    """Two series correlate by Σ over their titles i, j of share(i) × share(j) × correlation(i, j).

    A title's share is √(its votes / its series' votes). Title by title, the parts of a series explain each other's
    voters so well that little would be left to link any one of them to another story.
    """
    Ease.check_size(ratings)
    correlations = Correlations.of(ratings, settings)
    ease, titles = Ease.of(ratings, correlations, settings), correlations.gram.titles
    series = np.unique(standings.series, return_inverse=True)[1][titles]
    votes = ratings.weighted_counts[titles] + 1e-9
    share = np.sqrt(votes / np.bincount(series, votes)[series]).astype(np.float32)
    # Nothing leads to these yet, though they have lists of their own.
    is_held_back = may_be_planted(ratings)[titles]
    columns = series, share, standings.is_way_in[titles] & ~is_held_back, titles

    def links_of(places: Ints) -> tuple[Ints | Floats, ...]:
        rows = correlations.rows(places)
        rows[:, is_held_back] = 0
        own, row = np.unique(series[places], return_inverse=True)
        pooled = sparse.csr_array((share[places], (row, np.arange(len(places))))) @ rows
        sums = np.zeros((len(own), series.max() + 1), np.float32)
        way_in = np.full(sums.shape, PADDING, np.int32)
        _pool_columns(pooled, columns, sums, way_in)
        sums[np.arange(len(own)), own] = 0
        best, score = top_k(sums, n_related, above=0)
        return titles[places], *ease.strongest(places, rows), at_slots(way_in, best, PADDING)[row], score[row]

    title, *parts = map(np.concatenate, zip(*in_threads(links_of, _whole_series(series)), strict=True))
    other, weight, related, score = (part[np.argsort(title)] for part in parts)
    return Links(Weights.rounded(other, weight), Shortlists(related, score * (related != PADDING)))


def _whole_series(series: Ints) -> list[Ints]:
    """The places in ascending groups of about TITLES_A_TASK, which part no series."""
    order = np.argsort(series, kind="stable")
    cuts = np.unique(np.searchsorted(series[order], series[order[::TITLES_A_TASK]]))
    return [np.sort(order[start:end]) for start, end in pairwise([*cuts, len(order)])]


@kernel
def _pool_columns(rows: Floats, columns: tuple[Ints, Floats, Bools, Ints], sums: Floats, way_in: Ints) -> None:
    """Adds up each series' columns, and notes which of its ways in correlates most."""
    series, share, is_way_in, title = columns
    best = np.empty(sums.shape[1], np.float32)
    for row in range(len(rows)):
        best[:] = -np.inf
        for place in range(len(series)):
            value, own = rows[row, place], series[place]
            sums[row, own] += share[place] * value
            if is_way_in[place] and value > best[own]:
                best[own], way_in[row, own] = value, title[place]
