"""Sums up a title's releases in a few lines for each language."""

from collections import defaultdict

import polars as pl

from vnrank.catalogue.stores import STORES, WEBSITE
from vnrank.catalogue.titles import ADULT_AGE, Catalogue
from vnrank.site.views.editions import Edition, EditionsIn, StoreLink
from vnrank.support.arrays import Ints

# Releases that agree in these share a line, so each thing that it says holds on each of its platforms.
LINE = ["title_id", "language", "shortfall", "is_bundle", "is_fan", "is_patch", "is_unrated", "is_adult", "is_free"]


def editions_by_language(catalogue: Catalogue, ids: Ints) -> dict[int, tuple[EditionsIn, ...]]:
    """By id. Languages whose editions are the same share an entry. The original one is first, and lesser ones last."""
    releases = _worth_showing(_releases(catalogue, ids))
    links: dict[int, list[StoreLink]] = defaultdict(list)
    for line, *link in _links(releases).iter_rows():
        links[line].append(StoreLink(*link))
    lines: dict[tuple[int, str], list[Edition]] = defaultdict(list)
    for line, id, language, shortfall, kind, platforms, *rest in _lines(releases).iter_rows():
        lines[id, language].append(Edition(shortfall, kind, tuple(platforms), *rest, tuple(links[line])))  # type: ignore[call-arg]
    alike: dict[int, dict[tuple[Edition, ...], list[str]]] = defaultdict(lambda: defaultdict(list))
    for (id, language), own in lines.items():
        alike[id][tuple(own)].append(language)
    return {id: tuple(EditionsIn(tuple(codes), own) for own, codes in of.items()) for id, of in alike.items()}


def _releases(catalogue: Catalogue, ids: Ints) -> pl.LazyFrame:
    """A row for each language of each release. Partial and machine translations count where there is nothing better."""
    lesser = catalogue.lesser_releases.with_columns(
        shortfall=pl.when("is_machine").then(pl.lit("machine")).otherwise(pl.lit("partial"))
    )
    rows = pl.concat([catalogue.editions.with_columns(shortfall=pl.lit("")), lesser], how="diagonal").lazy()
    is_whole = pl.col("shortfall") == ""
    return (
        rows.join(catalogue.rows(ids).lazy().select(title_id="id", original="language"), on="title_id")
        .rename({"languages": "language"})
        .explode("language")
        .drop_nulls("language")
        .filter(is_whole | ~is_whole.any().over("title_id", "language"))
        .with_columns(is_fan=~pl.col("is_official"), is_unrated=~pl.col("is_adult") & ~pl.col("is_all_ages"))
    )


def _worth_showing(releases: pl.LazyFrame) -> pl.DataFrame:
    """With the number of each one's `line`.

    A bundle's age may be another title's, and a release that is not rated has none. So these are shown only for what
    the others of their language lack: a platform, a store or website, being official, or being free.
    """
    key, is_unclear = ["title_id", "language"], pl.col("is_bundle") | pl.col("is_unrated")
    offers = pl.concat_list(
        "platforms",
        pl.lit("out"),
        pl.col("stores").list.eval(pl.element().struct.field("site")),
        pl.when("is_official").then(pl.lit("official")),
        pl.when("is_free").then(pl.lit("free")),
    )
    rows = releases.collect().with_row_index("row")
    offered = rows.select("row", *key, is_unclear=is_unclear, offer=offers).explode("offer").drop_nulls()
    adding = offered.filter("is_unclear").join(offered.filter(~pl.col("is_unclear")), on=[*key, "offer"], how="anti")
    rows = rows.filter(~is_unclear | pl.col("row").is_in(adding["row"].implode()))
    return rows.with_columns(line=pl.min("row").over(LINE))


def _lines(releases: pl.DataFrame) -> pl.DataFrame:
    """line, title_id, language, and the fields of `Edition` but its links."""
    voices = releases.filter(pl.col("voiced") != "unknown").group_by("line").agg(_voiced(pl.col("voiced")))
    platforms = releases.select("line", "platforms").explode("platforms").drop_nulls().unique()
    platforms = platforms.sort(pl.col("platforms") != "win", "platforms").group_by("line").agg("platforms")
    language = pl.col("language")
    maker = pl.when("is_fan").then(pl.lit("fan")).otherwise(pl.lit("official"))
    form = pl.when("is_bundle").then(pl.lit("_bundle")).when("is_patch").then(pl.lit("_patch")).otherwise(pl.lit(""))
    return (
        releases.group_by("line")
        .agg(pl.first(*LINE, "original"), pl.max("min_age"))
        .join(voices, on="line", how="left")
        .join(platforms, on="line", how="left")
        .sort(language != pl.col("original"), pl.col("shortfall") != "", language != "en", *LINE)
        .select(
            "line",
            "title_id",
            "language",
            "shortfall",
            maker + form,
            pl.col("platforms").fill_null([]),
            pl.when("is_adult").then(ADULT_AGE).otherwise("min_age").alias("age"),
            pl.col("voiced").fill_null("unknown"),
            "is_free",
        )
    )


def _voiced(voices: pl.Expr) -> pl.Expr:
    mixed = pl.when(voices.is_in(["partly", "fully"]).all()).then(pl.lit("voiced")).otherwise(pl.lit("varies"))
    return pl.when(voices.n_unique() > 1).then(mixed).otherwise(voices.first()).alias("voiced")


def _links(releases: pl.DataFrame) -> pl.DataFrame:
    """line, and the fields of `StoreLink`: the latest link to each store. A website only stands in for a store."""
    links = releases.select("line", "released", "release_id", "stores").explode("stores").drop_nulls("stores")
    place = pl.col("site").replace_strict(list(STORES), range(len(STORES)), return_dtype=pl.Int32)
    is_store = pl.col("site") != WEBSITE
    return (
        links.unnest("stores")
        .filter(is_store | ~is_store.any().over("line"))
        .sort(place, -pl.col("released"), "release_id", maintain_order=True)
        .unique(["line", "site"], keep="first", maintain_order=True)
        .select("line", "site", "url", "is_adult")
    )
