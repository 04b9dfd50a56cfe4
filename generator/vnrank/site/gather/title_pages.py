"""The pages of the ranked titles."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
import numpy as np
import polars as pl

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site.gather.numbers import texts
from vnrank.site.gather.rank_charts import rank_charts
from vnrank.site.gather.series_view import series_view
from vnrank.site.gather.topics import Topics
from vnrank.site.results import Results
from vnrank.site.views.cards import Topic
from vnrank.site.views.title_page import Facts, NextEntry, RankWithin, Rival, SimilarEntry, TitlePage
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import PADDING, TOP, Shortlists

Entry = TypeVar("Entry")

# How soon fewer readers than this went on is chance, and nearly about a single person.
LEAST_FOLLOWERS = 3


def title_pages(results: Results, topics: Topics, table: pl.DataFrame) -> dict[int, TitlePage]:
    ids, rankings, series = results.ids, results.rankings, results.traits.series
    ranks = {key: rankings.ranks[key].tolist() for key in (*HEADLINE_KEYS, "percentile", "vndb")}
    histograms, ratings = results.votes.histogram.tolist(), texts(rankings.scores["vndb"])
    within, charts = _ranks_within(results, topics), rank_charts(results.movement, len(ids))
    similar, following = _similar(results), _next(results)
    rivals = _entries(ids, results.rivals, Rival, results.rivals.columns["wins"], results.rivals.columns["losses"])
    rows = table.select(Facts.__struct_fields__)[results.position].to_dicts()
    return {
        id: TitlePage(
            id=id,
            facts=facts,
            developers=topics.developers[title],
            credits=topics.main_staff[title],
            tags=topics.shown_tags[title],
            ranks_within=tuple(within[title]),
            ranks={key: own[title] for key, own in ranks.items()},
            histogram=tuple(histograms[title]),
            rating=ratings[title],
            series=series_view(series, id),
            similar=similar[title],
            next=following[title],
            rivals=rivals[title],
            chart=charts[title],
        )
        for title, (id, facts) in enumerate(zip(ids.tolist(), msgspec.convert(rows, list[Facts]), strict=True))
    }


def _ranks_within(results: Results, topics: Topics) -> dict[int, list[RankWithin]]:
    """By title: among those of its year, its developer and its genre, wherever it has company."""
    rank, years = results.rank.tolist(), results.titles["year"].to_list()
    by_year, within = defaultdict(list), defaultdict(list)
    for title in results.best_first.tolist():
        by_year[years[title]].append(title)

    def add(topic: Topic | None, titles: list[int], shown: list[Topic | None]) -> None:
        """To those of `titles` whose `shown` topic this is."""
        placed = [title for title in titles if rank[title]]
        places: dict[int, int] = {}  # Titles that tie in the ranking tie here too.
        for place, title in enumerate(placed if len(placed) > 1 else [], 1):
            places.setdefault(rank[title], place)
            if shown[title] is topic:
                within[title].append(RankWithin(topic, places[rank[title]], len(placed)))

    for year, titles in by_year.items():
        add(None, titles if year else [], [None] * len(rank))
    leads = [own[0] if own else None for own in topics.developers]
    genres = list(map(topics.named["tag"].get, topics.main_genre.tolist()))
    for shown in (leads, genres):
        for topic in filter(None, dict.fromkeys(shown)):
            add(topic, topics.holders[topic.kind][topic.id], shown)
    return within


def _similar(results: Results) -> list[list[SimilarEntry]]:
    lists, tag_ids = results.similar.lists, np.append(results.traits.tags.ids, 0)  # so that PADDING becomes 0

    def entry(id: int, common: int, first_tag: int, second_tag: int) -> SimilarEntry:
        return SimilarEntry(id, common, (first_tag, second_tag) if second_tag else (first_tag,) if first_tag else ())

    tags = (tag_ids[lists.columns[name]] for name in ("tag1", "tag2"))
    return _entries(results.ids, lists, entry, lists.columns["common"], *tags)


def _next(results: Results) -> list[list[NextEntry]]:
    lists, line = results.next, results.traits.series.standings.line
    enough = lists.columns["followers"] >= LEAST_FOLLOWERS
    reasons = (lists.columns[name] * enough for name in ("followers", "days"))
    return _entries(
        results.ids, lists, NextEntry, lists.columns["common"], *reasons, line[lists.other] == line[:, None]
    )


def _entries(ids: Ints, lists: Shortlists, make: Callable[..., Entry], *columns: Any) -> list[list[Entry]]:
    """For each title, `make(id, *columns)` of the first TOP of its list."""
    is_filled = lists.other[:, :TOP] != PADDING
    made = list(map(make, *(column[:, :TOP][is_filled].tolist() for column in (ids[lists.other], *columns))))
    ends = np.cumsum(is_filled.sum(axis=1)).tolist()
    return [made[start:end] for start, end in zip([0, *ends], ends, strict=False)]
