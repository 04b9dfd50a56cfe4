"""What VNDB keeps only on a title's releases."""

from datetime import date

import polars as pl

from vnrank.catalogue.lines import UNKNOWN_DATE
from vnrank.catalogue.titles import date_number
from vnrank.sources.vndb.tables import Tables


def release_details(tables: Tables, today: date) -> pl.DataFrame:
    """By title `id`, its date, developers and `release_names`. VNDB counts different releases for each."""
    releases = _releases(tables)
    official = releases.filter("official")
    is_known = pl.col("pid").is_in(tables["producers"]["id"].implode())
    details = [
        official.filter(pl.col("rtype") != "trial", pl.col("released") != 0).group_by("vid").agg(pl.min("released")),
        _developers(official, tables["releases_producers"].filter(is_known)),
        _release_names(releases, tables["releases_titles"]),
    ]
    titles = tables["vn"].lazy().select(vid="id")
    for detail in details:
        titles = titles.join(detail, on="vid", how="left")
    released = pl.col("released").fill_null(0)
    return (
        titles.rename({"vid": "id"})
        .with_columns(
            released,
            pl.col("developers", "first_developers", "release_names").fill_null([]),
            year=pl.when(released.is_between(1, UNKNOWN_DATE - 10000)).then(released // 10000),
            is_expected=released > date_number(today),
        )
        .collect()
    )


def _releases(tables: Tables) -> pl.LazyFrame:
    return tables["releases_vn"].lazy().drop("row").join(tables["releases"].lazy().drop("row"), on="id")


def _developers(official: pl.LazyFrame, producers: pl.DataFrame) -> pl.LazyFrame:
    """In the order of their first releases, trials last. Of two that began together, the one with more leads."""
    turn = pl.col("released").replace(0, UNKNOWN_DATE) + (pl.col("rtype") == "trial") * (UNKNOWN_DATE + 1)
    return (
        official.join(producers.lazy().filter("developer"), on="id")
        .group_by("vid", "pid")
        .agg(pl.len(), turn=turn.min())
        .sort("turn", "len", "pid", descending=[False, True, False])
        .with_columns(is_first=pl.col("turn") == pl.min("turn").over("vid"))
        .group_by("vid")
        .agg(developers="pid", first_developers=pl.col("pid").filter("is_first").sort())
    )


def _release_names(releases: pl.LazyFrame, release_titles: pl.DataFrame) -> pl.LazyFrame:
    """The name of a bundle is left out: it would lead a search to each title in the box."""
    names = release_titles.lazy().unpivot(["title", "latin"], index="id", value_name="name").drop_nulls("name")
    own = releases.filter(pl.col("id").is_unique()).join(names, on="id").select("vid", "name").unique()
    return own.sort("name").group_by("vid").agg(release_names="name")
