"""What came out or was translated in the last year, and who made it. The browser picks what concerns its reader."""

from datetime import timedelta
from functools import cache

import polars as pl

from vnrank.catalogue.titles import date_number, has_month
from vnrank.site.data.pack import DataFile, Files, Lists, Record, Rows, data_files
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.site.i18n.names import spelling_of

DAYS = 365
# How far back a reader's first visit looks.
FIRST_VISIT_DAYS = 90


class Arrival(Record):
    id: int
    released: int
    language: str  # of a translation; empty for the title's first edition


class News(DataFile):
    """news/NAMING. Dates are yyyymmdd. The makers are the developers and writers with a ranked title and an arrival."""

    name = "news"
    today: int
    lately: int
    arrivals: Rows[Arrival]  # the oldest first
    maker_names: list[str]
    ranked_ids: Lists  # by maker
    arrived_ids: Lists


def news_data(site: Gathered) -> Files:
    catalogue, today = site.results.catalogue, site.results.date

    def days_ago(days: int) -> int:
        return date_number(today - timedelta(days))

    @cache
    def arrivals() -> pl.DataFrame:
        firsts = catalogue.first_editions.group_by("title_id").agg(pl.min("released"), language=pl.lit(""))
        released = pl.col("released")
        every = pl.concat([firsts, catalogue.translations.select(firsts.columns)]).rename({"title_id": "id"})
        return every.filter(released > days_ago(DAYS), has_month(released)).sort("released", "id", "language")

    @cache
    def makers() -> list[pl.DataFrame]:
        """The developers and the writers, each with their names, `ranked_ids` and `arrived_ids`."""
        developed = catalogue.titles.select(title_id="id", id="first_developers")
        written = catalogue.credits.filter(role="writer").select("title_id", id="person_id")
        ids, among = pl.col("title_id"), {"ranked_ids": site.groups[RANKED]["id"], "arrived_ids": arrivals()["id"]}
        return [
            works.sort("title_id")
            .with_columns(**{name: ids.is_in(own.implode()) for name, own in among.items()})
            .filter(pl.any_horizontal(*among))
            .group_by("id")
            .agg(**{name: ids.filter(name) for name in among})
            .filter(pl.col(name).list.len() > 0 for name in among)
            .join(names, "id")
            .sort("id")
            for works, names in ((developed.explode("id"), catalogue.developers), (written, catalogue.people))
        ]

    def news(naming: str) -> News:
        rows = pl.concat(own.select("ranked_ids", "arrived_ids", name=spelling_of(naming)) for own in makers())
        ids = Lists.of_column(rows["ranked_ids"]), Lists.of_column(rows["arrived_ids"])
        return News(days_ago(0), days_ago(FIRST_VISIT_DAYS), Rows(arrivals()), rows["name"].to_list(), *ids)

    return data_files(News, news, site.names)
