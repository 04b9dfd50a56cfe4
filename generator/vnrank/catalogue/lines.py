"""Sorts related titles into lines, in the order in which people read them: that of release.

A *part* is one story in all its versions. A *line* is a group of parts joined by sequel and prequel links. A side story
or fandisc is an *extra* of its parents, and joins no lines.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

RELATION_COLUMNS = {"id": pl.Int32, "released": pl.Int32, "relation": pl.String, "other_id": pl.Int32}
UNKNOWN_DATE = 99999999

Part = tuple[int, ...]  # the ids of its versions, the oldest first
Links = dict[str, dict[int, list[int]]]  # by relation and id, the titles that are its `relation`, the oldest first


@dataclass(frozen=True)
class Line:
    parts: tuple[Part, ...]
    parent_ids: tuple[int, ...]  # if it is a line of extras


def find_lines(relations: pl.DataFrame) -> tuple[list[Line], Links]:
    """The lines of all titles in `relations`, a lone title being a line of one part; and the links themselves.

    A row says that `other_id` is the `relation` of `id`, in VNDB's words. Each link is there from both ends.
    """
    age = {id: (released or UNKNOWN_DATE, id) for id, released in relations.select("id", "released").rows()}
    links: Links = defaultdict(lambda: defaultdict(list))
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
    return [line for parts in groups.values() for line in _lines_of(parts, links)], links


def parents_of(links: Links, ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(parent for id in ids for parent in (*links["par"][id], *links["orig"][id])))


def _is_remake(id: int, older_id: int, links: Links, age: dict[int, tuple[int, int]]) -> bool:
    """Whether a title may take the place of its other version.

    It may not if it continues a story that came out in between: Rance X is an alternative to Kichikuou Rance, but is
    read after Rance IX.
    """

    def came_between(prequel_id: int) -> bool:
        first_version = min(age[version] for version in (prequel_id, *links["alt"][prequel_id]))
        return age[older_id] < first_version < age[id] and prequel_id not in links["preq"][older_id]

    return not any(map(came_between, links["preq"][id]))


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
