"""Gathers what every page shows."""

import math

import numpy as np
import polars as pl

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site.gather.discover import discover
from vnrank.site.gather.filter_codes import filter_choices
from vnrank.site.gather.methods import evaluation_view, region_views
from vnrank.site.gather.numbers import shown_scores, texts
from vnrank.site.gather.series_view import mentioned_ids
from vnrank.site.gather.tag_tree import tag_facts, tag_tree
from vnrank.site.gather.title_pages import title_pages
from vnrank.site.gather.topic_pages import topic_pages
from vnrank.site.gather.topics import Topics
from vnrank.site.i18n.names import spelling_of, tag_names
from vnrank.site.paging import ROWS_A_PAGE
from vnrank.site.results import Results
from vnrank.site.views.cards import Card, Name
from vnrank.site.views.lists import Ranking
from vnrank.site.views.site import SiteView


def site_view(results: Results, topics: Topics, table: pl.DataFrame, names: dict[str, pl.DataFrame]) -> SiteView:
    pages, lists, keys = title_pages(results, topics, table), discover(results, topics), list(results.rankings.ranks)
    in_series = (id for page in pages.values() if page.series for id in mentioned_ids(page.series))
    arrivals = (id for shelf in (lists.released, *lists.translated.values()) for id in shelf.ids)
    is_mentioned = pl.col("id").is_in([*pages, *in_series, *arrivals])
    cards = table.filter(is_mentioned).select("id", *Card.__struct_fields__)
    developers, tags = results.catalogue.developers, tag_facts(topics)
    is_named = pl.col("id").is_in([*cards["developer_id"], *topics.names["developer"]["id"]])
    named = {"developer": developers.filter(is_named), "person": topics.names["person"]}
    makers = {
        spelling: {kind: dict(rows.select("id", spelling).iter_rows()) for kind, rows in named.items()}
        for spelling in ("romanised", "original")
    }
    return SiteView(
        date=results.date,
        is_sample=results.is_sample,
        settings=results.settings.published(),
        counts=results.counts,
        cards={id: Card(*row) for id, *row in cards.iter_rows()},
        names={
            naming: {id: Name(text, lang) for id, text, lang in rows.filter(is_mentioned).iter_rows()}
            for naming, rows in names.items()
        },
        topic_names={
            naming: makers[spelling_of(naming)] | {"tag": tag_names(topics.names["tag"], naming)} for naming in names
        },
        title_pages=pages,
        rankings={key: _ranking(results, key) for key in keys},
        agreement={
            key: {other: None if math.isnan(value) else value for other, value in zip(keys, row, strict=True)}
            for key, row in zip(keys, results.agreement.tolist(), strict=True)
        },
        topics=topic_pages(results, topics, tags),
        tag_tree=tag_tree(topics, tags),
        years=_years(table),
        discover=lists,
        regions=region_views(results),
        genre_ids=topics.genre_ids,
        choices=filter_choices(results.catalogue, table.filter("is_ranked")),
        evaluation=evaluation_view(results.evaluation) if results.evaluation else None,
    )


def _ranking(results: Results, key: str) -> Ranking:
    ranks = results.rankings.ranks[key]
    order = ranks.argsort(kind="stable")[np.count_nonzero(ranks == 0) :]
    shown = order if key in HEADLINE_KEYS else order[:ROWS_A_PAGE]
    scores, places = shown_scores(results, key)
    previous = results.movement.previous.get(key) if results.movement else None
    return Ranking(
        ids=results.ids[order].tolist(),
        ranks=ranks[order].tolist(),
        scores=texts(scores[shown], places),
        previous=previous.ranks[shown].tolist() if previous else None,
        since=previous.date if previous else None,
    )


def _years(table: pl.DataFrame) -> dict[int, list[int]]:
    placed = table.filter(pl.col("rank") > 0, pl.col("year") > 0)
    return dict(placed.group_by("year").agg("position").sort("year", descending=True).iter_rows())
