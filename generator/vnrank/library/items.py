"""The ranked items of a model, between their ids and their positions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from vnrank.sources.table.frames import series_of
from vnrank.sources.table.ids import UNKNOWN, positions, take
from vnrank.support.arrays import Ints
from vnrank.support.errors import VnrankError

NAME_COLUMNS = {"item": "name", "other": "other_name", "because": "because_name"}


@dataclass(frozen=True)
class Items:
    """A `title` is a position among the ranked items."""

    all_ids: pl.Series  # as they were given, ranked or not
    all_names: pl.Series | None
    all_votes: Ints
    ranked: Ints  # positions in those three

    @cached_property
    def ids(self) -> pl.Series:
        return self.all_ids.gather(self.ranked)

    @cached_property
    def title_by_id(self) -> Ints:
        """For each of `all_ids`, its title or UNKNOWN."""
        titles = np.full(len(self.all_ids), UNKNOWN, np.int32)
        titles[self.ranked] = np.arange(len(self.ranked))
        return titles

    def title_of(self, item: object) -> int:
        found = int(positions(series_of([item]), self.all_ids)[0])
        if found == UNKNOWN:
            raise VnrankError(f"There is no item {item!r}.{self._hint(item)}")
        if self.title_by_id[found] == UNKNOWN:
            raise VnrankError(f"The item {item!r} has only {self.all_votes[found]:,} votes. Lower min_votes.")
        return int(self.title_by_id[found])

    def table(self) -> pl.DataFrame:
        """item, name if there are any, and votes."""
        return self.named(pl.DataFrame({"item": self.ids, "votes": self.all_votes[self.ranked]}))

    def named(self, table: pl.DataFrame) -> pl.DataFrame:
        """If there are names, each column of items is followed by one of their names."""
        columns = []
        for column in table:
            columns.append(column)
            if self.all_names is not None and column.name in NAME_COLUMNS:
                names = take(self.all_names, positions(column, self.all_ids))
                columns.append(names.alias(NAME_COLUMNS[column.name]))
        return pl.DataFrame(columns)

    def named_last(self, table: pl.DataFrame) -> pl.DataFrame:
        """The names come last, so that each other column keeps its place."""
        return self.named(table).select(*table.columns, pl.exclude(table.columns))

    def _hint(self, item: object) -> str:
        if self.all_names is None:
            return ""
        named = self.all_ids.filter(self.all_names.cast(pl.String) == str(item))
        return f" That is the name of the item {named[0]!r}." if len(named) else ""
