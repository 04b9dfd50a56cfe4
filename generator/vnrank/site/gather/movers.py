"""Who rose, who fell and who is new, for the Movers page and the feed."""

from collections.abc import Callable, Sequence

import numpy as np

from vnrank.history.movement import Ranks
from vnrank.site import addresses
from vnrank.site.gather.shelves import Shelves, head_of
from vnrank.site.material import Material
from vnrank.site.pages.views import Changes, Move, Shelf
from vnrank.support.arrays import Bools, Ints

ON_THE_PAGE, IN_THE_FEED = 12, 5
# The largest moves are all in the crowded middle, so those of the top have a list of their own.
TOP = 100


def periods(material: Material, shelves: Shelves) -> list[Changes] | None:
    if not (movement := material.movement):
        return None

    def changes(before: Ranks) -> Changes:
        def shelf(name: str, moves: Sequence[Move]) -> Shelf:
            return shelves.add(addresses.MOVERS, f"{name}-{before.date}", moves, ON_THE_PAGE)

        return _changes(material.ids, before, movement.course[-1], shelf)

    return list(map(changes, movement.periods))


def news(material: Material) -> list[Changes]:
    days = material.movement.news if material.movement else []
    return [_changes(material.ids, before, day, lambda _, moves: head_of(moves, IN_THE_FEED)) for before, day in days]


def _changes(ids: Ints, before: Ranks | None, after: Ranks, shelf: Callable[[str, Sequence[Move]], Shelf]) -> Changes:
    """Moves go by the number of places, and new entries by rank."""
    old, new = (before or after).ranks, after.ranks
    places = np.where((old > 0) & (new > 0), old - new, 0)
    order = np.lexsort((new, -np.abs(places)))

    def moves(name: str, among: Bools) -> Shelf:
        titles = order[among[order]]
        return shelf(name, list(map(Move, *(values[titles].tolist() for values in (ids, new, places)))))

    return Changes(
        since=before.date if before else None,
        until=after.date,
        risers=moves("risers", places > 0),
        fallers=moves("fallers", places < 0),
        top=moves("top", (places != 0) & (np.minimum(old, new) <= TOP)),
        entries=moves("entries", (old == 0) & (new > 0)),
    )
