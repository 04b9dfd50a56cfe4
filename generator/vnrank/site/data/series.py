"""The lines of series, from which static/js/reader/series.js works out where a reader can go on."""

from collections.abc import Iterable

from vnrank.catalogue.series import Series
from vnrank.site.data.pack import DataFile, Files, Record, data_files
from vnrank.site.gather.gathered import RANKED, Gathered


class LineData(Record):
    parts: list[list[int]]  # for each, the ids of its versions, the best known first
    extras: list[tuple[int, int]]  # the part that each belongs to, and its line
    follower: int | None  # the line that follows its end
    is_extra: bool


class Lines(DataFile):
    """series/all; and series/ranked, which is smaller: only what leads to a ranked title."""

    name = "series"
    lines: dict[int, LineData]


def line_data(series: Series, is_ranked_only: bool = False) -> dict[int, LineData]:
    """By their numbers. A lone title that leads nowhere, and that nothing leads to, is left out."""
    counts = [
        not is_ranked_only or any(id in series.votes for part in line.parts for id in part) for line in series.lines
    ]
    followers = set(series.followers.values())
    lines = {}
    for number, line in enumerate(series.lines):
        extras, follower = [own for own in series.extras_of(number) if counts[own[1]]], series.followers.get(number)
        is_linked = line.parent_ids or number in followers or sum(map(len, line.parts)) > 1
        if extras or follower is not None or (counts[number] and is_linked):
            lines[number] = LineData(list(map(series.versions, line.parts)), extras, follower, bool(line.parent_ids))
    return lines


def lines_around(lines: dict[int, LineData], numbers: Iterable[int]) -> dict[int, LineData]:
    """Those of `lines` that have one of the `numbers`, and their extras."""
    own = [number for number in numbers if number in lines]
    return {number: lines[number] for number in (*own, *(extra for at in own for _, extra in lines[at].extras))}


def series_data(site: Gathered) -> Files:
    return data_files(
        Lines, lambda scope: Lines(line_data(site.results.traits.series, scope == RANKED)), [RANKED, "all"]
    )
