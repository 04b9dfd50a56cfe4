"""The facts about a title that VNDB keeps only on its releases."""

from datetime import date

import polars as pl

from vnrank.sources.vndb.tables import Tables

ADULT_AGE = 18


def release_facts(tables: Tables, today: date) -> pl.DataFrame:
    """By title `id`: released, languages, platforms, developers, min_age, all_ages and free.

    The first four follow VNDB, which counts different releases for each. VNDB has no age or price for a title, so
    those are ours: they describe the official, complete releases that are out and are not patches.
    """
    releases = tables["releases_vn"].join(tables["releases"], on="id").drop("row", "row_right")
    # Dates compare as the integers yyyymmdd, so "some day this year" (yyyy9999) is not out yet.
    out = releases.filter(pl.col("rtype") != "trial", pl.col("released") <= int(f"{today:%Y%m%d}"))
    official = releases.filter("official")

    def distinct(rows: pl.DataFrame, table: pl.DataFrame, column: str, name: str) -> pl.DataFrame:
        return rows.join(table, on="id").group_by("vid").agg(pl.col(column).unique().sort().alias(name))

    facts = [
        official.filter(pl.col("rtype") != "trial", pl.col("released") != 0).group_by("vid").agg(pl.min("released")),
        distinct(out, tables["releases_titles"].filter(~pl.col("mtl")), "lang", "languages"),
        distinct(out, tables["releases_platforms"], "platform", "platforms"),
        distinct(official, tables["releases_producers"].filter("developer"), "pid", "developers"),
        out.filter("official", ~pl.col("patch"), rtype="complete")
        .group_by("vid")
        .agg(
            min_age=pl.min("minage"),
            all_ages=((pl.col("minage") < ADULT_AGE) & ~pl.col("has_ero")).any(),
            free=pl.col("freeware").any(),
        ),
    ]
    titles = tables["vn"].select(vid="id")
    for fact in facts:
        titles = titles.join(fact, on="vid", how="left")
    return titles.rename({"vid": "id"}).with_columns(
        pl.col("released").fill_null(0),
        pl.col("languages", "platforms", "developers").fill_null([]),
        pl.col("all_ages", "free").fill_null(False),
    )
