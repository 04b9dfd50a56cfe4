"""Which votes count, and on what day."""

from datetime import date

import polars as pl

from vnrank.sources.vndb.tables import Tables
from vnrank.votes.counted import NO_DAY, Votes, day_number
from vnrank.votes.trust import account_trust, among_peers

EARLIEST_FINISH = date(1980, 1, 1)


def counted_votes(tables: Tables, today: date) -> Votes:
    """The votes of users who are not ignored. A vote's day is `finished` if that is plausible, else `vote_date`."""
    ignored = tables["users"].filter("ign_votes")["id"].implode()
    finished = pl.col("finished")
    read_on = pl.when(finished.is_between(EARLIEST_FINISH, today)).then(finished).otherwise("vote_date")
    counted = (
        tables["ulist_vns"]
        .lazy()
        .filter(pl.col("vote").is_not_null(), ~pl.col("uid").is_in(ignored))
        .select("uid", "vid", "vote", "vote_date", read_on=read_on)
        .sort(pl.col("uid").cast(pl.Int64) * 2**32 + pl.col("vid"))
        .select(
            pl.col("uid").rle_id().cast(pl.Int32),
            "vid",
            "vote",
            pl.col("read_on", "vote_date").cast(pl.Int32).fill_null(NO_DAY),
        )
        .collect()
    )
    voter, title_id, vote, day, cast_day = (column.to_numpy(writable=True) for column in counted)
    return Votes(voter, title_id, vote / 10, day, among_peers(account_trust(voter, cast_day, day_number(today))))
