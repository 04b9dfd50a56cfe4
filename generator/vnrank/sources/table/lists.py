"""The ratings of users whom a model has not learned from."""

import warnings
from typing import NamedTuple

import numpy as np
import polars as pl

from vnrank.sources.table.columns import Table
from vnrank.sources.table.ids import UNKNOWN, positions, read_ids, some_of
from vnrank.sources.table.ratings import LIKED, OwnRatings, read_entries
from vnrank.sources.table.scale import within, without_unrated
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError, VnrankWarning


class NewLists(NamedTuple):
    """Their votes on items that the model has seen, sorted by user."""

    users: pl.Series  # in the order of their first rows
    user: Ints  # positions in `users`
    title_id: Ints
    vote: Floats


def read_lists(table: Table, known: OwnRatings) -> NewLists:
    """`table` has the columns user and item, and rating if `known` has."""
    everyone = read_ids(table, "user").unique(maintain_order=True)  # even those who marked every item as not rated
    table = without_unrated(table, known.options.not_rated)
    users, items, user, item, rating, order = read_entries(table)
    vote = np.full(len(user), LIKED)
    if known.scale and rating is not None:
        vote = known.scale.to_votes(within(table, rating, known.options.scale or known.scale.widened(), known.scale))

    title_ids = positions(items, known.items)
    if len(unknown := items.filter(title_ids == UNKNOWN)):
        fault = f"{table.name} has items that the ratings lack: {some_of(unknown)}."
        if len(unknown) == len(items):
            raise VnrankError(f"{fault} It has no other. The ratings have {some_of(known.items)}.")
        warnings.warn(f"{fault} They are left out.", VnrankWarning, stacklevel=2)

    user = positions(users, everyone)[user]
    order = order[np.argsort(user[order], kind="stable")]
    order = order[title_ids[item[order]] != UNKNOWN]
    return NewLists(everyone, user[order], title_ids[item[order]], vote[order])
