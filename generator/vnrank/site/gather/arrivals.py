"""What has just come out, or just been translated. Unranked titles count too: a new title has had no time for votes."""

from datetime import timedelta

import polars as pl

from vnrank.catalogue.titles import date_number, has_month
from vnrank.site.results import Results
from vnrank.site.views.lists import Shelf

RELEASED_DAYS, TRANSLATED_DAYS = 90, 180
SHOWN = 36


def just_released(results: Results) -> Shelf:
    return _latest(results, results.catalogue.titles.select("released", title_id="id"), RELEASED_DAYS)


def just_translated(results: Results) -> dict[str, Shelf]:
    """By language, the busiest first. A code that could not be part of an address is left out."""
    translations = results.catalogue.translations.filter(pl.col("language").str.contains(r"^[a-z]+(-[A-Za-z]+)?$"))
    shelves = {
        str(language): _latest(results, rows, TRANSLATED_DAYS)
        for (language,), rows in translations.group_by("language")
    }
    busiest = sorted(shelves, key=lambda language: (-len(shelves[language].ids), language))
    return {language: shelves[language] for language in busiest if shelves[language].ids}


def _latest(results: Results, releases: pl.DataFrame, days: int) -> Shelf:
    """The voted titles of the last `days`, newest first, in two runs: the SHOWN most voted, and the others."""
    released, titles = pl.col("released"), results.catalogue.titles
    is_recent = released.is_between(date_number(results.date - timedelta(days)), date_number(results.date))
    facts = titles.select(title_id="id", votes=results.tallies.count)
    recent = releases.filter(is_recent, has_month(released)).join(facts, on="title_id").filter(pl.col("votes") > 0)
    most_voted = recent.sort("votes", "title_id", descending=True)
    in_order = most_voted.sort(pl.int_range(pl.len()) < SHOWN, "released", descending=True, maintain_order=True)
    figures = in_order.select(released.cast(pl.String)).to_dict(as_series=False)
    return Shelf(in_order["title_id"].to_list(), SHOWN, figures)
