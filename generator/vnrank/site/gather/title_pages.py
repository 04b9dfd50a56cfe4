"""The pages of the ranked titles, and the cards that stand for titles in lists."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site import addresses
from vnrank.site.gather.numbers import texts
from vnrank.site.gather.rank_charts import rank_charts
from vnrank.site.gather.series_view import series_view
from vnrank.site.gather.topics import Topics
from vnrank.site.material import Material
from vnrank.site.pages.views import Card, Editions, NextEntry, RankWithin, Rival, SimilarEntry, TitlePage, Topic
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import PADDING, TOP, Shortlists

Entry = TypeVar("Entry")

# How soon fewer readers than this went on is chance, and nearly about a single person.
LEAST_FOLLOWERS = 3


def title_pages(material: Material, topics: Topics) -> list[TitlePage]:
    ids, rankings, series = material.ids, material.rankings, material.traits.series
    ranks = {key: rankings.ranks[key].tolist() for key in (*HEADLINE_KEYS, "percentile", "vndb")}
    low, high = rankings.strength_rank_low.tolist(), rankings.strength_rank_high.tolist()
    histograms, ratings = material.votes.histogram.tolist(), texts(rankings.scores["vndb"])
    within, charts = _ranks_within(material, topics), rank_charts(material.movement, len(ids))
    similar, following = _similar(material), _next(material)
    rivals = _entries(ids, material.rivals, Rival, material.rivals.columns["wins"], material.rivals.columns["losses"])
    columns = material.titles.select("id", "released", "minutes", "languages", "platforms", *Editions.__struct_fields__)
    return [
        TitlePage(
            id=id,
            released=released,
            hours=max((minutes + 30) // 60, 1) if minutes else 0,
            languages=tuple(languages),
            platforms=tuple(platforms),
            editions=Editions(*editions),
            developers=topics.developers[title],
            credits=topics.main_staff[title],
            tags=topics.shown_tags[title],
            low=low[title],
            high=high[title],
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
        for title, (id, released, minutes, languages, platforms, *editions) in enumerate(columns.iter_rows())
    ]


def cards(material: Material, topics: Topics, other_ids: Iterable[int]) -> dict[int, Card]:
    """Of the ranked titles, and of `other_ids`."""
    every = np.union1d(material.ids, np.fromiter(other_ids, np.int32))
    row = np.searchsorted(material.catalogue.titles["id"], every)
    standings, index = material.traits.series.standings, {id: title for title, id in enumerate(material.ids.tolist())}
    scores, genres = texts(material.out_of_ten), topics.main_genre.tolist()

    def standing(title: int) -> dict[str, Any]:
        start = standings.start[title]
        return {
            "is_ranked": True,
            "rank": int(material.rank[title]),
            "score": scores[title],
            "start_id": int(material.ids[start]) if start != title else 0,
            "is_extra": bool(standings.is_extra[title]),
            "is_way_in": bool(standings.is_way_in[title]),
        }

    columns = "id", "cover", "has_thumbnail", "is_landscape", "year", "is_expected", "length"
    rows = material.catalogue.titles.select(columns)[row].iter_rows()
    tallies = zip(material.tallies.count[row].tolist(), texts(material.tallies.mean[row]), strict=True)
    made = {}
    for (id, image, has_thumbnail, is_landscape, year, is_expected, length), (votes, mean) in zip(
        rows, tallies, strict=True
    ):
        title = index.get(id)
        developers = () if title is None else topics.developers[title]
        made[id] = Card(
            cover=addresses.cover(image, has_thumbnail) if image else "",
            is_landscape=is_landscape,
            developer_id=developers[0].id if developers else 0,
            year=year or 0,
            is_expected=is_expected,
            length=length,
            genre_id=0 if title is None else genres[title],
            votes=votes,
            mean=mean,
            **({} if title is None else standing(title)),
        )
    return made


def _ranks_within(material: Material, topics: Topics) -> dict[int, list[RankWithin]]:
    """By title: among those of its year, its developer and its genre, wherever it has company."""
    rank, years = material.rank.tolist(), material.titles["year"].to_list()
    by_year, within = defaultdict(list), defaultdict(list)
    for title in material.best_first.tolist():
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


def _similar(material: Material) -> list[list[SimilarEntry]]:
    lists, tag_ids = material.similar.lists, np.append(material.traits.tags.ids, 0)  # so that PADDING becomes 0

    def entry(id: int, common: int, first_tag: int, second_tag: int) -> SimilarEntry:
        return SimilarEntry(id, common, (first_tag, second_tag) if second_tag else (first_tag,) if first_tag else ())

    tags = (tag_ids[lists.columns[name]] for name in ("tag1", "tag2"))
    return _entries(material.ids, lists, entry, lists.columns["common"], *tags)


def _next(material: Material) -> list[list[NextEntry]]:
    lists, line = material.next, material.traits.series.standings.line
    enough = lists.columns["followers"] >= LEAST_FOLLOWERS
    reasons = (lists.columns[name] * enough for name in ("followers", "days"))
    return _entries(
        material.ids, lists, NextEntry, lists.columns["common"], *reasons, line[lists.other] == line[:, None]
    )


def _entries(ids: Ints, lists: Shortlists, make: Callable[..., Entry], *columns: Any) -> list[list[Entry]]:
    """For each title, `make(id, *columns)` of the first TOP of its list."""
    is_filled = lists.other[:, :TOP] != PADDING
    made = list(map(make, *(column[:, :TOP][is_filled].tolist() for column in (ids[lists.other], *columns))))
    ends = np.cumsum(is_filled.sum(axis=1)).tolist()
    return [made[start:end] for start, end in zip([0, *ends], ends, strict=False)]
