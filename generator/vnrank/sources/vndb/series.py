"""Series: groups of titles joined by official sequel, side story and fandisc links, in reading order."""

from collections import defaultdict

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

# A row (id, vid, relation) says that vid is the `relation` of id.
LATER = ["seq", "side", "fan"]
EARLIER = {"preq": "seq", "par": "side", "orig": "fan"}
UNKNOWN_DATE = 99999999


def series_links(relations: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    """earlier, later, kind (seq, side or fan): each official link between two of `ids`, once."""
    relation = pl.col("relation")
    known = pl.all_horizontal(pl.col("id", "vid").is_in(ids.implode()))
    official = relations.filter("official", known, pl.col("id") != pl.col("vid"))
    forward = official.filter(relation.is_in(LATER)).select(earlier="id", later="vid", kind=relation)
    mirrored = official.filter(relation.is_in(list(EARLIER))).select(
        earlier="vid", later="id", kind=relation.replace(EARLIER)
    )
    return pl.concat([forward, mirrored]).unique().sort("earlier", "later", "kind")


def series_order(titles: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """id, series (the id of its first title) and part (from 0) for `titles`, which are sorted by id.

    A title without links is a series of its own.
    """
    ids = titles["id"].to_numpy()
    earlier, later = (np.searchsorted(ids, links[end].to_numpy()) for end in ("earlier", "later"))
    _, group = connected_components(coo_array((np.ones(len(earlier)), (earlier, later)), shape=(len(ids), len(ids))))
    released = titles["released"].replace(0, UNKNOWN_DATE).to_list()

    before = defaultdict(set)
    for first, second in zip(earlier.tolist(), later.tolist(), strict=True):
        before[second].add(first)
    members = defaultdict(list)
    for title in sorted(np.union1d(earlier, later).tolist(), key=released.__getitem__):
        members[group[title]].append(title)

    series, part = ids.copy(), np.zeros(len(ids), np.int32)
    for by_date in members.values():
        order = _reading_order(by_date, before)
        series[order], part[order] = ids[order[0]], np.arange(len(order))
    return pl.DataFrame({"id": ids, "series": series, "part": part})


def _reading_order(by_date: list[int], before: dict[int, set[int]]) -> list[int]:
    """Again and again, the oldest title that follows none of those left. A cycle is entered at its oldest title."""
    waits_for = {title: _ancestors(title, before) for title in by_date}
    left, order = list(by_date), []
    while left:
        remaining = set(left)
        free = next((title for title in left if not before[title] & remaining), None)
        if free is None:
            free = next(t for t in left if all(t in waits_for[other] for other in waits_for[t] & remaining))
        left.remove(free)
        order.append(free)
    return order


def _ancestors(title: int, before: dict[int, set[int]]) -> set[int]:
    found: set[int] = set()
    frontier = before[title]
    while frontier:
        found |= frontier
        frontier = set().union(*(before[other] for other in frontier)) - found
    return found
