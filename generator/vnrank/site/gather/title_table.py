"""Every title as one row: its facts from the catalogue, and its standing from the rankings."""

import numpy as np
import polars as pl

from vnrank.catalogue.titles import STATUSES
from vnrank.site.gather.numbers import in_units
from vnrank.site.gather.topics import Topics
from vnrank.site.i18n.shared_labels import ADULT, ALSO_ADULT
from vnrank.site.results import Results


def title_table(results: Results, topics: Topics) -> pl.DataFrame:
    """The catalogue's columns and those below. The ranked titles come first, in Strength's order.

    An unknown number is 0. `score` and `mean` are in hundredths, and `series` is the row of the series' best title,
    which is `behind_series` rows before.
    `start_id` is the title to read first; `first_id` only began the same series, and need not be read.
    `vndb_rank` is VNDB's own, and `vndb` is that order counted among the ranked titles, for differences.
    """
    series, rankings, ids = results.traits.series, results.rankings, results.ids
    standings, firsts = series.standings, map(series.first_of_series, ids.tolist())
    standing = pl.DataFrame(
        {
            "id": ids,
            "position": results.position,
            "rank": results.rank,
            "low": rankings.strength_rank_low,
            "high": rankings.strength_rank_high,
            "vndb": rankings.ranks["vndb"],
            "score": in_units(results.out_of_ten, 2),
            "genre_id": topics.main_genre,
            "start_id": np.where(standings.start == np.arange(len(ids)), 0, ids[standings.start]),
            "first_id": [first if first in series.votes else 0 for first in firsts],
            "series": standings.series,
            "is_extra": standings.is_extra,
            "is_way_in": standings.is_way_in,
            "has_earlier_part": standings.has_earlier_part,
            "is_provisional": results.votes.doubts.is_provisional,
        }
    ).with_columns(series=pl.min("position").over("series"), is_ranked=True)
    return (
        results.catalogue.titles.with_columns(
            votes=results.tallies.count,
            mean=in_units(results.tallies.mean, 2),
            developer_id=pl.col("developers").list.first(),
            adult_mark=pl.when(pl.col("mainly_adult") | pl.col("adult") & ~pl.col("all_ages"))
            .then(ADULT)
            .otherwise(pl.when("adult").then(ALSO_ADULT).otherwise(0)),
            status_mark=pl.col("status").cast(pl.Enum(STATUSES)).to_physical().cast(pl.Int8),
            hours=pl.when(pl.col("minutes") > 0).then(((pl.col("minutes") + 30) // 60).clip(1)),
        )
        .join(standing, on="id", how="left")
        .sort("position", "id", nulls_last=True)
        .with_columns(
            pl.col("position", "series").fill_null(pl.int_range(pl.len())),
            pl.col("rank", "low", "high", "vndb", "score", "genre_id", "start_id", "first_id").fill_null(0),
            pl.col("cover", "year", "hours", "minutes", "developer_id", "vndb_rank").fill_null(0),
            pl.col("is_ranked", "is_extra", "has_earlier_part", "is_provisional").fill_null(False),
            pl.col("is_way_in").fill_null(True),
        )
        .with_columns(behind_series=pl.col("position") - pl.col("series"))
    )
