"""A ranking by Strength, as the tables that a model returns."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy.special import ndtri

from vnrank.library.items import Items
from vnrank.ranking.intervals import LEVEL, rank_intervals
from vnrank.ranking.order import settled
from vnrank.ranking.strength import Strength
from vnrank.settings.ranking import StrengthSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError, VnrankWarning

SCORE_ENDS = ("score_low", "score_high")


def score_ends(strength: Strength) -> Floats:
    """Three rows, in log-odds: each item's strength, and the low and the high end of its range."""
    return settled(strength.score) + np.outer([0, -1, 1], ndtri((1 + LEVEL) / 2) * strength.error)


@dataclass(frozen=True)
class Ranked:
    """Where the items fall into groups that nobody links, each group is ranked on its own."""

    items: Items
    strength: Strength
    settings: StrengthSettings
    scores: Floats  # `score_ends`, on the scale that users know

    @cached_property
    def ranges(self) -> tuple[Ints, Ints]:
        return rank_intervals(self.strength, self.settings)

    @cached_property
    def table(self) -> pl.DataFrame:
        low, high = self.ranges
        ranks = {"rank": self.strength.ranks, "rank_low": low, "rank_high": high}
        numbers = dict(zip(("score", *SCORE_ENDS), self.scores, strict=True))
        error = np.where(np.isnan(self.strength.score), np.nan, self.strength.error)
        numbers |= {"strength": settled(self.strength.score), "error": error}
        table = self.items.table().with_columns(
            *(pl.Series(name, values).replace(0, None) for name, values in ranks.items()),
            *(pl.Series(name, values, nan_to_null=True) for name, values in numbers.items()),
        )
        if self.strength.is_provisional.any():
            table = table.with_columns(provisional=self.strength.is_provisional)
        return self.in_order(table, "rank")

    def chance(self, first: object, second: object) -> float:
        chance = float(self.strength.chance(self.items.title_of(first), self.items.title_of(second)))
        if np.isnan(chance):
            raise VnrankError(f"Nobody links {first!r} to {second!r}, even through other items: they have no order.")
        return chance

    def with_ranks(self, table: pl.DataFrame, ranks: Mapping[str, str]) -> pl.DataFrame:
        """`table` has a row for each item, in their order. `ranks` maps each column of scores to that of its ranks."""
        return table.with_columns(
            pl.Series(rank, replace(self.strength, score=table[score].to_numpy()).ranks).replace(0, None)
            for score, rank in ranks.items()
        )

    def in_order(self, table: pl.DataFrame, rank: str) -> pl.DataFrame:
        """Sorts a table with a row for each item. Several groups add the column `group`, 1 for the largest."""
        if self.strength.n_groups <= 1:
            return table.sort(rank, nulls_last=True, maintain_order=True)
        first, second = (self.items.ids[int(np.argmax(self.strength.group == group))] for group in (0, 1))
        warnings.warn(
            f"The items fall into {self.strength.n_groups:,} groups that nobody links, such as those of {first!r} and "
            f"{second!r}. Ranks and scores hold only within a group: see the column `group`.",
            VnrankWarning,
            stacklevel=2,
        )
        table = table.with_columns(group=pl.Series(self.strength.group + 1, dtype=pl.Int32).replace(0, None))
        return table.sort("group", rank, nulls_last=True, maintain_order=True)
