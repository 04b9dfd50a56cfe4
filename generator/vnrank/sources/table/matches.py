"""A table of winners and losers, as numbers."""

from dataclasses import dataclass

import polars as pl

from vnrank.sources.table.columns import Table
from vnrank.sources.table.ids import as_text, check_spellings, numbered, read_ids
from vnrank.support.arrays import Ints
from vnrank.support.errors import VnrankError

MATCH_ROLES = ("winner", "loser")


@dataclass(frozen=True)
class OwnMatches:
    items: pl.Series  # sorted, as they were given
    winner: Ints  # of each match, as a position in `items`
    loser: Ints


def read_matches(table: Table) -> OwnMatches:
    if table.rows.is_empty():
        raise VnrankError(f"There are no matches: {table.name} has no rows.")
    sides = [read_ids(table, role) for role in MATCH_ROLES]
    if sides[0].dtype != sides[1].dtype:
        are_numbers = all(side.dtype.is_numeric() for side in sides)
        sides = [side.cast(pl.Int64) if are_numbers else as_text(side) for side in sides]
    items, item = numbered(pl.concat(sides).alias("item"))
    check_spellings(table, "item", items)
    winner, loser = item.reshape(2, -1)
    table.refuse(pl.Series(winner == loser), lambda row: f"{sides[0][row]!r} is both the winner and the loser")
    return OwnMatches(items, winner, loser)
