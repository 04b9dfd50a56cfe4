"""What a build keeps in memory of each recorded day, and which days may be compared."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from vnrank.history.files import Snapshot, history_files, read_snapshot
from vnrank.ranking.keys import MAIN_KEY, PONET_KEYS
from vnrank.settings.load import Settings
from vnrank.support.arrays import Ints

# These set limits, precision or the ranges. They leave the ranking what it is.
NOT_SHAPING = {"max_iterations", "tolerance", "draws", "seed"}
_DEFAULTS = Settings().of_ranking()


class Recipe(NamedTuple):
    """All that shaped one method's ranks. A difference between two days is movement only if these are equal."""

    revision: int
    settings: dict[str, Any]


@dataclass(frozen=True)
class Day:
    """A snapshot with one method's ranks alone: years of them all would take gigabytes."""

    date: datetime.date
    votes: int
    table_rows: dict[str, int]
    recipes: dict[str, Recipe]
    ids: Ints
    main_ranks: Ints
    whole: Callable[[], Snapshot]

    @classmethod
    def of(cls, snapshot: Snapshot, whole: Callable[[], Snapshot]) -> "Day":
        recipes = {key: _recipe(snapshot, key) for key in snapshot.ranks}
        ids = np.array(snapshot.ids, np.int32)
        main_ranks = np.array(snapshot.ranks.get(MAIN_KEY, np.zeros(len(ids))), np.int32)
        return cls(snapshot.date, snapshot.votes, snapshot.table_rows, recipes, ids, main_ranks, whole)

    def is_comparable(self, other: "Day", key: str) -> bool:
        return self.recipes.get(key) == other.recipes.get(key)


def read_days(folder: Path) -> list[Day]:
    """Oldest first. Every file is read in full, so damage is noticed while the branch can still mend it."""
    return [Day.of(read_snapshot(path), partial(read_snapshot, path)) for path in history_files(folder)]


def _recipe(snapshot: Snapshot, key: str) -> Recipe:
    def table(settings: dict[str, Any], name: str) -> dict[str, Any]:
        return found if isinstance(found := settings.get(name), dict) else {}

    def shaping(settings: dict[str, Any]) -> dict[str, Any]:
        ranking = table(settings, "ranking")
        own = {} if key in PONET_KEYS else table(ranking, key)
        games = {} if key == MAIN_KEY else {"min_common_votes": ranking.get("min_common_votes")}
        named = {"min_votes": settings.get("min_votes"), **games, **own}
        return {name: value for name, value in named.items() if name not in NOT_SHAPING and value is not None}

    # A setting that a file does not name had its default.
    return Recipe(snapshot.revisions.get(key, 1), shaping(_DEFAULTS) | shaping(snapshot.settings))
