"""The geometry of the inline SVG charts. Their markup is in the templates."""

from collections.abc import Sequence

LINE_WIDTH, LINE_HEIGHT = 300, 60
# The lowest correlation of each shade of the heat map.
HEAT_STEPS = (-1, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98)


def histogram_path(counts: Sequence[int]) -> str:
    """Ten upright strokes in a box of 200 by 60."""
    most = max(counts)
    return "".join([f"M{10 + 20 * bar} 60v-{round(60 * n / most) or 1}" for bar, n in enumerate(counts) if n])


def heat_shade(correlation: float) -> int:
    return sum(correlation >= step for step in HEAT_STEPS[1:])


def heat_paths(correlations: dict[str, dict[str, float | None]]) -> list[str]:
    """For each shade, a path of unit squares."""
    paths = [""] * len(HEAT_STEPS)
    for row, values in enumerate(correlations.values()):
        for column, value in enumerate(values.values()):
            if value is not None:
                paths[heat_shade(value)] += f"M{column} {row}h1v1h-1z"
    return paths
