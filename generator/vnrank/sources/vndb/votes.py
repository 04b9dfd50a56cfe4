"""Which votes count, on what day, and how far their accounts are trusted."""

from datetime import date

import polars as pl

from vnrank.sources.vndb.tables import Tables
from vnrank.votes.counted import NO_DAY, Votes, day_number
from vnrank.votes.trust import among_peers, trust_between

EARLIEST_FINISH = date(1980, 1, 1)


def counted_votes(tables: Tables, accounts: pl.DataFrame, today: date) -> Votes:
    """The votes of users who are not ignored. A vote's day is `finished` if that is plausible, else `vote_date`."""
    finished = pl.col("finished")
    read_on = pl.when(finished.is_between(EARLIEST_FINISH, today)).then(finished).otherwise("vote_date")
    counted = (
        _entries(tables)
        .filter(pl.col("vote").is_not_null())
        .select("uid", "vid", "vote", "vote_date", read_on=read_on)
        .sort(pl.col("uid").cast(pl.Int64) * 2**32 + pl.col("vid"))
        .select(
            "uid",
            pl.col("uid").rle_id().cast(pl.Int32).alias("voter"),
            "vid",
            "vote",
            pl.col("read_on", "vote_date").cast(pl.Int32).fill_null(NO_DAY),
        )
        .collect()
    )
    voter, title_id, vote, day, server_day = (column.to_numpy(writable=True) for column in counted.drop("uid"))
    voters = accounts.join(counted.select(pl.col("uid").unique()), on="uid", how="semi")
    return Votes(voter, title_id, vote / 10, day, voters.sort("uid")["trust"].to_numpy(writable=True), server_day)


def account_trusts(tables: Tables, today: date) -> pl.DataFrame:
    """uid and trust of each account that is not ignored, by the server's dates on its entries, with a vote or not."""
    dates = pl.col("added", "vote_date").cast(pl.Int32)
    accounts = (
        _entries(tables)
        .group_by("uid")
        .agg(first=pl.min_horizontal(dates).min(), last=pl.max_horizontal(dates).max())
        .fill_null(NO_DAY)
        .collect()
    )
    trust = trust_between(accounts["first"].to_numpy(), accounts["last"].to_numpy(), day_number(today))
    return accounts.select("uid", trust=among_peers(trust))


def _entries(tables: Tables) -> pl.LazyFrame:
    ignored = tables["users"].filter("ign_votes")["id"].implode()
    return tables["ulist_vns"].lazy().filter(~pl.col("uid").is_in(ignored))
