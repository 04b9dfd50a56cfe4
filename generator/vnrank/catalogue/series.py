"""The rules of series: what comes before a title, where to start, and how to go on.

They are worked out here once. static/js/reader/series.js reads the result, and repeats only `continuations`.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from vnrank.catalogue.lines import Line, Links, Part, find_lines
from vnrank.support.arrays import Bools, Ints

# With this many times the votes of each title before it, a title is evidently read without them.
WAY_IN_RATIO = 1.5


class Place(NamedTuple):
    line: int
    part: int


class Standings(NamedTuple):
    """One value for each ranked title."""

    line: Ints  # equal within a line
    series: Ints  # equal within a line and its extras; a crossover goes with its best-known parent
    start: Ints  # the title to begin with; itself if nothing ranked comes before it
    is_way_in: Bools
    is_extra: Bools


@dataclass(frozen=True)
class Series:
    lines: list[Line]
    links: Links
    ids: Ints  # of the ranked titles
    votes: dict[int, int]  # by id, of the ranked titles

    @cached_property
    def places(self) -> dict[int, Place]:
        """By id. A title without relations has none."""
        return {
            id: Place(number, position)
            for number, line in enumerate(self.lines)
            for position, part in enumerate(line.parts)
            for id in part
        }

    @cached_property
    def standings(self) -> Standings:
        index = {id: title for title, id in enumerate(self.ids.tolist())}
        line, start = np.arange(len(index)) + len(self.lines), np.arange(len(index))
        series = line.copy()
        is_way_in, is_extra = np.ones(len(index), bool), np.zeros(len(index), bool)
        for id, title in index.items():
            if not (place := self.places.get(id)):
                continue
            route = self._route_to(place)
            line[title], series[title] = place.line, route[0].line
            is_extra[title] = bool(self.lines[place.line].parent_ids)
            if before := [other for step in route for other in self._ranked_before(step, place)]:
                start[title] = index[before[0]]
                is_way_in[title] = all(self.votes[id] >= WAY_IN_RATIO * self.votes[other] for other in before)
        return Standings(line, series, start, is_way_in, is_extra)

    def ranked_versions(self, part: Part) -> list[int]:
        """The best known first."""
        return sorted((id for id in part if id in self.votes), key=lambda id: -self.votes[id])

    def extras_of(self, line: int) -> list[tuple[int, int]]:
        """(the earliest part of `line` that it belongs to, the line of extras), in the order of the parts."""
        return self._extras.get(line, [])

    def continuations(self, read_ids: Iterable[int], given_up_ids: Iterable[int] = ()) -> tuple[list[int], list[int]]:
        """For someone who has read these: (the next ranked part of each line, the extras that are open to them).

        Whoever has read a part has got that far, whatever they skipped. A line ends for them if they gave up its
        furthest part.
        """
        reached: dict[int, int] = {}
        for place in filter(None, map(self.places.get, read_ids)):
            reached[place.line] = max(place.part, reached.get(place.line, 0))
        ended = {line for line, part in filter(None, map(self.places.get, given_up_ids)) if reached[line] == part}
        going = {line: far for line, far in reached.items() if line not in ended}

        def next_in(line: int) -> list[int]:
            later = self.lines[line].parts[reached.get(line, -1) + 1 :]
            return [id for part in later for id in self.ranked_versions(part)][:1]

        opened = [extra for line, far in going.items() for part, extra in self.extras_of(line) if part <= far]
        extras = dict.fromkeys([*opened, *(line for line in going if self.lines[line].parent_ids)])
        next_parts = [id for line in going if line not in extras for id in next_in(line)]
        return next_parts, [id for line in extras if line not in ended for id in next_in(line)]

    @cached_property
    def _extras(self) -> dict[int, list[tuple[int, int]]]:
        earliest: dict[int, dict[int, int]] = defaultdict(dict)
        for number, line in enumerate(self.lines):
            for place in sorted(self.places[id] for id in line.parent_ids):
                earliest[place.line].setdefault(number, place.part)
        return {line: sorted((part, extra) for extra, part in parts.items()) for line, parts in earliest.items()}

    def _route_to(self, place: Place) -> list[Place]:
        """The places that lead to `place`: by the best-known parent of each line of extras, back to a main line."""
        route = [place]
        while parent_ids := self.lines[route[0].line].parent_ids:
            parent = self.places[max(parent_ids, key=lambda id: self.votes.get(id, 0))]
            if any(step.line == parent.line for step in route):  # Nothing keeps VNDB's links from forming a cycle.
                break
            route.insert(0, parent)
        return route

    def _ranked_before(self, step: Place, goal: Place) -> list[int]:
        """The ranked titles of a line up to a step on the way to `goal`, in order."""
        parts = self.lines[step.line].parts[: step.part + (step != goal)]
        return [id for part in parts for id in self.ranked_versions(part)]


def find_series(relations: pl.DataFrame, ids: Ints, vote_counts: Ints) -> Series:
    """`relations` has the columns of `RELATION_COLUMNS`; `ids` are the ranked titles."""
    lines, links = find_lines(relations)
    return Series(lines, links, ids, dict(zip(ids.tolist(), vote_counts.tolist(), strict=True)))
