"""Which votes count, and on what day."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from vnrank.sources.vndb.copytext import DATE, bad_row
from vnrank.sources.vndb.tables import Tables
from vnrank.support.arrays import Bools, Ints

NO_DAY = -1
EARLIEST_FINISH = date(1980, 1, 1)


@dataclass(frozen=True)
class Votes:
    """Every counted vote, sorted by voter and then title. Voters are renumbered: VNDB's user ids end here."""

    voter: Ints  # int32
    title: Ints  # int32: VNDB's number, 17 for v17
    vote: Ints  # int16, 10 to 100
    day: Ints  # int32: days since 1970, or NO_DAY

    def where(self, kept: Bools) -> "Votes":
        return Votes(self.voter[kept], self.title[kept], self.vote[kept], self.day[kept])


def counted_votes(tables: Tables, today: date) -> Votes:
    """The votes of users who are not ignored. A vote's day is `finished` if that is plausible, else `vote_date`."""
    entries, users = tables["ulist_vns"], tables["users"]
    for column, prefix, table in (("uid", "u", "users"), ("vid", "v", "vn")):
        strays = entries.filter(~pl.col(column).is_in(tables[table]["id"].implode()))
        if strays.height:
            raise bad_row("ulist_vns", strays["row"][0], f"{prefix}{strays[column][0]} is not in table {table}")

    finished = DATE.parse(pl.col("finished"))
    day = pl.when(finished.is_between(EARLIEST_FINISH, today)).then(finished).otherwise("vote_date")
    counted = (
        entries.filter(~pl.col("uid").is_in(users.filter("ign_votes")["id"].implode()))
        .select("uid", "vid", pl.col("vote").cast(pl.Int16), day=day.cast(pl.Int32).fill_null(NO_DAY))
        .sort("uid", "vid")
        .select(pl.col("uid").rle_id().cast(pl.Int32), "vid", "vote", "day")
    )
    return Votes(*(column.to_numpy(writable=True) for column in counted))
