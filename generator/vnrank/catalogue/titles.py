"""What is known about the titles, apart from their votes."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from vnrank.catalogue.prose import Synopsis, synopsis
from vnrank.catalogue.tags import SexualTags, Tags
from vnrank.support.arrays import Ints

ROLES = ("writer", "director", "artist", "composer")
# VNDB's words, which the filter `role` uses, and the role that each is shown as.
ROLE_OF = {"scenario": "writer", "director": "director", "art": "artist", "chardesign": "artist", "music": "composer"}
STATUSES = ("finished", "in_development", "cancelled")
VOICES = ("unknown", "none", "adult_scenes", "partly", "fully")
ADULT_AGE = 18
# The share dropped is known from this many entries.
LEAST_ENDED = 30


@dataclass(frozen=True)
class Catalogue:
    """`titles` is sorted by id, and has these columns:

    id
    romanised, original   the main name, which is that in the original language
    language              the original one
    names                 one {lang, title, latin} a language: the main name and the official ones
    aliases               with the names that fans gave it
    release_names
    rating, vndb_rank     VNDB's own: 1 to 10, and its rank among all titles that have one. Both may be null
    status                one of STATUSES
    minutes, length       the reading time if known; its class from 1 (very short) to 5, or 0
    cover                 the image's number, only if VNDB shows it to anonymous visitors
    has_thumbnail, is_landscape
    released, year        yyyymmdd with 99 for an unknown part, or 0; the year, if there is one
    is_expected           whether that date is still to come
    developers            ids, those of the first release first
    first_developers      sorted, without those who only made later editions
    mainly_adult          whether it is `adult`, and has the tag for that
    adult                 whether it has an adult edition, or may be taken to: see `adult_ids` of the source
    all_ages              whether an edition is for all ages, or if there is none, a partial release. A title may be
                          both `adult` and `all_ages`
    wishes                how many public lists wish for it
    ended                 how many trusted accounts finished or dropped it
    dropped_share         0 to 1, of those; null if they are fewer than LEAST_ENDED
    usual_dropped_share   the median of that in its class of length; null if either is unknown

    `editions` has a row for each release that is out and holds a title's whole story, sorted by title and date:

    title_id, release_id
    released              yyyymmdd, or 0
    languages             sorted, without those that a machine translated
    platforms             sorted; there may be none
    min_age               0 to 18, or null if it is not rated. A patch has at least that of the game that it patches
    is_adult              rated 18, or with adult scenes
    is_all_ages           rated under 18, without adult scenes. An edition that is not rated is neither
    is_free               a patch is free only if its game is
    is_official, is_patch
    is_bundle             it holds other titles too, so its age may be theirs
    voiced                one of VOICES
    stores                {site, url, is_adult} in the order of `STORES`, of which `site` is a key. `url` is http or
                          https. `is_adult` holds for an adult shop, and for an adult edition anywhere

    `lesser_releases` has the same columns for what is out, is no trial and makes no edition, and `is_partial` and
    `is_machine`, of which one or both hold. A release with some languages by machine has a row here for those.
    """

    titles: pl.DataFrame
    editions: pl.DataFrame
    lesser_releases: pl.DataFrame
    developers: pl.DataFrame  # id, romanised, original, aliases
    people: pl.DataFrame  # likewise
    # title_id, person_id, role (one of ROLES), vndb_roles (the keys of ROLE_OF behind it), for the original edition
    credits: pl.DataFrame
    relations: pl.DataFrame  # see `find_lines`
    tags: Tags
    sexual_tags: SexualTags
    # The next two have nothing of a mainly adult title.
    screenshots: pl.DataFrame  # title_id, image (its number), width, height: the safe ones, in order
    descriptions: pl.DataFrame  # title_id, text: with codes and spoilers, so only for `synopses`

    @cached_property
    def first_editions(self) -> pl.DataFrame:
        """title_id, language, released: when each title first came out whole in each language; 0 if unknown."""
        by_language = self.editions.select("title_id", "released", language="languages").explode("language")
        firsts = by_language.drop_nulls().group_by("title_id", "language").agg(pl.min("released"))
        return firsts.sort("title_id", "language")

    @cached_property
    def translations(self) -> pl.DataFrame:
        """Those of `first_editions` that have a date, and are not in the original language."""
        originals = self.titles.select("language", title_id="id")
        return self.first_editions.filter(pl.col("released") > 0).join(originals, on=originals.columns, how="anti")

    def synopses(self, ids: Ints) -> dict[int, Synopsis]:
        """For those of `ids` that have one. They are not VNDB's to license, and belong in no download."""
        wanted = self.descriptions.filter(pl.col("title_id").is_in(pl.Series(ids, dtype=pl.Int32).implode()))
        return {id: found for id, text in wanted.iter_rows() if (found := synopsis(text))}

    def rows(self, ids: Ints) -> pl.DataFrame:
        return self.titles[self.titles["id"].search_sorted(pl.Series(ids, dtype=pl.Int32))]


def has_month(released: pl.Expr) -> pl.Expr:
    """Without one, a date would sort after all others of its year."""
    return released // 100 % 100 <= 12


def date_number(day: date) -> int:
    """yyyymmdd. Release dates compare as these numbers, so "some day this year" (yyyy9999) is not out yet."""
    return int(f"{day:%Y%m%d}")
