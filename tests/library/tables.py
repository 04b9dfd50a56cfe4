"""Tables of ratings for the library's tests."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np
import polars as pl

from tests.commands import digests, succeeds
from tests.lists import random_lists

CLEAN = "user,item,rating,date\n" + "".join(
    f"{user},{item},{vote / 20},{date(1970, 1, 1) + timedelta(day)}\n"
    for user, votes in enumerate(random_lists(0, voters=60))
    for item, (vote, day) in votes.items()
)
RATINGS = pl.read_csv(CLEAN.encode(), try_parse_dates=True)


def table(rows, columns=("user", "item", "rating", "date")):
    return pl.DataFrame(rows, list(columns[: len(rows[0])]), orient="row", infer_schema_length=None)


def two_tastes(users=300, items=20):
    """Half of the users give the even items about 500 and the odd ones about 100, and half do the opposite."""
    rng = np.random.default_rng(0)
    user, item = np.nonzero(rng.random((users, items)) < 0.7)
    rating = np.where(user % 2 == item % 2, 500, 100) + rng.integers(-20, 20, len(user))
    return pl.DataFrame({"user": user, "item": item, "rating": rating})


def stars(seed=0, users=200, items=12, lowest=1, highest=5, step=1.0):
    """Item 0 is the best and the last the worst. Each user rates about two in three, on days within ten years."""
    rng = np.random.default_rng(seed)
    user, item = np.nonzero(rng.random((users, items)) < 0.67)
    share = np.linspace(0.85, 0.25, items)[item] + rng.normal(0, 0.17, len(item))
    rating = np.clip(np.round((lowest + share * (highest - lowest)) / step) * step, lowest, highest)
    day = pl.Series(rng.integers(15_000, 18_650, len(item)), dtype=pl.Int32).cast(pl.Date)
    return pl.DataFrame({"user": user, "item": item, "rating": rating, "date": day})


def with_cell(frame, row, column, value):
    return frame.with_columns(frame[column].clone().scatter(row, value))


def ranked(text, *options, encoding="utf-8"):
    """The digests of the CSV files that `vnrank rank` writes for this text."""
    Path("ratings.csv").write_bytes(text.encode(encoding))
    succeeds("rank", "ratings.csv", "--out", "out", "--min-votes", 5, *options)
    return digests(Path("out"))
