"""The rules of series: what comes before a title, where to start, and how to go on.

They are worked out here once. static/js/reader/series.js reads the result, and repeats only `next_steps`.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from vnrank.catalogue.families import joined_parts
from vnrank.catalogue.lines import Ages, Line, Links, Part, ages, find_lines
from vnrank.support.arrays import Bools, Ints

# With this many times the votes of each title before it, a title is evidently read without them.
WAY_IN_RATIO = 1.5


class Place(NamedTuple):
    line: int
    part: int


Kind = Literal["part", "extra", "family"]


class Step(NamedTuple):
    """One part that a reader can go on to."""

    kind: Kind  # the next part of a line; the first of a line of extras; or what follows a line in its family
    after_id: int  # the title that leads to it
    ids: tuple[int, ...]  # its versions, the best known first. They may be unranked, or not out yet


class Standings(NamedTuple):
    """One value for each ranked title."""

    line: Ints  # equal within a line
    series: Ints  # equal within a line and its extras; a crossover goes with its best-known parent
    start: Ints  # the title to begin with; itself if nothing ranked comes before it
    is_way_in: Bools
    is_extra: Bools
    has_earlier_part: Bools  # ranked or not, even if it is a way in. An extra's parent is one


@dataclass(frozen=True)
class Series:
    lines: list[Line]
    links: Links
    age: Ages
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
        has_earlier_part = is_extra.copy()
        for id, title in index.items():
            if not (place := self.places.get(id)):
                continue
            route = self._route_to(place)
            line[title], series[title] = place.line, route[0].line
            is_extra[title] = bool(self.lines[place.line].parent_ids)
            has_earlier_part[title] = is_extra[title] or place.part > 0
            if before := [other for step in route for other in self._ranked_before(step, place)]:
                start[title] = index[before[0]]
                is_way_in[title] = all(self.votes[id] >= WAY_IN_RATIO * self.votes[other] for other in before)
        return Standings(line, series, start, is_way_in, is_extra, has_earlier_part)

    def versions(self, part: Part) -> list[int]:
        """The best known first, and the unranked ones last."""
        return sorted(part, key=lambda id: -self.votes.get(id, 0))

    def ranked_versions(self, part: Part) -> list[int]:
        return [id for id in self.versions(part) if id in self.votes]

    def family_of(self, id: int) -> list[Part]:
        """The parts of its own line and of all that share a series or setting with it, in order of release; or none."""
        return self._families.get(self.places[id].line, []) if id in self.places else []

    def first_of_series(self, id: int) -> int | None:
        """The title that began its series, if that is in another line. A shared setting makes no series."""
        if not (place := self.places.get(id)) or not (parts := self._same_series.get(place.line)):
            return None
        return None if self.places[parts[0][0]].line == place.line else self.versions(parts[0])[0]

    @cached_property
    def followers(self) -> dict[int, int]:
        """By line, the one that follows its end: the next of its family to begin, extras and unranked titles aside."""
        followers = {}
        for line, family in self._families.items():
            later = family[family.index(self.lines[line].parts[-1]) + 1 :]
            for place in (self.places[part[0]] for part in later if self.ranked_versions(part)):
                if place.part == 0 and not self.lines[place.line].parent_ids:
                    followers[line] = place.line
                    break
        return followers

    def extras_of(self, line: int) -> list[tuple[int, int]]:
        """(the earliest part of `line` that it belongs to, the line of extras), in the order of the parts."""
        return self._extras.get(line, [])

    def next_steps(
        self,
        finished_ids: Iterable[int],
        dropped_ids: Iterable[int] = (),
        begun_ids: Container[int] = (),
        refused_ids: Container[int] = (),
    ) -> list[Step]:
        """Where a reader can go on. They are reading or have stalled `begun_ids`, and have blacklisted `refused_ids`.

        1. In each line they have got to the furthest part that they finished or dropped, whatever they skipped. The
           line goes on if they finished a version of that part.
        2. A line that goes on offers its next part, or at its end the first part of its follower. It also offers the
           first part of each line of extras of the parts so far. A line in which they have got anywhere is only offered
           by its own progress.
        3. A part is held back, with nothing in its place, if a version is begun or the best known is refused.

        A filter may only choose among a step's `ids`, so it cannot skip a part.
        """
        furthest: dict[int, tuple[int, bool, int]] = {}
        for goes_on, ids in ((True, finished_ids), (False, dropped_ids)):
            for id in ids:
                if place := self.places.get(id):
                    reached = (place.part, goes_on, id)
                    furthest[place.line] = max(reached, furthest.get(place.line, reached))

        offers: dict[Place, tuple[Kind, int]] = {}
        for line, (far, goes_on, id) in furthest.items():
            if not goes_on:
                continue
            if far + 1 < len(self.lines[line].parts):
                offers[Place(line, far + 1)] = "part", id
            elif (follower := self.followers.get(line)) is not None and follower not in furthest:
                offers.setdefault(Place(follower, 0), ("family", id))
            for part, extra in self.extras_of(line):
                if part <= far and extra not in furthest:
                    offers.setdefault(Place(extra, 0), ("extra", id))

        steps = []
        for (line, part), (kind, after_id) in offers.items():
            versions = self.versions(self.lines[line].parts[part])
            if versions[0] not in refused_ids and not any(id in begun_ids for id in versions):
                steps.append(Step(kind, after_id, tuple(id for id in versions if id not in refused_ids)))
        return steps

    def step_after(self, id: int) -> Step | None:
        """The next part of a title's line, even a line of extras; or where that ends, the next title of its family."""
        return next((step for step in self.next_steps([id]) if step.kind != "extra"), None)

    def continuations(self, read_ids: Iterable[int], given_up_ids: Iterable[int] = ()) -> tuple[list[int], list[int]]:
        """The ranked titles of `next_steps`: (the next parts of main lines, the extras)."""
        given_up = set(given_up_ids)
        steps = self.next_steps([id for id in read_ids if id not in given_up], given_up)
        ids = [step.ids[0] for step in steps if step.kind != "family" and step.ids[0] in self.votes]
        extras = [id for id in ids if self.lines[self.places[id].line].parent_ids]
        return [id for id in ids if id not in extras], extras

    @cached_property
    def _families(self) -> dict[int, list[Part]]:
        return joined_parts(self.lines, self.links, self.age, ("ser", "set"))

    @cached_property
    def _same_series(self) -> dict[int, list[Part]]:
        return joined_parts(self.lines, self.links, self.age, ("ser",))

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
    return Series(lines, links, ages(relations), ids, dict(zip(ids.tolist(), vote_counts.tolist(), strict=True)))
