"""Every title as one row: its facts from the catalogue, and its standing from the rankings."""

import numpy as np
import polars as pl

from vnrank.site.filters import Filter
from vnrank.site.gather.numbers import in_units
from vnrank.site.gather.topics import Topics
from vnrank.site.results import Results


def title_table(results: Results, topics: Topics) -> pl.DataFrame:
    """The catalogue's columns and those below. The ranked titles come first, in Strength's order.

    An unknown number is 0. `score` and `mean` are in hundredths, and `series` is the row of the series' best title.
    """
    standings, rankings, ids = results.traits.series.standings, results.rankings, results.ids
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
            "series": standings.series,
            "is_extra": standings.is_extra,
            "is_way_in": standings.is_way_in,
        }
    ).with_columns(series=pl.min("position").over("series"), is_ranked=True)
    return (
        results.catalogue.titles.with_columns(
            votes=results.tallies.count,
            mean=in_units(results.tallies.mean, 2),
            developer_id=pl.col("developers").list.first(),
            hours=pl.when(pl.col("minutes") > 0).then(((pl.col("minutes") + 30) // 60).clip(1)),
        )
        .join(standing, on="id", how="left")
        .sort("position", "id", nulls_last=True)
        .with_columns(
            pl.col("position", "series").fill_null(pl.int_range(pl.len())),
            pl.col("rank", "low", "high", "vndb", "score", "genre_id", "start_id").fill_null(0),
            pl.col("cover", "year", "hours", "minutes", "developer_id").fill_null(0),
            pl.col("is_ranked", "is_extra").fill_null(False),
            pl.col("is_way_in").fill_null(True),
        )
    )


def filter_codes(table: pl.DataFrame, filter: Filter) -> pl.DataFrame:
    """id, code: a row for each code that a title has. That of a switch is 1."""
    rows = table.select("id", code=pl.sql_expr(filter.codes))
    if filter.control == "switch":
        rows = rows.filter("code").with_columns(code=1)
    elif rows["code"].dtype == pl.List:
        rows = rows.explode("code")
    return rows.drop_nulls().with_columns(pl.col("code").cast(pl.String))
