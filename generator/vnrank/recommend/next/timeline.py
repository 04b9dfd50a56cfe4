"""What voters went on to. Surprise asks this of categories, of titles and of clusters: each is an "item" here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.votes.cooccurrence import burst_say
from vnrank.votes.counted import NO_DAY
from vnrank.votes.doubts import may_plant
from vnrank.votes.ratings import Ratings

NEVER = -NO_DAY
# What a title counts for each voting day that it lies further on.
STEP_DECAY = 0.75


class _Visits(NamedTuple):
    """Voter u's dated items are entries `starts[u]:starts[u + 1]`, latest first."""

    starts: Ints
    item: Ints
    day: Ints
    burst_weight: Floats


class _Departures(NamedTuple):
    """The voters of item i, and the day from which what follows is counted, are at `starts[i]:starts[i + 1]`."""

    starts: Ints
    voter: Ints
    day: Ints
    burst_weight: Floats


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
        starts, size = np.zeros(ratings.n_voters + 1, np.int64), len(ratings.title)
        item, days, burst = np.empty(size, np.uint32), np.empty((2, size), np.int32), np.empty(size, np.float32)
        # New titles are much of what people go on to, so they are not held back here. Their other votes speak for them.
        say = burst_say(ratings) * ~may_plant(ratings)
        entries = ratings.starts, item_of_title.astype(np.uint32)[ratings.title], ratings.day, say
        _merge_titles(entries, n_items, starts, item, days, burst)
        voter = np.repeat(np.arange(ratings.n_voters), np.diff(starts))
        item, first, day = item[: len(voter)], days[0, : len(voter)], days[int(returns_count), : len(voter)]

        dated = np.flatnonzero(first != NEVER)
        dated = dated[np.argsort((voter[dated] << 32) - day[dated], kind="stable")]
        starts = np.append(0, np.cumsum(np.bincount(voter[dated], minlength=ratings.n_voters)))
        by_item = sparse.csr_array((dated, item[dated], starts), shape=(ratings.n_voters, n_items)).tocsc()
        return cls(
            visits=_Visits(starts.astype(np.uint64), item[dated], day[dated], burst[dated]),
            departures=_Departures(
                by_item.indptr.astype(np.uint64),
                by_item.indices.astype(np.uint32),
                first[by_item.data],
                burst[by_item.data],
            ),
            voter_weight=ratings.weight,
            voter_counts=np.bincount(item, minlength=n_items),
            weighted_counts=np.bincount(item, ratings.weight[voter] * burst[: len(voter)], n_items).astype(float),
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
def _merge_titles(
    entries: tuple[Ints, Ints, Ints, Floats], n_items: int, starts: Ints, item: Ints, days: Ints, burst: Floats
) -> None:
    """One row for each voter and item, with its first and last day and the highest burst weight of its votes."""
    entry_starts, entry_item, entry_day, entry_burst = entries
    row_of, rows = np.full(n_items, -1), 0
    for u in range(len(starts) - 1):
        for entry in range(entry_starts[u], entry_starts[u + 1]):
            if row_of[entry_item[entry]] < starts[u]:
                item[rows], days[0, rows], days[1, rows], burst[rows] = entry_item[entry], NEVER, NO_DAY, 0
                row_of[entry_item[entry]] = rows
                rows += 1
            row, day = row_of[entry_item[entry]], entry_day[entry]
            days[0, row], days[1, row] = min(days[0, row], NEVER if day == NO_DAY else day), max(days[1, row], day)
            burst[row] = max(burst[row], entry_burst[entry])
        starts[u + 1] = rows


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
            first, entry = np.int64(visits.starts[u]), np.int64(visits.starts[u + 1])
            # Latest first, so the entries from today on end where this bisection does.
            low = first
            while low < entry:
                middle = (low + entry) // 2
                if visits.day[middle] >= today:
                    low = middle + 1
                else:
                    entry = middle
            # Back through them, and so forward in time, until a step is worth nothing.
            own = weight[u] * departures.burst_weight[at]
            step, part = own, own * same_day
            while entry > first and step > 1e-3 * own:
                entry -= 1
                if visits.day[entry] > today:
                    today, step = visits.day[entry], step * decay
                    part = step
                sums[row, visits.item[entry]] += part * visits.burst_weight[entry]
