"""What VNDB keeps only on a title's releases."""

from datetime import date

import polars as pl

from vnrank.catalogue.lines import UNKNOWN_DATE
from vnrank.catalogue.titles import date_number
from vnrank.sources.vndb.tables import Tables

ADULT_AGE = 18


def release_details(tables: Tables, today: date) -> pl.DataFrame:
    """By title `id`, the columns of `Catalogue.titles` that come from releases, and `release_names`.

    The date, languages, platforms and developers follow VNDB, which counts different releases for each. VNDB has no age
    or price for a title, so those are ours.
    """
    releases = _releases(tables)
    out = releases.filter(pl.col("rtype") != "trial", pl.col("released") <= date_number(today))
    official = releases.filter("official")
    is_whole = (pl.col("rtype") == "complete") & ~pl.col("patch")

    def distinct(table: pl.DataFrame, column: str, name: str) -> pl.LazyFrame:
        rows = out.join(table.lazy(), on="id").select("vid", column).unique().sort(column)
        return rows.group_by("vid").agg(pl.col(column).alias(name))

    details = [
        official.filter(pl.col("rtype") != "trial", pl.col("released") != 0).group_by("vid").agg(pl.min("released")),
        distinct(tables["releases_titles"].filter(~pl.col("mtl")), "lang", "languages"),
        distinct(tables["releases_platforms"], "platform", "platforms"),
        _developers(official, tables["releases_producers"]),
        _release_names(releases, tables["releases_titles"]),
        out.filter("official")
        .select(
            "vid",
            min_age=pl.when(is_whole).then("minage"),
            all_ages=is_whole & (pl.col("minage") < ADULT_AGE) & ~pl.col("has_ero"),
            # An official patch that adds adult scenes makes an adult edition too.
            adult=pl.col("has_ero") | (pl.col("minage") >= ADULT_AGE),
            free=is_whole & pl.col("freeware"),
        )
        .group_by("vid")
        .agg(pl.min("min_age"), pl.col("all_ages", "adult", "free").any()),
    ]
    titles = tables["vn"].lazy().select(vid="id")
    for detail in details:
        titles = titles.join(detail, on="vid", how="left")
    released = pl.col("released").fill_null(0)
    return (
        titles.rename({"vid": "id"})
        .with_columns(
            released,
            pl.col("languages", "platforms", "developers", "porters", "release_names").fill_null([]),
            pl.col("all_ages", "adult", "free").fill_null(False),
            year=pl.when(released.is_between(1, UNKNOWN_DATE - 10000)).then(released // 10000),
            is_expected=released > date_number(today),
        )
        .collect()
    )


def translations(tables: Tables, today: date) -> pl.DataFrame:
    """See `Catalogue.translations`. Fan patches count, and machine translations do not."""
    return (
        _releases(tables)
        .filter(pl.col("released").is_between(1, date_number(today)), rtype="complete")
        .join(tables["releases_titles"].lazy().filter(~pl.col("mtl")), on="id")
        .join(tables["vn"].lazy().select("olang", vid="id"), on="vid")
        .filter(pl.col("lang") != pl.col("olang"))
        .group_by(title_id="vid", language="lang")
        .agg(pl.min("released"))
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
        .with_columns(is_later=pl.col("turn") > pl.min("turn").over("vid"))
        .group_by("vid")
        .agg(developers="pid", porters=pl.col("pid").filter("is_later"))
    )


def _release_names(releases: pl.LazyFrame, release_titles: pl.DataFrame) -> pl.LazyFrame:
    """The name of a bundle is left out: it would lead a search to each title in the box."""
    names = release_titles.lazy().unpivot(["title", "latin"], index="id", value_name="name").drop_nulls("name")
    own = releases.filter(pl.col("id").is_unique()).join(names, on="id").select("vid", "name").unique()
    return own.sort("name").group_by("vid").agg(release_names="name")
