"""Gathers what every page shows."""

import math
from collections import Counter

import numpy as np
import polars as pl

from vnrank.evaluate.report import Evaluation
from vnrank.evaluate.table import cell_text, is_best
from vnrank.ranking.keys import HEADLINE_KEYS, scientific_keys
from vnrank.site.gather.discover import discover
from vnrank.site.gather.numbers import shown_scores, texts
from vnrank.site.gather.series_view import mentioned_ids
from vnrank.site.gather.shelves import Shelves
from vnrank.site.gather.title_pages import cards, title_pages
from vnrank.site.gather.topic_pages import topic_pages
from vnrank.site.gather.topics import Topics
from vnrank.site.material import Material
from vnrank.site.pages.paging import ROWS_A_PAGE
from vnrank.site.pages.views import Cell, Content, EvaluationView, MapRegion, Name, Ranking

REGION_TITLES = 5
# The column of the catalogue behind each filter that has a fixed set of choices.
CHOICE_COLUMNS = {"lang": "languages", "origin": "language", "platform": "platforms"}
# In these tables the rows are not rivals, so none is marked as the best.
ATTACK_TABLES = ("brigading", "planting")


def gather_content(material: Material, topics: Topics, shelves: Shelves, names: dict[str, pl.DataFrame]) -> Content:
    titles, lists = title_pages(material, topics), discover(material, topics, shelves)
    in_series = (id for title in titles if title.series for id in mentioned_ids(title.series))
    arrivals = (entry.id for shelf in (lists.released, *lists.translated.values()) for entry in shelf.entries)
    every_card = cards(material, topics, [*in_series, *arrivals])
    is_mentioned, keys = pl.col("id").is_in(list(every_card)), list(material.rankings.ranks)
    return Content(
        date=material.date,
        is_sample=material.is_sample,
        settings=material.settings.published(),
        counts=material.counts,
        cards=every_card,
        names={
            naming: {id: Name(text, lang) for id, text, lang in rows.filter(is_mentioned).iter_rows()}
            for naming, rows in names.items()
        },
        topic_names={
            spelling: {kind: dict(rows.select("id", spelling).iter_rows()) for kind, rows in topics.names.items()}
            for spelling in ("romanised", "original")
        },
        titles=titles,
        rankings={key: _ranking(material, key) for key in keys},
        agreement={
            key: {other: None if math.isnan(value) else value for other, value in zip(keys, row, strict=True)}
            for key, row in zip(keys, material.agreement.tolist(), strict=True)
        },
        topics=topic_pages(material, topics),
        discover=lists,
        regions=_regions(material),
        genre_ids=topics.genre_ids,
        choices={name: _commonest_first(material.titles[column]) for name, column in CHOICE_COLUMNS.items()},
        evaluation=_evaluation_view(material.evaluation) if material.evaluation else None,
    )


def _ranking(material: Material, key: str) -> Ranking:
    ranks = material.rankings.ranks[key]
    order = ranks.argsort(kind="stable")[np.count_nonzero(ranks == 0) :]
    shown = order if key in HEADLINE_KEYS else order[:ROWS_A_PAGE]
    scores, places = shown_scores(material, key)
    previous = material.movement.previous.get(key) if material.movement else None
    return Ranking(
        ids=material.ids[order].tolist(),
        ranks=ranks[order].tolist(),
        scores=texts(scores[shown], places),
        previous=previous.ranks[shown].tolist() if previous else None,
        since=previous.date if previous else None,
    )


def _commonest_first(codes: pl.Series) -> list[str]:
    flat = codes.explode().drop_nulls() if codes.dtype == pl.List else codes
    # A language without its script, such as zh, stands for all its forms.
    counts = Counter(flat.to_list())
    broad = {code.partition("-")[0] for code in counts if "-" in code} - counts.keys()
    return [*(code for code, _ in counts.most_common()), *sorted(broad)]


def _regions(material: Material) -> list[MapRegion]:
    regions = []
    for region in material.regions:
        central = np.argsort(((material.points - (region.x, region.y)) ** 2).sum(axis=1), kind="stable")
        central = central[: max(region.size // 2, REGION_TITLES)]
        known = central[np.argsort(-material.votes.count[central], kind="stable")][:REGION_TITLES]
        regions.append(MapRegion(material.traits.tags.ids[list(region.tags)].tolist(), material.ids[known].tolist()))
    return regions


def _evaluation_view(evaluation: Evaluation) -> EvaluationView:
    def cell(name: str, method: str, column: str) -> Cell:
        table, parts = evaluation.tables[name], scientific_keys()
        # The 40 parts of the scientific merges are shown apart, and so are judged apart.
        rivals = [other for other in table if (other in parts) == (method in parts)]
        is_marked = name not in ATTACK_TABLES and is_best(table, rivals, method, column)
        return Cell(cell_text(column, table[method][column]), is_marked)

    tables = {
        name: {method: {column: cell(name, method, column) for column in row} for method, row in table.items()}
        for name, table in evaluation.tables.items()
    }
    return EvaluationView(evaluation.date, tables)
