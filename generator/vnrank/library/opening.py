"""The ways in: from the frames of a Python program, and from CSV files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from vnrank.library.arguments import day, rating_codes, stated_scale, whole_number
from vnrank.library.fitted import FittedMatches, FittedRatings
from vnrank.library.guest import as_guest
from vnrank.settings.load import Settings, load_settings
from vnrank.sources.table.columns import find_columns
from vnrank.sources.table.csv_file import CsvOptions, csv_table
from vnrank.sources.table.form import form_table
from vnrank.sources.table.frames import eager, frame_table
from vnrank.sources.table.matches import MATCH_ROLES, read_matches
from vnrank.sources.table.ratings import ROLES, RatingOptions, read_ratings
from vnrank.sources.table.titles import TITLE_ROLES, OwnTitles, read_titles
from vnrank.support.errors import VnrankError


@as_guest()
def fit_frames(
    ratings: Any,
    titles: Any,
    min_votes: Any,
    min_common_votes: Any,
    trust: bool,
    scale: Any,
    not_rated: Any,
    today: Any,
) -> FittedRatings | FittedMatches:
    """The arguments are those of `vnrank.fit`."""
    limits = {
        "min_votes": whole_number("min_votes", min_votes, 1),
        "ranking.min_common_votes": whole_number("min_common_votes", min_common_votes, 1, 10**9),
    }
    settings = load_settings(None, limits)
    options = RatingOptions(stated_scale(scale), rating_codes(not_rated), bool(trust), day("today", today))
    frame = eager(ratings, "ratings")

    def titles_of(items: pl.Series) -> OwnTitles:
        table = None if titles is None else frame_table(eager(titles, "titles"), "titles", ["id"], TITLE_ROLES)
        return read_titles(table, items)

    if "item" not in (roles := find_columns(map(str, frame.columns), ["item", *MATCH_ROLES], {})) and roles:
        if options != RatingOptions():
            raise VnrankError("trust, scale, not_rated and today are about ratings, not about winners and losers.")
        matches = read_matches(frame_table(frame, "ratings", MATCH_ROLES))
        return FittedMatches.of(matches, titles_of(matches.items), settings)

    table = frame_table(frame, "ratings", ROLES[:2], ["rating", "date"])
    if "rating" not in table.rows and (table.unused or options.scale or options.not_rated):
        others = (
            f" If {' or '.join(table.unused)} holds the ratings, rename it. If not, drop it." if table.unused else ""
        )
        raise VnrankError(f"ratings has no column rating.{others}")
    given = read_ratings(table, options)
    return FittedRatings.of(given, titles_of(given.items), settings)


def fit_files(
    ratings: Path,
    titles: Path | None,
    *,
    layout: CsvOptions,
    is_wide: bool,
    titles_header: list[str],
    options: RatingOptions,
    settings: Settings,
) -> FittedRatings:
    given = read_ratings(
        form_table(ratings, layout, options) if is_wide else csv_table(ratings, ROLES, ["date"], layout), options
    )
    named = csv_table(titles, ["id"], TITLE_ROLES, replace(layout, header=titles_header)) if titles else None
    return FittedRatings.of(given, read_titles(named, given.items), settings)
