"""What the history says about today's titles. Titles that have left the ranking are not shown."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

import numpy as np

from vnrank.history.days import Day
from vnrank.ranking.keys import MAIN_KEY
from vnrank.support.arrays import Ints

FEED_DAYS = 14
LOOK_BACK_DAYS = (1, 7, 30)


@dataclass(frozen=True)
class Ranks:
    """One method's ranks of today's titles on some day; 0 where there was none."""

    date: date
    ranks: Ints


@dataclass(frozen=True)
class Movement:
    previous: dict[str, Ranks]  # by method, on the last comparable day, if there is one
    periods: list[Ranks]  # Strength about a day, a week and a month ago
    course: list[Ranks]  # Strength on every comparable day, today last
    earlier_method: list[Ranks]  # Strength as earlier releases computed it
    news: list[tuple[Ranks | None, Ranks]]  # (the day before, if comparable; the day), the latest first


def find_movement(days: list[Day], today: Day) -> Movement:
    earlier = [day for day in days if day.date < today.date]

    def aligned(day: Day, key: str = MAIN_KEY) -> Ranks:
        by_id = np.zeros(max(day.ids.max(initial=0), today.ids.max()) + 1, np.int32)
        by_id[day.ids] = day.main_ranks if key == MAIN_KEY else day.whole().ranks[key]
        return Ranks(day.date, by_id[today.ids])

    comparable = {key: [day for day in earlier if day.is_comparable(today, key)] for key in today.recipes}
    course = [aligned(day) for day in comparable[MAIN_KEY]]
    starts = {
        max((at for at, day in enumerate(course) if day.date <= today.date - timedelta(back)), default=0)
        for back in LOOK_BACK_DAYS
    }
    revision = today.recipes[MAIN_KEY].revision
    return Movement(
        previous={key: aligned(own[-1], key) for key, own in comparable.items() if own},
        periods=[course[at] for at in sorted(starts, reverse=True) if course],
        course=[*course, aligned(today)],
        earlier_method=[
            aligned(day) for day in earlier if MAIN_KEY in day.recipes and day.recipes[MAIN_KEY].revision < revision
        ],
        news=[
            (aligned(before) if before.is_comparable(day, MAIN_KEY) else None, aligned(day))
            for before, day in pairwise([*earlier[-FEED_DAYS:], today])
        ][::-1],
    )
