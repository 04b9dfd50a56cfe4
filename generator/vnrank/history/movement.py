"""What the history says about today's titles: movement, a line for each, and the news of each day."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import pairwise

import numpy as np

from vnrank.history.files import Entry, Snapshot, read_snapshot
from vnrank.support.arrays import Ints

MAIN_METHOD = "strength"
CHART_POINTS = 24
FEED_DAYS = 14
MOVERS = 12
LOOK_BACK_DAYS = (1, 7, 30)


@dataclass(frozen=True)
class Change:
    """Each list holds (title index, rank at the end, places gained)."""

    since: date
    until: date
    risers: list[tuple[int, int, int]]
    fallers: list[tuple[int, int, int]]
    entries: list[tuple[int, int, int]]


@dataclass(frozen=True)
class Trends:
    since: date  # the latest earlier day
    previous: dict[str, Ints]  # by method, the ranks of that day; 0 where there was none
    dates: list[date]  # of the chart, today last
    lines: Ints  # [n_titles, dates]
    periods: list[Change]  # up to today, the shortest first
    days: list[Change]  # from each day to the next, the latest first


def find_trends(earlier: list[Entry], today: Snapshot) -> Trends | None:
    """`earlier` are the comparable days, oldest first. Titles that have left the ranking are not shown."""
    if not earlier:
        return None
    paths, ids = {entry.date: entry.path for entry in earlier}, np.array(today.ids)

    @cache
    def ranks_on(day: date) -> dict[str, Ints]:
        snapshot = today if day == today.date else read_snapshot(paths[day])
        _, here, there = np.intersect1d(ids, np.array(snapshot.ids, int), return_indices=True)
        aligned: dict[str, Ints] = {key: np.zeros(len(ids), np.int32) for key in snapshot.ranks}
        for key, ranks in snapshot.ranks.items():
            aligned[key][here] = np.array(ranks)[there]
        return aligned

    def main_ranks(day: date) -> Ints:
        return ranks_on(day).get(MAIN_METHOD, np.zeros(len(ids), np.int32))

    def change(since: date, until: date) -> Change:
        return Change(since, until, *_movers(main_ranks(since), main_ranks(until)))

    dates = [*paths, today.date]
    charted = [dates[i] for i in np.unique(np.linspace(0, len(dates) - 1, CHART_POINTS).round().astype(int))]
    starts = {
        max((day for day in paths if day <= today.date - timedelta(back)), default=dates[0]) for back in LOOK_BACK_DAYS
    }
    return Trends(
        since=dates[-2],
        previous=ranks_on(dates[-2]),
        dates=charted,
        lines=np.column_stack([main_ranks(day) for day in charted]),
        periods=[change(start, today.date) for start in sorted(starts, reverse=True)],
        days=[change(*pair) for pair in pairwise(dates[-FEED_DAYS - 1 :])][::-1],
    )


def _movers(before: Ints, after: Ints) -> list[list[tuple[int, int, int]]]:
    """Risers, fallers and new entries. Moves go by ratio, since 20th to 10th is news and 5,020th to 5,000th is not."""
    both = np.flatnonzero((before > 0) & (after > 0))
    gain = np.zeros(len(after))
    gain[both] = np.log((before[both] + 10) / (after[both] + 10))
    new = np.flatnonzero((before == 0) & (after > 0))
    risers, fallers = (np.argsort(-way, kind="stable")[: min(MOVERS, (way > 0).sum())] for way in (gain, -gain))
    return [
        [(i, int(after[i]), int(before[i] and before[i] - after[i])) for i in group.tolist()]
        for group in (risers, fallers, new[np.argsort(after[new], kind="stable")][: 4 * MOVERS])
    ]
