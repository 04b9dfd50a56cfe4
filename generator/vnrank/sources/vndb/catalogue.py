"""What VNDB says about each title, by VNDB's own rules."""

from datetime import date

import polars as pl

from vnrank.catalogue.titles import STATUSES, Catalogue
from vnrank.sources.vndb.editions import adult_ids, all_ages_ids, editions_and_lesser, read_releases
from vnrank.sources.vndb.lists import with_list_counts
from vnrank.sources.vndb.relations import official_relations
from vnrank.sources.vndb.releases import release_details
from vnrank.sources.vndb.staff import people_and_credits
from vnrank.sources.vndb.tables import ALIASES, Tables
from vnrank.sources.vndb.tags import mainly_adult_titles, read_tags

SAFE_FLAG = 40  # on a scale of 0 to 200
THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT = 256, 400
LENGTH_CLASS_MINUTES = (0, 120, 600, 1800, 3000)


def read_catalogue(tables: Tables, accounts: pl.DataFrame, today: date) -> Catalogue:
    tags, sexual_tags = read_tags(tables)
    tagged_adult = mainly_adult_titles(tags)
    releases = read_releases(tables, today)
    editions, lesser_releases = editions_and_lesser(releases, tables)
    titles = (
        _own_facts(tables)
        .join(_names(tables), on="id")
        .join(release_details(tables, today), on="id")
        .with_columns(
            all_ages=pl.col("id").is_in(all_ages_ids(editions, lesser_releases).implode()),
            adult=pl.col("id").is_in(adult_ids(releases, tagged_adult).implode()),
            is_expected=pl.col("is_expected") & (pl.col("status") != "cancelled"),
        )
        .with_columns(mainly_adult=pl.col("adult") & pl.col("id").is_in(tagged_adult["title_id"].implode()))
        .pipe(with_list_counts, tables, accounts)
        .sort("id")
    )
    developers = tables["producers"].select(
        "id", romanised=pl.coalesce("latin", "name"), original="name", aliases=ALIASES
    )
    people, credits = people_and_credits(tables)
    is_described = pl.col("title_id").is_in(titles.filter(~pl.col("mainly_adult"))["id"].implode())
    is_known = pl.col("title_id").is_in(titles["id"].implode())
    return Catalogue(
        titles=titles,
        editions=editions.filter(is_known),
        lesser_releases=lesser_releases.filter(is_known),
        developers=developers.sort("id"),
        people=people,
        credits=credits,
        relations=official_relations(tables["vn_relations"], titles),
        tags=tags,
        sexual_tags=sexual_tags,
        screenshots=_screenshots(tables).filter(is_described),
        descriptions=tables["vn"].select(title_id="id", text="description").filter(is_described),
    )


def _own_facts(tables: Tables) -> pl.DataFrame:
    covers = _safe_images(tables["images"], "cv").select(
        c_image="id",
        cover="image",
        has_thumbnail=(pl.col("width") > THUMBNAIL_WIDTH) | (pl.col("height") > THUMBNAIL_HEIGHT),
        is_landscape=pl.col("width") > pl.col("height"),
    )
    minutes = pl.when(pl.col("c_lengthnum") > 0).then("c_length")
    timed_class = pl.sum_horizontal(minutes >= start for start in LENGTH_CLASS_MINUTES).cast(pl.Int32)
    return (
        tables["vn"]
        .join(covers, on="c_image", how="left")
        .select(
            "id",
            "cover",
            pl.col("has_thumbnail", "is_landscape").fill_null(False),
            language="olang",
            rating=pl.col("c_rating") / 100,
            # VNDB ranks by the unrounded rating, which the dump lacks. Titles that it parts by less share a rank here.
            vndb_rank=pl.col("c_rating").rank("min", descending=True).cast(pl.Int32),
            status=pl.col("devstatus").replace_strict(range(len(STATUSES)), STATUSES, default=STATUSES[0]),
            minutes=minutes,
            length=pl.when(minutes.is_not_null()).then(timed_class).otherwise("length"),
        )
    )


def _names(tables: Tables) -> pl.DataFrame:
    """The main title is the one in the original language. A name that fans made in another is only an alias."""
    vn = tables["vn"].select("id", "olang", aliases=ALIASES)
    names = tables["vn_titles"].join(vn.drop("aliases"), on="id").sort("id", "lang")
    is_main = pl.col("lang") == pl.col("olang")
    headlines = names.filter(is_main | pl.col("official")).group_by("id").agg(names=pl.struct("lang", "title", "latin"))
    by_fans = names.filter(~is_main, ~pl.col("official")).unpivot(["title", "latin"], index="id").drop_nulls()
    return (
        names.filter(is_main)
        .select("id", romanised=pl.coalesce("latin", "title"), original="title")
        .join(headlines, on="id")
        .join(vn.drop("olang"), on="id")
        .join(by_fans.group_by("id").agg("value"), on="id", how="left")
        .with_columns(pl.concat_list("aliases", pl.col("value").fill_null([])))
        .drop("value")
    )


def _screenshots(tables: Tables) -> pl.DataFrame:
    shots = tables["vn_screenshots"].select(title_id="id", id="scr").join(_safe_images(tables["images"], "sf"), on="id")
    return shots.select("title_id", "image", "width", "height").sort("title_id", "image")


def _safe_images(images: pl.DataFrame, prefix: str) -> pl.DataFrame:
    """Those that have been voted on, and found safe and tame, with their numbers as `image`."""
    return images.filter(
        pl.col("id").str.contains(f"^{prefix}[0-9]{{1,8}}$"),
        pl.col("c_votecount") >= 1,
        pl.max_horizontal("c_sexual_avg", "c_violence_avg") <= SAFE_FLAG,
    ).with_columns(image=pl.col("id").str.strip_prefix(prefix).cast(pl.Int32))
