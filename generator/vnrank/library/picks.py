"""Picks and predicted ratings, as the tables that a model returns."""

import warnings
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from vnrank.library.fitted import FittedRatings
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.picks.scoring import best_picks
from vnrank.recommend.picks.taste import Prediction, predict_pairs
from vnrank.sources.table.columns import Table
from vnrank.sources.table.frames import eager, frame_table
from vnrank.sources.table.ids import UNKNOWN, positions, read_ids, some_of, take
from vnrank.sources.table.lists import read_lists
from vnrank.sources.table.ratings import ROLES
from vnrank.sources.table.scale import Scale
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError, VnrankWarning
from vnrank.support.parallel import both


class Users(NamedTuple):
    ids: pl.Series
    lists: ReaderLists  # their votes on ranked items


def every_user(fitted: FittedRatings) -> Users:
    votes = fitted.given.votes
    return _users(fitted, fitted.given.users, votes.voter, votes.title_id, votes.vote)


def known_users(everyone: Users, ids: pl.Series) -> Users:
    found = positions(ids, everyone.ids)
    if (found == UNKNOWN).any():
        unknown = some_of(ids.filter(found == UNKNOWN))
        raise VnrankError(f"There is no user {unknown}. For a new user, give a frame of their ratings.")
    return Users(everyone.ids.gather(found), everyone.lists.only(found))


def new_users(fitted: FittedRatings, frame: Any, name: str) -> Users:
    """`frame` has their ratings, and `name` is what messages call it."""
    table = frame_table(eager(frame, name), name, ROLES if fitted.given.scale else ROLES[:2])
    return _users(fitted, *read_lists(table, fitted.given))


def picks_table(fitted: FittedRatings, users: Users, count: int) -> pl.DataFrame:
    """A user with no rating of a ranked item would get anyone's picks, so they get one row of nulls."""
    is_blank = np.diff(users.lists.starts) == 0
    if is_blank.any():
        fault = f"There are no picks for {some_of(users.ids.filter(is_blank))}, who rated no item that has min_votes."
        if is_blank.all():
            raise VnrankError(fault)
        warnings.warn(f"{fault} Each has one row of nulls.", VnrankWarning, stacklevel=2)
    trained = fitted.recommenders
    picks = best_picks(*both(lambda: trained.weights, lambda: trained.taste), users.lists, count)
    is_shown = picks.title >= 0
    is_shown[is_blank] = np.arange(is_shown.shape[1]) == 0
    user, slot = np.nonzero(is_shown)

    columns = {"item": take(fitted.items.ids, picks.title[is_shown]), "position": pl.Series(slot + 1)}
    if fitted.given.scale:
        columns |= {
            name: pl.Series(values[is_shown]) for name, values in _ratings(picks.prediction, fitted.given.scale).items()
        }
    columns["because"] = take(fitted.items.ids, picks.because[is_shown])
    table = pl.DataFrame(columns)
    if is_blank.any():
        table = table.select(pl.when(pl.Series(~is_blank[user])).then(pl.all()))
    return table.insert_column(0, users.ids.gather(user).alias("user"))


def predicted_ratings(fitted: FittedRatings, everyone: Users, pairs: Table) -> dict[str, Floats]:
    """predicted, low and high for each row. They are NaN unless the item is ranked and the user rated such an item."""
    scale = fitted.required_scale()
    user = positions(read_ids(pairs, "user"), everyone.ids)
    title = positions(read_ids(pairs, "item"), fitted.items.ids)
    is_known = (user != UNKNOWN) & (title != UNKNOWN) & (np.diff(everyone.lists.starts)[user] > 0)
    prediction = predict_pairs(fitted.recommenders.taste, everyone.lists, user[is_known], title[is_known])
    columns = {}
    for name, values in _ratings(prediction, scale).items():
        columns[name] = np.full(len(user), np.nan)
        columns[name][is_known] = values
    return columns


def _users(fitted: FittedRatings, ids: pl.Series, user: Ints, title_id: Ints, vote: Floats) -> Users:
    title = fitted.items.title_by_id[title_id]
    is_ranked = title != UNKNOWN
    starts = np.searchsorted(user[is_ranked], np.arange(len(ids) + 1, dtype=user.dtype))
    return Users(ids, ReaderLists(starts, title[is_ranked], vote[is_ranked]))


def _ratings(prediction: Prediction, scale: Scale) -> dict[str, Floats]:
    votes = {"predicted": prediction.vote, "low": prediction.low, "high": prediction.high}
    return {name: scale.to_ratings(values.clip(1, 10)) for name, values in votes.items()}
