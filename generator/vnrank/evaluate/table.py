"""The shape of every evaluation result, and how its cells read."""

from statistics import fmean

# Row (a method) -> column (a measure) -> value; None where the data cannot give one.
Table = dict[str, dict[str, float | None]]

COUNTS = {"top_overlap", "thin_in_top", "alone", "with_downvotes"}
LOWER_IS_BETTER = {"thin_in_top", "popularity", "top_share", "alone", "with_downvotes"}


def mean_table(trials: list[Table]) -> Table:
    """Each cell's mean over the trials that gave it a value."""

    def mean(method: str, column: str) -> float | None:
        values = [value for trial in trials if (value := trial[method][column]) is not None]
        return fmean(values) if values else None

    return {method: {column: mean(method, column) for column in row} for method, row in trials[0].items()}


def cell_text(column: str, value: float | None) -> str:
    return "-" if value is None else f"{round(value):,}" if column in COUNTS else f"{value:.3f}"


def is_best(table: Table, among: list[str], method: str, column: str) -> bool:
    """Where lower is better, best is nearest to zero: to shun popular titles is as biased as to favour them."""
    values = [value for other in among if (value := table[other].get(column)) is not None]
    if len(set(values)) < 2:
        return False
    return table[method].get(column) == (min(values, key=abs) if column in LOWER_IS_BETTER else max(values))
