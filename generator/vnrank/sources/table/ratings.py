"""Turns a table of ratings into votes: numbered voters and titles, on the scale of 1 to 10."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import polars as pl

from vnrank.sources.table.columns import Table, read_dates, read_ids, read_numbers
from vnrank.support.arrays import Floats
from vnrank.support.errors import VnrankError
from vnrank.votes.counted import EPOCH, NO_DAY, Votes, day_number
from vnrank.votes.trust import make_votes

ROLES = ("user", "item", "rating")


class Scale(NamedTuple):
    """The lowest rating becomes a vote of 1, and the highest a 10. If they are equal, every vote is a 10."""

    lowest: float
    highest: float

    def to_votes(self, ratings: Floats) -> Floats:
        return 10 - (self.highest - ratings) * 9 / ((self.highest - self.lowest) or 1)

    def to_ratings(self, votes: Floats) -> Floats:
        return self.highest - (10 - votes) / 9 * (self.highest - self.lowest)


@dataclass(frozen=True)
class OwnRatings:
    votes: Votes
    items: pl.Series  # sorted, as they were given. An item's position is its title id
    scale: Scale
    last_date: date | None


def checked_rows(table: Table) -> pl.DataFrame:
    """user, item and rating, with a message for the first row that is wrong."""
    rows = pl.DataFrame([read_ids(table, "user"), read_ids(table, "item"), read_numbers(table, "rating")])

    def repeat(row: int) -> str:
        user, item, _ = rows.row(row)
        first = ((rows["user"] == user) & (rows["item"] == item)).arg_true()[0]
        return f"user {user!r} has already rated item {item!r} ({table.place(first)}). Keep one of the two"

    table.refuse(~rows.select(pl.struct("user", "item").is_first_distinct()).to_series(), repeat)
    return rows


def read_ratings(
    table: Table, today: date | None = None, date_format: str | None = None, trust: bool = False
) -> OwnRatings:
    """With `trust`, accounts are judged as of `today`, which by default is the last date in the table."""
    rows = checked_rows(table)
    if rows.is_empty():
        raise VnrankError("There are no ratings.")
    dates = read_dates(table, date_format) if "date" in table.rows else pl.repeat(None, rows.height, eager=True)
    numbered = rows.select(
        pl.col("user", "item").rank("dense").cast(pl.Int32) - 1, "rating", day=dates.cast(pl.Int32).fill_null(NO_DAY)
    ).sort(pl.col("user").cast(pl.Int64) * 2**32 + pl.col("item"))
    voter, title_id, rating, day = (column.to_numpy(writable=True) for column in numbered)
    scale = Scale(float(rating.min()), float(rating.max()))
    votes = make_votes(
        voter, title_id, scale.to_votes(rating), day, defended=trust, today=day_number(today) if today else None
    )
    return OwnRatings(
        votes, rows["item"].unique().sort(), scale, EPOCH + timedelta(int(day.max())) if day.max() != NO_DAY else None
    )
