"""Turns a table of ratings into votes: numbered voters and titles, on the scale of 1 to 10."""

import warnings
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from vnrank.sources.table.columns import Table, read_dates, read_numbers
from vnrank.sources.table.ids import check_spellings, numbered, read_ids
from vnrank.sources.table.scale import Scale, inferred_scale, within, without_unrated
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError, VnrankWarning
from vnrank.votes.counted import EPOCH, NO_DAY, Votes, day_number
from vnrank.votes.trust import make_votes

ROLES = ("user", "item", "rating")
LIKED = 10.0  # the vote for an item that a user had, and gave no rating


@dataclass(frozen=True)
class RatingOptions:
    scale: Scale | None = None  # None infers it
    not_rated: tuple[float | str, ...] = ()  # the ratings that stand for none
    trust: bool = False
    today: date | None = None  # as of when `trust` counts accounts' ages; by default the last date
    date_format: str | None = None


@dataclass(frozen=True)
class OwnRatings:
    votes: Votes
    users: pl.Series  # sorted, as they were given. A user's position is their number as a voter
    items: pl.Series  # likewise. An item's position is its title id
    scale: Scale | None  # None if the table only says who had what
    last_date: date | None
    options: RatingOptions


class Entries(NamedTuple):
    """A table's rows as numbers, in its own order."""

    users: pl.Series
    items: pl.Series
    user: Ints  # positions in `users`
    item: Ints
    rating: Floats | None
    order: Ints  # the rows by user and then item, each pair once


def read_entries(table: Table) -> Entries:
    """Raises an error for the first row that is wrong."""
    (users, user), (items, item) = numbered(read_ids(table, "user")), numbered(read_ids(table, "item"))
    rating = read_numbers(table, "rating").to_numpy() if "rating" in table.rows else None
    # Laying out a sparse matrix sorts the rows in linear time. It adds up the rows of a repeated pair.
    order = sparse.csr_array((np.arange(len(user)), (user, item)), shape=(len(users), len(items))).data
    if len(order) < len(user):
        pair = user.astype(np.int64) * len(items) + item
        if rating is not None:
            table.refuse(
                ~pl.Series(pair).is_first_distinct(),
                lambda row: (
                    f"user {users[int(user[row])]!r} has already rated item {items[int(item[row])]!r} "
                    f"({table.place(int(np.argmax(pair == pair[row])))}). Keep one of the two"
                ),
            )
        order = np.unique(pair, return_index=True)[1]
    return Entries(users, items, user, item, rating, order)


def read_ratings(table: Table, options: RatingOptions) -> OwnRatings:
    """`table` has the columns user and item, and may have rating and date."""
    table = without_unrated(table, options.not_rated)
    if table.rows.is_empty():
        raise VnrankError(f"There are no ratings: {table.name} has no row with one.")
    day = np.full(table.rows.height, NO_DAY, np.int32)
    if "date" in table.rows:
        day = read_dates(table, options.date_format).cast(pl.Int32).fill_null(NO_DAY).to_numpy()
    if "rating" not in table.rows and "date" in table.rows:
        # Of a user's many plays or purchases of one item, the first says when they took it up.
        rows = table.rows.select("user", "item", day=pl.Series(day).replace(NO_DAY, None))
        day = rows.select(pl.col("day").min().over("user", "item").fill_null(NO_DAY)).to_series().to_numpy()
    users, items, user, item, rating, order = read_entries(table)
    check_spellings(table, "item", items)
    check_spellings(table, "user", users)

    if rating is None:
        scale, vote = None, np.full(len(order), LIKED)
    else:
        scale = options.scale or inferred_scale(table, rating, item)
        vote = scale.to_votes(within(table, rating, scale, scale)[order])
    today = day_number(options.today) if options.today else None
    votes = make_votes(user[order], item[order], vote, day[order], defended=options.trust, today=today)
    last_date = EPOCH + timedelta(int(day.max())) if day.max() != NO_DAY else None
    if options.trust and not last_date:
        remedy = "give --date-column" if table.is_file else "name it date"
        note = f"{table.name} has no dates, so trust weighs down short lists alone, and not new accounts or bursts."
        warnings.warn(f"{note} If a column holds them, {remedy}.", VnrankWarning, stacklevel=2)
    return OwnRatings(votes, users, items, scale, last_date, options)
