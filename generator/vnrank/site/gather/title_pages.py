"""The pages of the ranked titles."""

from collections import defaultdict

import msgspec
import polars as pl

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site.gather.caveats import caveats, vndb_gaps
from vnrank.site.gather.editions import editions_by_language
from vnrank.site.gather.numbers import texts
from vnrank.site.gather.rank_charts import rank_charts
from vnrank.site.gather.series_view import series_view
from vnrank.site.gather.suggestions import rivals, suggestions
from vnrank.site.gather.topics import Topics
from vnrank.site.results import Results
from vnrank.site.views.cards import Topic
from vnrank.site.views.editions import Editions
from vnrank.site.views.title_page import Facts, RankWithin, TitlePage

SCREENSHOTS = 8


def title_pages(results: Results, topics: Topics, table: pl.DataFrame) -> dict[int, TitlePage]:
    ids, rankings, catalogue = results.ids, results.rankings, results.catalogue
    ranks = {key: rankings.ranks[key].tolist() for key in (*HEADLINE_KEYS, "percentile", "vndb")}
    histograms, ratings = results.votes.histogram.tolist(), texts(rankings.scores["vndb"])
    within, charts = _ranks_within(results, topics), rank_charts(results.movement, len(ids))
    series = [series_view(results.traits.series, id) for id in ids.tolist()]
    (similar, following), close = suggestions(results, topics, series), rivals(results)
    synopses = catalogue.synopses(ids) if results.settings.site.descriptions == "excerpt" else {}
    screenshots = dict(catalogue.screenshots.group_by("title_id").agg(pl.col("image").head(SCREENSHOTS)).iter_rows())
    editions, doubts, gaps = editions_by_language(catalogue, ids), caveats(results), vndb_gaps(results)
    return {
        id: TitlePage(
            id=id,
            facts=facts,
            synopsis=synopses.get(id),
            screenshots=tuple(screenshots.get(id, ())),
            editions=Editions(editions.get(id, ())),
            developers=topics.developers[title],
            credits=topics.main_staff[title],
            tags=topics.shown_tags[title],
            ranks_within=tuple(within[title]),
            ranks={key: own[title] for key, own in ranks.items()},
            histogram=tuple(histograms[title]),
            rating=ratings[title],
            caveats=doubts[title],
            vndb_gap=gaps[title],
            series=series[title],
            similar=similar[title],
            next=following[title],
            rivals=close[title],
            chart=charts[title],
        )
        for title, (id, facts) in enumerate(zip(ids.tolist(), _facts(table[results.position]), strict=True))
    }


def _facts(rows: pl.DataFrame) -> list[Facts]:
    def percent(share: str) -> pl.Expr:
        return (100 * pl.col(share)).round().cast(pl.Int32)

    rows = rows.with_columns(dropped=percent("dropped_share"), usual_dropped=percent("usual_dropped_share"))
    return msgspec.convert(rows.select(Facts.__struct_fields__).to_dicts(), list[Facts])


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
