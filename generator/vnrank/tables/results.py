"""The rankings and the lists as tables: the site's CSV files, and the library's results."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from vnrank.ranking.order import SIGNIFICANT_DIGITS
from vnrank.ranking.registry import Rankings
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import Shortlists


def rankings_table(first_columns: Mapping[str, pl.Series], vote_counts: Ints, rankings: Rankings) -> pl.DataFrame:
    columns = {**first_columns, "votes": pl.Series(vote_counts)}
    for key, scores in rankings.scores.items():
        columns[key] = pl.Series(scores, nan_to_null=True)
        columns[f"{key}_rank"] = pl.Series(rankings.ranks[key]).replace(0, None)
    columns["strength_rank_low"] = pl.Series(rankings.strength_rank_low).replace(0, None)
    columns["strength_rank_high"] = pl.Series(rankings.strength_rank_high).replace(0, None)
    columns["games"] = pl.Series(rankings.games.degree)
    columns["provisional"] = pl.Series(rankings.is_provisional)
    return pl.DataFrame(columns).sort("strength_rank", nulls_last=True, maintain_order=True)


def lists_table(titles: pl.Series, lists: Shortlists, extras: list[str]) -> pl.DataFrame:
    """`titles` is what to call each title, and its name is that of the first column."""
    filled = lists.other >= 0
    title, slot = np.nonzero(filled)
    scores = pl.DataFrame({"score": lists.score[filled], **{name: lists.columns[name][filled] for name in extras}})
    return pl.DataFrame(
        [
            titles.gather(title),
            pl.Series("position", slot + 1),
            titles.gather(lists.other[filled]).alias("other"),
            *scores.select(pl.all().cast(pl.Float64).round_sig_figs(SIGNIFICANT_DIGITS)),
        ]
    )


def csv_bytes(table: pl.DataFrame) -> bytes:
    """A leading apostrophe makes a spreadsheet take a would-be formula as text."""
    return (
        table.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])", "'$1")).write_csv().encode()
    )
