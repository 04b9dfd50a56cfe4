"""What a reader can get of each title. VNDB keeps ages and prices on releases only, so these rules are ours."""

from datetime import date

import polars as pl

from vnrank.catalogue.stores import STORES
from vnrank.catalogue.titles import ADULT_AGE, VOICES, date_number
from vnrank.sources.vndb.tables import Tables

COLUMNS = ["title_id", "release_id", "released", "languages", "platforms", "min_age", "is_adult", "is_all_ages"]
COLUMNS += ["is_free", "is_official", "is_patch", "is_bundle", "voiced", "stores"]

# Of a tag's score, which runs to 3.
CLEARLY_APPLIES = 2
IS_RATED = pl.col("min_age").is_not_null() | pl.col("is_adult")


def read_releases(tables: Tables, today: date) -> pl.DataFrame:
    """A row for each release of each title, trials and those still to come included."""
    is_trial = pl.col("rtype") == "trial"
    titles_in_it = (~is_trial).sum().over("id")
    platforms = tables["releases_platforms"].lazy().select("id", "platform").unique().sort("platform")
    return (
        tables["releases_vn"]
        .lazy()
        .with_columns(is_bundle=titles_in_it > (~is_trial).cast(pl.UInt32))
        .join(tables["releases"].lazy(), on="id")
        .join(platforms.group_by("id").agg(platforms="platform"), on="id", how="left")
        .select(
            "released",
            "is_bundle",
            pl.col("platforms").fill_null([]),
            title_id="vid",
            release_id="id",
            is_out=~is_trial & (pl.col("released") <= date_number(today)),
            is_partial=pl.col("rtype") != "complete",
            min_age="minage",
            is_adult=pl.col("has_ero") | (pl.col("minage") >= ADULT_AGE).fill_null(False),
            is_free="freeware",
            is_official="official",
            is_patch="patch",
            voiced=pl.col("voiced").replace_strict(range(len(VOICES)), VOICES, default=VOICES[0]),
        )
        .collect()
    )


def editions_and_lesser(releases: pl.DataFrame, tables: Tables) -> tuple[pl.DataFrame, pl.DataFrame]:
    """See `Catalogue`."""
    names = tables["releases_titles"].lazy().select("lang", release_id="id", is_machine="mtl").unique().sort("lang")
    rows = (
        _with_their_games(releases.lazy().filter("is_out"))
        .join(names.group_by("release_id", "is_machine").agg(languages="lang"), on="release_id", how="left")
        .with_columns(
            pl.col("languages").fill_null([]),
            pl.col("is_machine").fill_null(False),
            is_all_ages=IS_RATED & ~pl.col("is_adult"),
        )
        .join(_stores(tables), on=["release_id", "is_adult"], how="left")
        .with_columns(pl.col("stores").fill_null([]))
        .sort("title_id", "released", "release_id", "is_machine")
        .collect()
    )
    is_lesser = pl.col("is_partial") | pl.col("is_machine")
    return rows.filter(~is_lesser).select(COLUMNS), rows.filter(is_lesser).select(*COLUMNS, "is_partial", "is_machine")


def adult_ids(releases: pl.DataFrame, mainly_adult: pl.DataFrame) -> pl.Series:
    """The titles with an adult edition. `mainly_adult` has the title_id and score of that tag.

    If a title has a whole, rated release of its own, only its official releases that are out count, and no bundle: a
    box or a fan's patch does not make it adult. Otherwise any sign counts: a trial, a release to come, or the tag.
    A tag that clearly applies always counts.
    """
    is_own = pl.col("is_out") & pl.col("is_official") & ~pl.col("is_bundle")
    settled = releases.filter(is_own, IS_RATED, ~pl.col("is_partial"), ~pl.col("is_patch"))["title_id"].implode()
    is_unsettled = ~pl.col("title_id").is_in(settled)
    tagged = mainly_adult.filter(is_unsettled | (pl.col("score") >= CLEARLY_APPLIES))
    return pl.concat([releases.filter("is_adult", is_own | is_unsettled)["title_id"], tagged["title_id"]])


def all_ages_ids(editions: pl.DataFrame, lesser: pl.DataFrame) -> pl.Series:
    """The titles with an all-ages edition. One that has no edition goes by its partial releases."""
    without_one = lesser.join(editions, on="title_id", how="anti")
    return pl.concat(rows.filter("is_all_ages")["title_id"] for rows in (editions, without_one))


def _with_their_games(releases: pl.LazyFrame) -> pl.LazyFrame:
    """Gives each patch the price of its game, and at least its age.

    VNDB does not say which release a patch is for, so it may be for any that fits it best. A rated patch is taken to be
    for the mildest of those, and one that is not rated for the strictest.
    """
    key = ["title_id", "release_id"]
    games = releases.filter(~pl.col("is_patch"))
    shares_a_platform = pl.col("platforms").list.set_intersection("platforms_game").list.len() > 0
    fit = 4 * shares_a_platform + 2 * ~pl.col("is_partial_game") + (pl.col("released_game") <= pl.col("released"))
    age, is_adult = pl.col("min_age_game"), pl.col("is_adult_game")
    patched = (
        releases.filter("is_patch")
        .join(games, on="title_id", suffix="_game")
        .with_columns(fit=fit)
        .filter(pl.col("fit") == pl.max("fit").over(key))
        .group_by(key)
        .agg(
            game_age=pl.when(IS_RATED.first()).then(age.min()).otherwise(age.max()),
            game_is_adult=pl.when(IS_RATED.first()).then(is_adult.all()).otherwise(is_adult.any()),
            game_is_free=pl.any("is_free_game"),
        )
    )
    return releases.join(patched, on=key, how="left").with_columns(
        min_age=pl.max_horizontal("min_age", "game_age"),
        is_adult=pl.col("is_adult") | pl.col("game_is_adult").fill_null(False),
        is_free=pl.col("is_free") & (~pl.col("is_patch") | pl.col("game_is_free").fill_null(False)),
    )


def _stores(tables: Tables) -> pl.LazyFrame:
    """release_id, is_adult, stores: each release's links as they are for an adult edition, and for any other."""
    links = []
    for place, (site, store) in enumerate(STORES.items()):
        value, whole = pl.col("value"), f"^{store.value}$"
        address = store.address.format("${1}", "${2}")
        own = tables["extlinks"].lazy().filter(pl.col("site") == site).filter(value.str.contains(whole))
        links.append(
            own.select(
                "site", link="id", url=value.str.replace(whole, address), place=place, is_adult_shop=store.is_adult
            )
        )
    return (
        tables["releases_extlinks"]
        .lazy()
        .join(pl.concat(links), on="link")
        .join(pl.LazyFrame({"is_adult": [False, True]}), how="cross")
        .sort("place", "link")
        .with_columns(stores=pl.struct("site", "url", is_adult=pl.col("is_adult") | pl.col("is_adult_shop")))
        .group_by("is_adult", release_id="id")
        .agg("stores")
    )
