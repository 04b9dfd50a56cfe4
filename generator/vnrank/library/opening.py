"""The ways into a `Study`: from the frames of a Python program, and from CSV files."""

from datetime import date
from pathlib import Path
from typing import Any

import polars as pl

from vnrank.library.study import Study
from vnrank.settings.load import Settings, load_settings
from vnrank.sources.table.csv_file import CsvOptions, csv_table, with_whole_ids
from vnrank.sources.table.frames import frame_table
from vnrank.sources.table.ratings import ROLES, checked_rows, read_ratings
from vnrank.sources.table.titles import read_titles

TITLE_ROLES = ("name", "genres")


def study_of_frames(ratings: Any, titles: Any, today: date | None, overrides: dict[str, Any]) -> Study:
    settings = load_settings(None, overrides)
    given = read_ratings(frame_table(ratings, "ratings", ROLES, ["date"]), today)
    table = None if titles is None else frame_table(titles, "titles", ["item"], TITLE_ROLES)
    return Study(given, read_titles(table, given.items), settings)


def readers_lists(lists: Any) -> pl.DataFrame:
    return checked_rows(frame_table(lists, "lists", ROLES))


def study_of_files(
    ratings: Path, titles: Path | None, options: CsvOptions, date_format: str | None, settings: Settings
) -> Study:
    table = with_whole_ids(with_whole_ids(csv_table(ratings, ROLES, ["date"], options), "user"), "item")
    given = read_ratings(table, date_format=date_format)
    named = with_whole_ids(csv_table(titles, ["item"], TITLE_ROLES, options), "item") if titles else None
    return Study(given, read_titles(named, given.items), settings)
