"""Writes what `vnrank rank` finds, and words its report."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from vnrank.library import plot
from vnrank.library.fitted import FittedRatings
from vnrank.tables.results import csv_bytes

NEXT, PLOT = "next.csv", "ranking.png"
FILES = ("rankings.csv", "similar.csv", NEXT, PLOT)
PRINTED, PLOTTED = 10, 20


def write_results(fitted: FittedRatings, out: Path) -> str:
    """Returns what to tell the user. Nothing is written until all is computed."""
    makers: list[Callable[[], bytes]] = [
        lambda: csv_bytes(fitted.all_rankings),
        lambda: csv_bytes(fitted.items.named_last(fitted.lists("similar"))),
        lambda: csv_bytes(fitted.items.named_last(fitted.lists("next"))),
        lambda: plot.png_bytes(plot.top_rows(fitted.ranked.table, PLOTTED), fitted.score_label),
    ]
    reasons = {} if fitted.given.last_date else {NEXT: "The ratings have no dates"}
    reasons |= {} if find_spec("matplotlib") else {PLOT: "matplotlib is not installed"}
    files = {name: make() for name, make in zip(FILES, makers, strict=True) if name not in reasons}
    out.mkdir(parents=True, exist_ok=True)
    for name, body in files.items():
        (out / name).write_bytes(body)

    lines = [*_top_lines(fitted), "", f"Ranked {fitted}.", f"Wrote {', '.join(files)} in {out}."]
    for name, reason in reasons.items():
        stale = " The one there is from an earlier run." if (out / name).exists() else ""
        lines.append(f"{reason}, so there is no new {name}.{stale}")
    return "\n".join(lines)


def _top_lines(fitted: FittedRatings) -> list[str]:
    top = plot.top_rows(fitted.ranked.table, PRINTED)
    rows = [("Rank", "Likely", "Score", "Votes")] + [
        (str(row["rank"]), f"{row['rank_low']}-{row['rank_high']}", f"{row['score']:.2f}", f"{row['votes']:,}")
        for row in top.iter_rows(named=True)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    marks = top.get_column("provisional", default=[False] * top.height)
    labels = [plot.short(label) + " (provisional)" * mark for label, mark in zip(top["label"], marks, strict=True)]
    return [
        "  ".join([*map(str.rjust, row, widths), label]) for row, label in zip(rows, ["Item", *labels], strict=True)
    ]
