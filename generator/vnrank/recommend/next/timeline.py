"""What voters went on to. Surprise asks this of categories, of titles and of clusters: each is an "item" here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings

NEVER = -NO_DAY
# What a title counts for each voting day that it lies further on.
STEP_DECAY = 0.75


class _Visits(NamedTuple):
    """Voter u's dated items are entries `starts[u]:starts[u + 1]`, latest first."""

    starts: Ints
    item: Ints
    day: Ints


class _Departures(NamedTuple):
    """The voters of item i, and the day from which what follows is counted, are at `starts[i]:starts[i + 1]`."""

    starts: Ints
    voter: Ints
    day: Ints


@dataclass(frozen=True)
class Timeline:
    """Its methods give dense blocks, in which [i, j] is about the voters of item i and when they came to item j."""

    visits: _Visits
    departures: _Departures
    voter_weight: Floats
    voter_counts: Ints  # of each item, with a date or without
    weighted_counts: Floats

    @classmethod
    def of(cls, ratings: Ratings, item_of_title: Ints, returns_count: bool = False) -> "Timeline":
        """A voter comes to an item on the day of their first title in it; with `returns_count`, also on later ones."""
        n_items = int(item_of_title.max()) + 1
        key = ratings.voter.astype(np.int64) * n_items + item_of_title[ratings.title]
        order = np.argsort(key)
        heads = np.flatnonzero(np.diff(key[order], prepend=-1))
        voter, item = np.divmod(key[order[heads]], n_items)
        days = ratings.day[order]
        first = np.minimum.reduceat(np.where(days == NO_DAY, NEVER, days), heads)
        day = np.maximum.reduceat(days, heads) if returns_count else first

        dated = np.flatnonzero(first != NEVER)
        dated = dated[np.argsort((voter[dated] << 32) - day[dated])]
        starts = np.searchsorted(voter[dated], np.arange(ratings.n_voters + 1))
        by_item = sparse.csr_array((first[dated], item[dated], starts), shape=(ratings.n_voters, n_items)).tocsc()
        return cls(
            visits=_Visits(starts.astype(np.uint64), item[dated].astype(np.uint32), day[dated]),
            departures=_Departures(by_item.indptr.astype(np.uint64), by_item.indices.astype(np.uint32), by_item.data),
            voter_weight=ratings.weight,
            voter_counts=np.bincount(item, minlength=n_items),
            weighted_counts=np.bincount(item, ratings.weight[voter], n_items).astype(float),
        )

    @property
    def n_items(self) -> int:
        return len(self.voter_counts)

    def closeness(self, rows: slice) -> Floats:
        """Σ over the voters who came on a later day of 1 / (1 + days between)."""
        sums = np.zeros((rows.stop - rows.start, self.n_items))
        _add_closeness(self.departures, self.visits, rows.start, sums)
        return sums

    def followers(self, rows: slice) -> Floats:
        """The voters who came on a later day, by their weights."""
        return self._steps(rows, self.voter_weight, same_day=0.0, decay=1.0)

    def steps(self, rows: slice, same_day: float) -> Floats:
        """Σ over voters of their weight / √(their items), times STEP_DECAY^k for an item k voting days later.

        An item of the same day counts `same_day`: a backlog entered at once hides its order, but not its company.
        """
        weight = self.voter_weight / np.sqrt(np.maximum(np.diff(self.visits.starts), 1))
        steps = self._steps(rows, weight, same_day, STEP_DECAY)
        np.fill_diagonal(steps[:, rows], 0)
        return steps

    def _steps(self, rows: slice, weight: Floats, same_day: float, decay: float) -> Floats:
        sums = np.zeros((rows.stop - rows.start, self.n_items), np.float32)
        _add_steps(self.departures, self.visits, rows.start, weight, (float(same_day), decay), sums)
        return sums


@kernel
def _add_closeness(departures: _Departures, visits: _Visits, first_item: int, sums: Floats) -> None:
    for row in range(len(sums)):
        for at in range(departures.starts[first_item + row], departures.starts[first_item + row + 1]):
            u = departures.voter[at]
            for entry in range(visits.starts[u], visits.starts[u + 1]):
                gap = visits.day[entry] - departures.day[at]
                if gap <= 0:
                    break
                sums[row, visits.item[entry]] += 1 / (1 + gap)


@kernel
def _add_steps(
    departures: _Departures, visits: _Visits, first_item: int, weight: Floats, worth: tuple[float, float], sums: Floats
) -> None:
    same_day, decay = worth
    for row in range(len(sums)):
        for at in range(departures.starts[first_item + row], departures.starts[first_item + row + 1]):
            u, today = departures.voter[at], departures.day[at]
            days = visits.day[visits.starts[u] : visits.starts[u + 1]]
            items = visits.item[visits.starts[u] : visits.starts[u + 1]]
            entry = 0
            while entry < len(days) and days[entry] >= today:
                entry += 1
            # Back through the entries just passed, and so forward in time, until a step is worth nothing.
            step, part = weight[u], weight[u] * same_day
            while entry > 0 and step > 1e-3 * weight[u]:
                entry -= 1
                if days[entry] > today:
                    today, step = days[entry], step * decay
                    part = step
                sums[row, items[entry]] += part
