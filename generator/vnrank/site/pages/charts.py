"""The geometry of the inline SVG charts. Their markup is in the templates."""

from datetime import date

import numpy as np

from vnrank.support.arrays import Floats

# The lowest correlation of each shade of the heat map.
HEAT_STEPS = (-1, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98)


def histogram_path(counts: list[int]) -> str:
    """Ten upright strokes in a box of 200 by 60."""
    most = max(counts)
    return "".join(f"M{10 + 20 * bar} 60v-{max(round(60 * n / most), 1)}" for bar, n in enumerate(counts) if n)


def line_positions(dates: list[date]) -> list[int]:
    """The x of each date in a box 300 wide."""
    return [round(300 * ((day - dates[0]) / (dates[-1] - dates[0]))) for day in dates]


def rank_line(positions: list[int], ranks: list[int]) -> tuple[str, int, int] | None:
    """(points in a box 60 high with the best rank on top, best rank, worst rank); None without two ranks."""
    points = [(x, rank) for x, rank in zip(positions, ranks, strict=True) if rank]
    if len(points) < 2:
        return None
    best, worst = min(rank for _, rank in points), max(rank for _, rank in points)
    heights = (round(60 * (rank - best) / (worst - best)) if worst > best else 30 for _, rank in points)
    return " ".join(f"{x},{y}" for (x, _), y in zip(points, heights, strict=True)), best, worst


def heat_shade(correlation: float) -> int:
    return sum(correlation >= step for step in HEAT_STEPS[1:])


def heat_paths(correlations: Floats) -> list[str]:
    """For each shade, a path of unit squares."""
    paths = [""] * len(HEAT_STEPS)
    for (row, column), value in np.ndenumerate(correlations):
        if np.isfinite(value):
            paths[heat_shade(float(value))] += f"M{column} {row}h1v1h-1z"
    return paths
