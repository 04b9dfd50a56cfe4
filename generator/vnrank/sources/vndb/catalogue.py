"""What VNDB says about each title, by VNDB's own rules."""

from datetime import date

import polars as pl

from vnrank.catalogue.titles import Catalogue
from vnrank.sources.vndb.relations import official_relations
from vnrank.sources.vndb.releases import release_details, translations
from vnrank.sources.vndb.staff import people_and_credits
from vnrank.sources.vndb.tables import Tables
from vnrank.sources.vndb.tags import mainly_adult_ids, read_tags

SAFE_FLAG = 40  # on a scale of 0 to 200
THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT = 256, 400
LENGTH_CLASS_MINUTES = (0, 120, 600, 1800, 3000)

ALIASES = pl.col("alias").str.extract_all(r"\S(?:[^\n]*\S)?")  # one a line


def read_catalogue(tables: Tables, today: date) -> Catalogue:
    tags = read_tags(tables)
    minutes = pl.when(pl.col("c_lengthnum") > 0).then("c_length")
    timed_class = pl.sum_horizontal(minutes >= start for start in LENGTH_CLASS_MINUTES).cast(pl.Int32)
    titles = (
        tables["vn"]
        .join(_covers(tables["images"]), on="c_image", how="left")
        .select(
            "id",
            "cover",
            pl.col("has_thumbnail", "is_landscape").fill_null(False),
            language="olang",
            aliases=ALIASES,
            rating=pl.col("c_rating") / 100,
            minutes=minutes,
            length=pl.when(minutes.is_not_null()).then(timed_class).otherwise("length"),
            mainly_adult=pl.col("id").is_in(mainly_adult_ids(tags).implode()),
        )
        .join(_names(tables), on="id")
        .join(release_details(tables, today), on="id")
        .sort("id")
    )
    developers = tables["producers"].select(
        "id", romanised=pl.coalesce("latin", "name"), original="name", aliases=ALIASES
    )
    people, credits = people_and_credits(tables)
    return Catalogue(
        titles=titles,
        developers=developers.sort("id"),
        people=people,
        credits=credits,
        translations=translations(tables, today),
        relations=official_relations(tables["vn_relations"], titles),
        tags=tags,
    )


def _names(tables: Tables) -> pl.DataFrame:
    """The main title is the one in the original language."""
    names = tables["vn_titles"].sort("id", "lang")
    main = tables["vn"].join(names, left_on=["id", "olang"], right_on=["id", "lang"])
    every = names.group_by("id").agg(names=pl.struct("lang", "title", "latin"))
    return main.select("id", romanised=pl.coalesce("latin", "title"), original="title").join(every, on="id")


def _covers(images: pl.DataFrame) -> pl.DataFrame:
    """The covers that have been voted on, and found safe and tame."""
    return images.filter(
        pl.col("id").str.starts_with("cv"),
        pl.col("c_votecount") >= 1,
        pl.max_horizontal("c_sexual_avg", "c_violence_avg") <= SAFE_FLAG,
    ).select(
        c_image="id",
        cover=pl.col("id").str.extract(r"^cv([0-9]{1,8})$").cast(pl.Int32),
        has_thumbnail=(pl.col("width") > THUMBNAIL_WIDTH) | (pl.col("height") > THUMBNAIL_HEIGHT),
        is_landscape=pl.col("width") > pl.col("height"),
    )
