"""What is known about the titles, apart from their votes."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from vnrank.catalogue.tags import Tags
from vnrank.support.arrays import Ints

ROLES = ("writer", "director", "artist", "composer")


@dataclass(frozen=True)
class Catalogue:
    """`titles` is sorted by id, and has these columns:

    id
    romanised, original   the main name, which is that in the original language
    language              the original one
    names                 one {lang, title, latin} a language
    aliases, release_names
    rating                VNDB's own, 1 to 10
    minutes, length       the reading time if known; its class from 1 (very short) to 5, or 0
    cover                 the image's number, only if VNDB shows it to anonymous visitors
    has_thumbnail, is_landscape
    released, year        yyyymmdd with 99 for an unknown part, or 0; the year, if there is one
    is_expected           whether that date is still to come
    languages, platforms
    developers            ids, those of the first release first
    porters               those of the developers who only made later editions
    min_age               of its mildest edition
    all_ages, adult       whether it has such an edition; it may have both
    mainly_adult, free
    """

    titles: pl.DataFrame
    developers: pl.DataFrame  # id, romanised, original, aliases
    people: pl.DataFrame  # likewise
    credits: pl.DataFrame  # title_id, person_id, role (one of ROLES), for the original edition
    translations: pl.DataFrame  # title_id, language, released: the first complete release in each other language
    relations: pl.DataFrame  # see `find_lines`
    tags: Tags

    def rows(self, ids: Ints) -> pl.DataFrame:
        return self.titles[self.titles["id"].search_sorted(pl.Series(ids, dtype=pl.Int32))]


def date_number(day: date) -> int:
    """yyyymmdd. Release dates compare as these numbers, so "some day this year" (yyyy9999) is not out yet."""
    return int(f"{day:%Y%m%d}")
