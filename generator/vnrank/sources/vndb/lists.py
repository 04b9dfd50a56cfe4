"""What the public lists say of each title, as counts. No account gets further than this."""

import polars as pl

from vnrank.catalogue.titles import LEAST_ENDED
from vnrank.sources.vndb.labels import DROPPED, FINISHED, WISHLIST, has_label
from vnrank.sources.vndb.tables import Tables

TRUSTED = 0.5


def with_list_counts(titles: pl.DataFrame, tables: Tables, accounts: pl.DataFrame) -> pl.DataFrame:
    """Adds the columns from `wishes` on: see `Catalogue`. `accounts` has the uid and trust of those not ignored."""
    entries = tables["ulist_vns"]
    is_counted = pl.col("uid").is_in(accounts["uid"].implode())
    is_trusted = pl.col("uid").is_in(accounts.filter(pl.col("trust") >= TRUSTED)["uid"].implode())
    is_finished, is_dropped = has_label(entries, FINISHED), has_label(entries, DROPPED)
    counts = (
        entries.lazy()
        .select(
            id="vid",
            wishes=is_counted & has_label(entries, WISHLIST),
            ended=is_trusted & (is_finished | is_dropped),
            dropped=is_trusted & is_dropped & ~is_finished,
        )
        .group_by("id")
        .sum()
        .collect(engine="streaming")
    )
    share = pl.when(pl.col("ended") >= LEAST_ENDED).then(pl.col("dropped") / pl.col("ended"))
    usual = pl.when(pl.col("length") > 0, pl.col("dropped_share").is_not_null())
    return (
        titles.join(counts, on="id", how="left")
        .with_columns(pl.col("wishes", "ended").fill_null(0), dropped_share=share)
        .with_columns(usual_dropped_share=usual.then(pl.median("dropped_share").over("length")))
        .drop("dropped")
    )
