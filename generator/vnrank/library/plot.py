"""Draws the top of a ranking. matplotlib is an extra, so it is imported only here."""

from io import BytesIO
from typing import TYPE_CHECKING

import polars as pl

from vnrank.library.ranked import SCORE_ENDS
from vnrank.ranking.intervals import LEVEL
from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOUR = "#b0315c"
_LONGEST_NAME = 48
_CJK_FONTS = ("Noto Sans CJK", "Hiragino Sans", "PingFang", "Yu Gothic", "Microsoft YaHei", "WenQuanYi", "IPAGothic")


def top_rows(table: pl.DataFrame, top: int) -> pl.DataFrame:
    """Of a `Ranked.table`, and of its largest group alone. `label` is what to call each item."""
    table = table.filter(group=1) if "group" in table else table
    label = pl.coalesce(pl.col(column).cast(pl.String) for column in ("name", "item") if column in table)
    return table.drop_nulls("rank").head(top).with_columns(label=label)


def new_axes(rows: int) -> "Axes":
    """In a figure of pyplot's, so that a notebook shows it."""
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise VnrankError('A plot needs matplotlib: pip install "vnrank[plot]", or matplotlib itself.') from error
    return pyplot.figure(figsize=_size(rows), layout="constrained").add_subplot()


def png_bytes(rows: pl.DataFrame, score_label: str) -> bytes:
    """Without pyplot, which may want a screen."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=_size(rows.height), layout="constrained")
    draw(figure.add_subplot(), rows, score_label)
    figure.savefig(picture := BytesIO(), format="png", dpi=120)
    return picture.getvalue()


def draw(axes: "Axes", rows: pl.DataFrame, score_label: str) -> "Axes":
    """`rows` are `top_rows`."""
    places = range(rows.height)
    low, high = (rows[end].to_numpy() for end in SCORE_ENDS)
    axes.hlines(places, low, high, color=_COLOUR, alpha=0.35, linewidth=4)
    axes.plot(rows["score"].to_numpy(), places, "o", color=_COLOUR)
    labels = [f"{rank}. {short(label)}" for rank, label in rows.select("rank", "label").rows()]
    # Without `parse_math`, a name with two dollar signs would be read as a formula.
    axes.set_yticks(places, labels, parse_math=False, fontfamily=_font_families())
    axes.set_ylim(rows.height - 0.4, -0.6)
    axes.set_xlabel(f"{score_label}, with its {LEVEL:.0%} range")
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", alpha=0.3)
    axes.spines[["top", "right", "left"]].set_visible(False)
    return axes


def short(label: str) -> str:
    """On one line, and without the control characters that a terminal would obey."""
    label = "".join(letter if letter.isprintable() else " " for letter in label)
    return label if len(label) <= _LONGEST_NAME else label[: _LONGEST_NAME - 1] + "…"


def _font_families() -> list[str]:
    """The user's choice, and then the installed fonts that have the Chinese and Japanese letters which it may lack."""
    from matplotlib import font_manager, rcParams

    installed = sorted(font_manager.get_font_names())
    return [*rcParams["font.family"], *(name for name in installed if name.startswith(_CJK_FONTS))]


def _size(rows: int) -> tuple[float, float]:
    return 7.5, 0.9 + 0.27 * rows
