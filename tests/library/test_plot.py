"""The plot, and the manual's tour."""

import re
import sys
from pathlib import Path

import matplotlib
import polars as pl
import pytest
from matplotlib import pyplot

import vnrank
from tests.commands import succeeds
from tests.library.tables import stars

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    pyplot.close("all")


def test_the_plot_shows_each_score_within_its_range():
    model = vnrank.fit(stars(), pl.DataFrame({"item": [0, 1], "name": [r"$\nonsense$", "Up" * 40]}))
    axes, top = model.plot(top=3), model.ranking().head(3)
    axes.figure.canvas.draw()
    assert [label.get_text() for label in axes.get_yticklabels()] == [r"1. $\nonsense$", f"2. {'Up' * 23}U…", "3. 2"]
    assert axes.lines[0].get_xdata().tolist() == top["score"].to_list() and axes.yaxis_inverted()
    for ((low, _), (high, _)), score in zip(axes.collections[0].get_segments(), top["score"], strict=True):
        assert score - 0.3 < low < score < high < score + 0.3
    assert axes.get_xlabel() == "Score (1 to 5), with its 90% range"


def test_a_plot_without_matplotlib_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(vnrank.VnrankError, match="needs matplotlib"):
        vnrank.fit(stars()).plot()


def test_the_command_writes_the_plot():
    stars().write_csv("ratings.csv")
    assert "ranking.png in out" in succeeds("rank", "ratings.csv", "--out", "out")
    assert pyplot.imread("out/ranking.png").shape[1] == 900


def test_the_manuals_tour_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs/library.md").read_text("utf-8")
    steps, names = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", manual, re.DOTALL), {}
    assert len(steps) == 2
    for code, printed in steps:
        exec(code, names)
        assert capsys.readouterr().out == printed
    assert Path("library.png").exists()
