"""The ways into a `Study`: from the frames of a Python program, and from CSV files."""

from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from vnrank.library.study import Study
from vnrank.settings.load import Settings, load_settings
from vnrank.sources.table.csv_file import CsvOptions, csv_table, with_whole_ids
from vnrank.sources.table.frames import frame_table
from vnrank.sources.table.ratings import ROLES, checked_rows, read_ratings
from vnrank.sources.table.titles import read_titles
from vnrank.support.errors import VnrankError

TITLE_ROLES = ("name", "genres")


def study_of_frames(ratings: Any, titles: Any, today: date | None, overrides: dict[str, Any]) -> Study:
    plain = {name: value.item() if isinstance(value, np.generic) else value for name, value in overrides.items()}
    settings = load_settings(None, plain)
    try:
        today = date.fromisoformat(str(today)[:10]) if today else None
    except ValueError as error:
        raise VnrankError(f"today is {today!r}, not a date.") from error
    given = read_ratings(frame_table(ratings, "ratings", ROLES, ["date"]), today)
    table = None if titles is None else frame_table(titles, "titles", ["id"], TITLE_ROLES)
    return Study(given, read_titles(table, given.items), settings)


def readers_lists(lists: Any) -> pl.DataFrame:
    return checked_rows(frame_table(lists, "lists", ROLES))


def study_of_files(
    ratings: Path, titles: Path | None, options: CsvOptions, date_format: str | None, settings: Settings
) -> Study:
    table = with_whole_ids(with_whole_ids(csv_table(ratings, ROLES, ["date"], options), "user"), "item")
    given = read_ratings(table, date_format=date_format)
    named = with_whole_ids(csv_table(titles, ["id"], TITLE_ROLES, options), "id") if titles else None
    return Study(given, read_titles(named, given.items), settings)
