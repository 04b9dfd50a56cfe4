"""Who rose, who fell and who is new, for the Movers page and the feed."""

import numpy as np

from vnrank.history.movement import Ranks
from vnrank.site.gather.numbers import whole_numbers
from vnrank.site.results import Results
from vnrank.site.views.lists import Changes, Shelf
from vnrank.site.views.shown import signed
from vnrank.support.arrays import Bools, Ints

ON_THE_PAGE, IN_THE_FEED = 12, 5
# The largest moves are all in the crowded middle, so those of the top have a list of their own.
TOP = 100


def periods(results: Results) -> list[Changes] | None:
    if not (movement := results.movement):
        return None
    return [_changes(results.ids, before, movement.course[-1], ON_THE_PAGE) for before in movement.periods]


def news(results: Results) -> list[Changes]:
    days = results.movement.news if results.movement else []
    return [_changes(results.ids, before, day, IN_THE_FEED) for before, day in days]


def _changes(ids: Ints, before: Ranks | None, after: Ranks, limit: int) -> Changes:
    """Moves go by the number of places, and new entries by rank."""
    old, new = (before or after).ranks, after.ranks
    places = np.where((old > 0) & (new > 0), old - new, 0)
    order = np.lexsort((new, -np.abs(places)))

    def moves(among: Bools) -> Shelf:
        titles = order[among[order]]
        figures = {
            "rank": whole_numbers(new[titles]),
            "rise": [signed("▲", own) for own in places[titles].tolist()],
            "fall": [signed("▼", -own) for own in places[titles].tolist()],
        }
        return Shelf(ids[titles].tolist(), limit, figures)

    kinds = {
        "top": (places != 0) & (np.minimum(old, new) <= TOP),
        "entries": (old == 0) & (new > 0),
        "risers": places > 0,
        "fallers": places < 0,
    }
    return Changes(before.date if before else None, after.date, {key: moves(among) for key, among in kinds.items()})
