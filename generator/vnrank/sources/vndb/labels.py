"""VNDB's built-in labels of list entries."""

import polars as pl

PLAYING, FINISHED, STALLED, DROPPED, WISHLIST, BLACKLIST, VOTED = range(1, 8)


def has_label(entries: pl.DataFrame, label: int) -> pl.Expr:
    """For rows of `ulist_vns`. Its millions of `labels` are a few arrays such as {2,7}, so each is searched once."""
    arrays = entries["labels"].unique()
    with_label = arrays.filter(arrays.cast(pl.String).str.contains(f"[{{,]{label}[,}}]"))
    return pl.col("labels").is_in(with_label.implode()).fill_null(False)
