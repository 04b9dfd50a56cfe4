"""Turns the results of a build into a site: the content of its pages, and its data files."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from vnrank.evaluate.report import Evaluation
from vnrank.history.files import Entry, Snapshot, comparable
from vnrank.history.movement import find_trends
from vnrank.ranking.scientific import scientific_keys
from vnrank.recommend.shortlists import TOP
from vnrank.results import Results
from vnrank.settings import Settings
from vnrank.site.discoveries import discoveries
from vnrank.site.files.app_data import app_data
from vnrank.site.files.exports import Files, exports
from vnrank.site.i18n.names import developer_naming, title_names
from vnrank.site.pages.content import HEADLINE_METHODS, Content, MapRegion
from vnrank.sources.vndb.catalogue import Catalogue
from vnrank.support.arrays import Ints

SHOWN_TAGS = 8
REGION_TITLES = 5


@dataclass(frozen=True)
class Site:
    content: Content
    data_files: Files
    snapshot: Snapshot  # today's part of the history


def assemble(results: Results, settings: Settings, history: list[Entry], evaluation: Evaluation | None) -> Site:
    dump, ratings, rankings = results.dump, results.ratings, results.rankings
    catalogue = dump.catalogue
    snapshot = Snapshot(
        format=1,
        date=dump.date,
        votes=len(dump.votes.vote),
        settings=settings.of_ranking(),
        ids=ratings.ids.tolist(),
        ranks={key: rankings.ranks[key].tolist() for key in HEADLINE_METHODS},
    )
    titles = catalogue.records(ratings.ids)
    related = catalogue.titles.filter(pl.col("series").is_in([title.series for title in titles]))
    names = title_names(catalogue)
    developers = catalogue.developers.filter(pl.col("id").is_in([one for title in titles for one in title.developers]))
    tag_ids = np.append(results.facts.tag_ids, 0)  # so that the padding -1 becomes 0
    similar, following = results.similar.lists, results.next

    content = Content(
        date=dump.date,
        is_sample=dump.is_sample,
        base_url=settings.site.base_url,
        languages=settings.site.languages,
        min_votes=settings.min_votes,
        min_common_votes=settings.ranking.min_common_votes,
        counts=results.counts,
        titles=titles,
        names={
            naming: {
                id: (text, lang) for id, text, lang in rows.filter(pl.col("id").is_in(related["id"].implode())).rows()
            }
            for naming, rows in names.items()
        },
        developer_names={naming: dict(developers.select("id", developer_naming(naming)).rows()) for naming in names},
        tag_names=dict(catalogue.tags.names.select("id", "name").rows()),
        tags=_strongest_tags(catalogue, ratings.ids),
        series=_series(related, ratings.ids),
        votes=ratings.vote_counts,
        histogram=results.votes.histogram,
        mean=results.votes.mean,
        spread=results.votes.spread,
        scores=rankings.scores,
        ranks=rankings.ranks,
        named_methods=[key for key in rankings.ranks if key not in scientific_keys()],
        rank_low=rankings.strength_rank_low,
        rank_high=rankings.strength_rank_high,
        agreement=results.agreement,
        beats=results.beats,
        loses=results.loses,
        similar=_slots(similar.other, similar.columns["common"], *(tag_ids[similar.columns[f"tag{n}"]] for n in "12")),
        next=_slots(following.other, following.columns["followers"], following.columns["days"]),
        discoveries=discoveries(results, titles),
        regions=_regions(results),
        trends=find_trends(comparable(history, snapshot), snapshot),
        evaluation=evaluation,
    )
    return Site(content, exports(results, settings) | app_data(results, content, names), snapshot)


def _slots(*columns: Ints) -> Ints:
    return np.stack(columns, axis=-1)[:, :TOP].astype(np.int32)


def _strongest_tags(catalogue: Catalogue, ids: Ints) -> list[list[int]]:
    searchable = catalogue.tags.names.filter("searchable")["id"].implode()
    shown = catalogue.tags.direct.filter(pl.col("tag").is_in(searchable), pl.col("title").is_in(ids.tolist()))
    strongest = dict(shown.group_by("title").agg(pl.col("tag").head(SHOWN_TAGS)).rows())
    return [strongest.get(id, []) for id in ids.tolist()]


def _series(related: pl.DataFrame, ids: Ints) -> dict[int, list[tuple[int, int, int | None]]]:
    index = {id: place for place, id in enumerate(ids.tolist())}
    parts = related.filter(pl.len().over("series") > 1).sort("series", "part")
    series: dict[int, list[tuple[int, int, int | None]]] = {}
    for first, id, year in parts.select("series", "id", "year").rows():
        series.setdefault(first, []).append((id, index.get(id, -1), year))
    return series


def _regions(results: Results) -> list[MapRegion]:
    regions = []
    for region in results.regions:
        central = np.argsort(((results.points - (region.x, region.y)) ** 2).sum(axis=1), kind="stable")
        central = central[: max(region.size // 2, REGION_TITLES)]
        known = central[np.argsort(-results.ratings.vote_counts[central], kind="stable")][:REGION_TITLES]
        regions.append(MapRegion(results.facts.tag_ids[list(region.tags)].tolist(), region.x, region.y, known.tolist()))
    return regions
