"""Each title's rank over time, as few points that still show its true course."""

from datetime import date

import numpy as np

from vnrank.history.movement import Movement, Ranks
from vnrank.site.charts import LINE_HEIGHT, LINE_WIDTH
from vnrank.site.views.title_page import RankChart, Span
from vnrank.support.arrays import Ints

SPREAD_DAYS, LATEST_DAYS = 14, 7
_NONE = np.iinfo(np.int32).max


class _Course:
    """One method's days. A title's line has some evenly spread ones, the latest, and those of its best and worst."""

    def __init__(self, days: list[Ranks], since: date, until: date) -> None:
        ranks = np.column_stack([day.ranks for day in days])
        x = np.array([round(LINE_WIDTH * ((day.date - since) / (until - since))) for day in days])
        spread = np.linspace(0, len(days) - 1, SPREAD_DAYS).round().astype(int)
        shared = np.union1d(spread, np.arange(len(days))[-LATEST_DAYS:])
        best_day, worst_day = np.where(ranks > 0, ranks, _NONE).argmin(axis=1), ranks.argmax(axis=1)
        shown = np.sort(np.column_stack([np.tile(shared, (len(ranks), 1)), best_day, worst_day]), axis=1)
        self.x, self.ranks = x[shown], np.take_along_axis(ranks, shown, axis=1)
        self.best, self.worst = np.where(self.ranks > 0, self.ranks, _NONE).min(axis=1), self.ranks.max(axis=1)

    def spans(self, top: Ints, bottom: Ints) -> list[Span | None]:
        reach = (bottom - top)[:, None]
        y = np.where(reach > 0, (self.ranks - top[:, None]) / np.maximum(reach, 1), 0.5) * LINE_HEIGHT
        lines = zip(self.x.tolist(), np.where(self.ranks > 0, np.rint(y), -1).astype(int).tolist(), strict=True)
        return [
            Span(" ".join(dict.fromkeys(f"{x},{y}" for x, y in zip(*line, strict=True) if y >= 0)), best, worst)
            if worst
            else None
            for line, best, worst in zip(lines, self.best.tolist(), self.worst.tolist(), strict=True)
        ]


def rank_charts(movement: Movement | None, n_titles: int) -> list[RankChart | None]:
    """None for a title that has had a rank today alone."""
    if not movement or len(movement.course) + len(movement.earlier_method) < 2:
        return [None] * n_titles
    since, until = min(day.date for day in (*movement.earlier_method, *movement.course)), movement.course[-1].date
    courses = [_Course(days, since, until) for days in (movement.course, movement.earlier_method) if days]
    top, bottom = np.min([course.best for course in courses], 0), np.max([course.worst for course in courses], 0)
    spans = courses[0].spans(top, bottom)
    earlier = courses[1].spans(top, bottom) if movement.earlier_method else [None] * n_titles
    return [
        RankChart(since, best, worst, span, old) if span and (old or " " in span.points) else None
        for best, worst, span, old in zip(top.tolist(), bottom.tolist(), spans, earlier, strict=True)
    ]
