"""What VNDB says about each title, by VNDB's own rules."""

from dataclasses import dataclass
from datetime import date
from typing import TypedDict

import polars as pl

from vnrank.sources.vndb.copytext import bad_row
from vnrank.sources.vndb.releases import release_facts
from vnrank.sources.vndb.series import series_links, series_order
from vnrank.sources.vndb.tables import Tables
from vnrank.sources.vndb.tags import Tags, public_tags
from vnrank.support.arrays import Ints

IMAGE_HOST = "https://t.vndb.org"
SAFE_FLAG = 40  # on a scale of 0 to 200
THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT = 256, 400
LENGTH_CLASS_MINUTES = (0, 120, 600, 1800, 3000)


class Name(TypedDict):
    lang: str
    official: bool
    title: str
    latin: str | None


@dataclass(frozen=True)
class Title:
    id: int
    romanised: str
    original: str
    language: str  # the original one
    names: list[Name]  # one a language
    aliases: list[str]
    rating: float | None  # VNDB's own, 1 to 10
    minutes: int | None
    length: int  # 1 (very short) to 5 (very long); 0 if unknown
    cover: str | None  # an address, only if VNDB shows the image to anonymous visitors
    released: int  # yyyymmdd, with 99 for an unknown part; 0 if unknown
    year: int | None
    languages: list[str]
    platforms: list[str]
    developers: list[int]
    min_age: int | None  # of its mildest edition
    all_ages: bool
    free: bool
    series: int
    part: int


@dataclass(frozen=True)
class Catalogue:
    titles: pl.DataFrame  # the fields of `Title`, sorted by id
    developers: pl.DataFrame  # id, romanised, original
    links: pl.DataFrame  # earlier, later, kind: the links that make series
    tags: Tags

    def rows(self, ids: Ints) -> pl.DataFrame:
        return self.titles[self.titles["id"].search_sorted(pl.Series(ids, dtype=pl.Int32))]

    def records(self, ids: Ints) -> list[Title]:
        return [Title(**row) for row in self.rows(ids).iter_rows(named=True)]


def read_catalogue(tables: Tables, today: date) -> Catalogue:
    minutes = pl.when(pl.col("c_lengthnum") > 0).then("c_length")
    timed_class = pl.sum_horizontal(minutes >= start for start in LENGTH_CLASS_MINUTES).cast(pl.Int32)
    titles = (
        tables["vn"]
        .join(_covers(tables["images"]), on="c_image", how="left")
        .select(
            "id",
            "cover",
            language="olang",
            aliases=pl.col("alias").str.extract_all(r"\S(?:[^\n]*\S)?"),
            rating=pl.col("c_rating") / 100,
            minutes=minutes,
            length=pl.when(minutes.is_not_null()).then(timed_class).otherwise("length"),
        )
        .join(_names(tables), on="id")
        .join(release_facts(tables, today), on="id")
        .with_columns(year=pl.when(pl.col("released").is_between(1, 99989999)).then(pl.col("released") // 10000))
        .sort("id")
    )
    links = series_links(tables["vn_relations"], titles["id"])
    return Catalogue(
        titles=titles.join(series_order(titles, links), on="id", maintain_order="left"),
        developers=tables["producers"].select("id", romanised=pl.coalesce("latin", "name"), original="name").sort("id"),
        links=links,
        tags=public_tags(tables),
    )


def _names(tables: Tables) -> pl.DataFrame:
    """The main title is the one in the original language."""
    names = tables["vn_titles"].sort("id", "lang")
    main = tables["vn"].join(names, left_on=["id", "olang"], right_on=["id", "lang"], how="left")
    if (nameless := main.filter(pl.col("title").is_null()).sort("row")).height:
        raise bad_row("vn", nameless["row"][0], f"table vn_titles lacks the main title of v{nameless['id'][0]}")
    every = names.group_by("id").agg(names=pl.struct(*Name.__annotations__))
    return main.select("id", romanised=pl.coalesce("latin", "title"), original="title").join(every, on="id")


def _covers(images: pl.DataFrame) -> pl.DataFrame:
    """c_image, cover: the addresses of the covers that have been voted on and found safe and tame."""
    number = pl.col("id").str.extract(r"^cv([0-9]{1,9})$").cast(pl.Int64)
    has_thumbnail = (pl.col("width") > THUMBNAIL_WIDTH) | (pl.col("height") > THUMBNAIL_HEIGHT)
    folder = pl.when(has_thumbnail).then(pl.lit("cv.t")).otherwise(pl.lit("cv"))
    return images.filter(
        pl.col("c_votecount") >= 1, pl.max_horizontal("c_sexual_avg", "c_violence_avg") <= SAFE_FLAG
    ).select(
        c_image="id",
        cover=pl.format(IMAGE_HOST + "/{}/{}/{}.jpg", folder, (number % 100).cast(pl.String).str.zfill(2), number),
    )
