"""Sorts related titles into lines, in the order in which people read them: that of release.

A *part* is one story in all its versions. A *line* is a group of parts joined by sequel and prequel links. A side story
or fandisc is an *extra* of its parents, and joins no lines.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

RELATION_COLUMNS = {"id": pl.Int32, "released": pl.Int32, "relation": pl.String, "other_id": pl.Int32}
UNKNOWN_DATE = 99999999

Part = tuple[int, ...]  # the ids of its versions, the oldest first
Links = dict[str, dict[int, list[int]]]  # by relation and id, the titles that are its `relation`, the oldest first
Ages = dict[int, tuple[int, int]]  # by id, a key that sorts the oldest first


@dataclass(frozen=True)
class Line:
    parts: tuple[Part, ...]
    parent_ids: tuple[int, ...]  # if it is a line of extras


def ages(relations: pl.DataFrame) -> Ages:
    return {id: (released or UNKNOWN_DATE, id) for id, released in relations.select("id", "released").rows()}


def find_lines(relations: pl.DataFrame) -> tuple[list[Line], Links]:
    """The lines of all titles in `relations`, a lone title being a line of one part; and the links themselves.

    A row says that `other_id` is the `relation` of `id`, in VNDB's words. Each link is there from both ends.
    """
    age, released = ages(relations), dict(relations.select("id", "released").rows())
    links: Links = defaultdict(partial(defaultdict, list))  # A lambda could not be pickled.
    for id, relation, other_id in sorted(
        relations.select("id", "relation", "other_id").rows(), key=lambda r: age[r[2]]
    ):
        links[relation][id].append(other_id)

    oldest_first = sorted(age, key=age.__getitem__)
    versions: dict[int, list[int]] = {}
    original: dict[int, int] = {}
    for id in oldest_first:
        # Only an original can be remade: a version of a version is nearly always another story. Nor does an extra
        # replace its own parent.
        remade = (other for other in links["alt"][id] if other in versions and _is_remake(id, other, links, age))
        parents = {original.get(parent_id) for parent_id in parents_of(links, [id])}
        original[id] = next((other for other in remade if other not in parents), id)
        versions.setdefault(original[id], []).append(id)

    joined = DisjointSet(versions)
    for id, sequel_ids in links["seq"].items():
        for sequel_id in sequel_ids:
            joined.merge(original[id], original[sequel_id])
    groups = defaultdict(list)
    for id, part in versions.items():
        groups[joined[id]].append(tuple(part))
    ordered = (_in_reading_order(parts, links, released) for parts in groups.values())
    return [line for parts in ordered for line in _lines_of(parts, links)], links


def parents_of(links: Links, ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(parent for id in ids for parent in (*links["par"][id], *links["orig"][id])))


def _is_remake(id: int, older_id: int, links: Links, age: Ages) -> bool:
    """Whether a title may take the place of its other version.

    It may not if it continues a story that came out in between: Rance X is an alternative to Kichikuou Rance, but is
    read after Rance IX.
    """

    def came_between(prequel_id: int) -> bool:
        first_version = min(age[version] for version in (prequel_id, *links["alt"][prequel_id]))
        return age[older_id] < first_version < age[id] and prequel_id not in links["preq"][older_id]

    return not any(map(came_between, links["preq"][id]))


def _in_reading_order(parts: list[Part], links: Links, released: dict[int, int]) -> list[Part]:
    """`parts` come oldest first. A part moves before its sequel unless their dates prove that it came out later."""
    part_of = {id: part for part in parts for id in part}

    def may_be_earlier(prequel: Part, sequel: Part) -> bool:
        return _earliest(released[prequel[0]]) <= (released[sequel[0]] or UNKNOWN_DATE)

    ordered: dict[Part, None] = {}
    seen, waiting = set(), parts[::-1]
    while waiting:
        part = waiting[-1]
        if part in seen:
            ordered[waiting.pop()] = None
            continue
        seen.add(part)
        prequels = [part_of[other] for id in part for other in links["preq"].get(id, [])]
        waiting += [prequel for prequel in prequels[::-1] if prequel not in seen and may_be_earlier(prequel, part)]
    return list(ordered)


def _earliest(released: int) -> int:
    """Where the period begins that a date such as 20189999 or 20180699 stands for."""
    if released == UNKNOWN_DATE:  # To be announced, and so later than all that has a date.
        return released
    return released - (9999 if released % 10000 == 9999 else 99 if released % 100 == 99 else 0)


def _lines_of(parts: list[Part], links: Links) -> list[Line]:
    """The group's line. An extra of one of its own earlier parts stands apart, since no part waits for an extra."""
    main: list[Part] = []
    extras = []
    for part in parts:
        parent_ids = parents_of(links, part[:1])
        if any(parent_id in earlier for parent_id in parent_ids for earlier in main):
            extras.append(Line((part,), parent_ids))
        else:
            main.append(part)
    members = {id for part in parts for id in part}
    return [Line(tuple(main), tuple(id for id in parents_of(links, main[0][:1]) if id not in members)), *extras]
