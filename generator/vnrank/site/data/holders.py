"""The data behind the filters: the ids of the titles that have each code."""

from functools import cache

import numpy as np
import polars as pl

from vnrank.catalogue.tags import title_tags
from vnrank.site.addresses import TOPIC_PREFIXES
from vnrank.site.data.pack import DataFile, Files, Lists, data_files
from vnrank.site.filters import FILTERS
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.site.gather.title_table import filter_codes


class Holders(DataFile):
    """holders/GROUP/FILTER"""

    name = "holders"
    codes: list[str]
    ids: Lists


class TopicHolders(DataFile):
    """topics/GROUP/KIND"""

    name, shards = "topics", 32
    codes: list[int]
    names: dict[str, list[str | None]]  # by naming; None for a topic that the site does not name
    ids: Lists
    concealed_ids: Lists  # where a tag is a spoiler, or applies only through a sexual tag below it


def holder_data(site: Gathered) -> Files:
    filters, catalogue = {filter.key: filter for filter in FILTERS if filter.codes}, site.results.catalogue

    def holders(group: str, key: str) -> Holders:
        rows = filter_codes(site.groups[group], filters[key]).sort("code", "id")
        lists = rows.group_by("code", maintain_order=True).agg("id")
        return Holders(lists["code"].to_list(), Lists.of_column(lists["id"]))

    def pairs(group: str, kind: str) -> pl.DataFrame:
        """code, id, is_shown"""
        titles = site.groups[group]
        if kind == "developer":
            return titles.select("id", code="developers", is_shown=True).explode("code").drop_nulls()
        if kind == "person":
            credits = catalogue.credits.select(id="title_id", code="person_id", is_shown=True)
            return credits.join(titles, "id", how="semi").unique()
        ids = np.sort(titles["id"])
        tags = site.results.traits.tags if group == RANKED else title_tags(catalogue.tags, ids)
        matrices = {True: tags.inherited.tocoo(), False: tags.concealed.tocoo()}
        return pl.concat(
            pl.DataFrame({"id": ids[cells.row], "code": tags.ids[cells.col]}).with_columns(is_shown=is_shown)
            for is_shown, cells in matrices.items()
        )

    @cache
    def by_topic(group: str, kind: str) -> pl.DataFrame:
        ids, is_shown = pl.col("id"), pl.col("is_shown")
        topics = pairs(group, kind).sort("id").group_by("code")
        return topics.agg(ids.filter(is_shown), concealed=ids.filter(~is_shown)).sort("code")

    def topics(group: str, kind: str, shard: int) -> TopicHolders:
        rows = by_topic(group, kind).filter(pl.col("code") % TopicHolders.shards == shard)
        codes, namings = rows["code"].to_list(), site.view.topic_names if group == RANKED else {}
        names = {naming: list(map(own[kind].get, codes)) for naming, own in namings.items()}
        return TopicHolders(codes, names, Lists.of_column(rows["id"]), Lists.of_column(rows["concealed"]))

    return data_files(Holders, holders, site.groups, filters) | data_files(
        TopicHolders, topics, site.groups, TOPIC_PREFIXES
    )
