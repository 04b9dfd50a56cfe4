"""The shape of every evaluation result, and how its cells read."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

# Row (a method) -> column (a measure) -> value; None where the data cannot give one.
Table = dict[str, dict[str, float | None]]

COUNTS = {"top_overlap", "thin_in_top", "hub", "new_accounts", "old_accounts", "vndb_formula"}
# Of these, the best is nearest to a target. To shun popular titles is as biased as to favour them.
TARGETS = {
    **dict.fromkeys(["thin_in_top", "popularity", "top_share", "hub", "error", "recall_disliked"], 0.0),
    "within_range": 0.8,
}


def table_of(trials: Iterable[Iterable[Iterable[float]]], rows: Sequence[str], columns: Sequence[str]) -> Table:
    """The mean of trials[trial][row][column], in which NaN stands for no value."""

    def named(values: Iterable[float]) -> dict[str, float | None]:
        return dict(zip(columns, (None if math.isnan(value) else float(value) for value in values), strict=True))

    return mean_table([dict(zip(rows, map(named, trial), strict=True)) for trial in trials])


def mean_table(trials: list[Table]) -> Table:
    """Each cell's mean over the trials that gave it a value."""

    def mean(method: str, column: str) -> float | None:
        values = [value for trial in trials if (value := trial[method][column]) is not None]
        return fmean(values) if values else None

    return {method: {column: mean(method, column) for column in row} for method, row in trials[0].items()}


def cell_text(column: str, value: float | None) -> str:
    return "-" if value is None else f"{round(value):,}" if column in COUNTS else f"{value:.3f}"


def is_best(table: Table, among: list[str], method: str, column: str) -> bool:
    values = [value for other in among if (value := table[other].get(column)) is not None]
    if len(set(values)) < 2:
        return False
    best = min(values, key=lambda value: abs(value - TARGETS[column])) if column in TARGETS else max(values)
    return table[method].get(column) == best
