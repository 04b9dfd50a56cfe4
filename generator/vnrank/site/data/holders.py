"""The data behind the filters: the ids of the titles that have each code."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np
import polars as pl

from vnrank.catalogue.titles import ROLE_OF
from vnrank.settings.languages import LANGUAGES
from vnrank.site.addresses import TOPIC_PREFIXES
from vnrank.site.data.pack import DataFile, Files, Lists, data_files
from vnrank.site.filters import FILTERS
from vnrank.site.gather.filter_codes import distinct_editions, filter_codes
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.site.i18n.labels import Labels
from vnrank.site.i18n.translation import read_catalog, translations
from vnrank.support.arrays import Ints


class Holders(DataFile):
    """holders/GROUP/FILTER, or for a filter with parts, holders/GROUP/FILTER/PART"""

    name = "holders"
    codes: list[str]
    ids: Lists
    editions: Lists  # beside each id, the number of the title's edition that has the code; 0 for a title's own codes
    names: dict[str, dict[str, str]]  # by language, of the filter's choices


class TopicHolders(DataFile):
    """topics/GROUP/KIND"""

    name, shards = "topics", 64
    codes: list[int]
    names: dict[str, list[str | None]]  # by naming; None for a topic that the site does not name
    ids: Lists
    concealed_ids: Lists  # where a tag is a spoiler or sexual, or applies only through a sexual tag below it
    roles: Lists  # for a person, beside each id: a bit for each of `role_names`
    role_names: list[str]


def part_of(code: str, parts: int) -> int:
    """By its first letters, as JavaScript's parseInt reads them in base 36. So zh-Hans goes with zh, and ZH."""
    letters = re.match(r"[0-9A-Za-z]{1,3}", code)
    return int(letters[0], 36) % parts if letters else 0


def holder_data(site: Gathered) -> Files:
    filters, catalogue = {filter.key: filter for filter in FILTERS if filter.codes}, site.results.catalogue

    @cache
    def editions(group: str) -> pl.DataFrame:
        return distinct_editions(catalogue, site.groups[group])

    @cache
    def labels(language: str) -> Labels:
        return Labels(LANGUAGES[language], translations(read_catalog(language)).gettext)

    @cache
    def by_code(group: str, key: str) -> tuple[list[str], Lists, Lists]:
        """(codes, ids, editions)"""
        rows = filter_codes(site.groups[group], editions(group), filters[key]).sort("code", "id", "edition")
        lists = rows.group_by("code", maintain_order=True).agg("id", "edition")
        return lists["code"].to_list(), Lists.of_column(lists["id"]), Lists.of_column(lists["edition"])

    def holders(group: str, name: str) -> Holders:
        key, _, part = name.partition("/")

        def own(codes: Iterable[str]) -> list[str]:
            return [code for code in codes if not part or part_of(code, filters[key].parts) == int(part)]

        codes, ids, numbers = by_code(group, key)
        is_own = np.isin(codes, own(codes))
        names = {
            language: {
                code: getattr(labels(language), filters[key].choices)(code) for code in own(site.view.choices[key])
            }
            for language in site.view.settings["site"]["languages"]
            if filters[key].choices and group == RANKED
        }
        return Holders(own(codes), ids.where(is_own), numbers.where(is_own), names)

    def pairs(group: str, kind: str) -> pl.DataFrame:
        """code, id, is_shown; and for a person, roles"""
        titles = site.groups[group]
        if kind == "developer":
            return titles.select("id", code="developers", is_shown=True).explode("code").drop_nulls()
        if kind == "person":
            credits = catalogue.credits.select(id="title_id", code="person_id", role="vndb_roles").explode("role")
            bit = pl.col("role").replace_strict({role: 1 << at for at, role in enumerate(ROLE_OF)})
            by_title = credits.join(titles, "id", how="semi").group_by("id", "code")
            return by_title.agg(roles=bit.bitwise_or(), is_shown=True)
        tags, ids = catalogue.tags, titles["id"]
        applied = tags.applied.lazy().filter(pl.col("title_id").is_in(ids.implode()))
        reached = applied.join(tags.paths.lazy(), "tag_id").group_by(id="title_id", code="ancestor_id")
        sexual = catalogue.sexual_tags.titles_with(ids.to_numpy()).select(id="title_ids", code="id", is_shown=False)
        return pl.concat([reached.agg(pl.any("is_shown")).collect(), sexual.explode("id")], how="vertical_relaxed")

    @cache
    def by_topic(group: str, kind: str) -> tuple[Ints, list[Lists]]:
        """(codes, [ids, concealed ids, roles])"""
        ids, is_shown = pl.col("id"), pl.col("is_shown")
        topics = pairs(group, kind).sort("id").group_by("code")
        roles = pl.col("roles") if kind == "person" else ids.head(0)
        rows = topics.agg(ids.filter(is_shown), concealed=ids.filter(~is_shown), roles=roles).sort("code")
        return rows["code"].to_numpy(), [Lists.of_column(column) for column in rows.drop("code")]

    def topics(group: str, kind: str, shard: int) -> TopicHolders:
        every, lists = by_topic(group, kind)
        is_own = every % TopicHolders.shards == shard
        codes, namings = every[is_own].tolist(), site.view.topic_names if group == RANKED else {}
        names = {naming: list(map(own[kind].get, codes)) for naming, own in namings.items()}
        ids, concealed, roles = (own.where(is_own) for own in lists)
        return TopicHolders(codes, names, ids, concealed, roles, list(ROLE_OF))

    names = [name for key, own in filters.items() for name in [f"{key}/{part}" for part in range(own.parts)] or [key]]
    return {
        **data_files(Holders, holders, site.groups, names),
        **data_files(TopicHolders, topics, site.groups, TOPIC_PREFIXES),
    }
