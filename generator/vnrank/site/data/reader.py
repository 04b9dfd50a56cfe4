"""The data behind For you. Titles are by their position in Strength's order."""

import numpy as np
import polars as pl

from vnrank.recommend.picks.taste import UNITS
from vnrank.site.data.pack import DataFile, Files, Lists, Record, data_files
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.support.arrays import Ints


class LineData(Record):
    parts: list[tuple[int, ...]]  # for each, the ids of its versions
    extras: list[tuple[int, int]]  # the part that each belongs to, and its line
    is_extra: bool


class Lines(DataFile):
    """Those that bear on a ranked title."""

    name = "series"
    lines: dict[int, LineData]


class TasteModel(DataFile):
    """It has ids of its own, so that a title's page needs nothing else."""

    name = "taste"
    id: Ints
    mean: float
    noise: float
    bias_precision: float
    units: int
    bias: Ints
    factors: Ints
    doubt: Ints


class PickWeights(DataFile):
    name, shards = "weights", 32
    other: Ints
    root: Ints
    width: int


class GlanceFacts(DataFile):
    """What the summary of a reader's list is made from. A studio's ports do not count towards it."""

    name = "glance"
    mean: Ints  # in hundredths
    minutes: Ints
    with_pages: dict[str, list[int]]  # by kind of topic
    developer: Lists
    person: Lists
    tag: Lists  # genres


def reader_data(site: Gathered) -> Files:
    results, order = site.results, site.results.best_first

    def lines() -> Lines:
        series = results.traits.series
        has_ranked = [any(id in series.votes for part in line.parts for id in part) for line in series.lines]
        extras = [[own for own in series.extras_of(line) if has_ranked[own[1]]] for line in range(len(has_ranked))]
        return Lines(
            {
                number: LineData(list(line.parts), extras[number], bool(line.parent_ids))
                for number, line in enumerate(series.lines)
                if extras[number] or (has_ranked[number] and (line.parent_ids or sum(map(len, line.parts)) > 1))
            }
        )

    def taste() -> TasteModel:
        own = results.taste
        bias, factors, doubt = own.titles[order, 0], own.titles[order, 1:], own.doubt[order]
        return TasteModel(results.ids[order], own.mean, own.noise, own.bias_precision, UNITS, bias, factors, doubt)

    def weights(shard: int) -> PickWeights:
        own, rows = results.weights, order[shard :: PickWeights.shards]
        return PickWeights(results.position[own.other[rows]], own.weight[rows], own.other.shape[1])

    def glance() -> GlanceFacts:
        rows, staff, tags = site.groups[RANKED], site.topics.main_staff, results.traits.tags
        genre_ids = np.array(site.view.genre_ids, int)
        has_genre = tags.inherited[:, np.searchsorted(tags.ids, genre_ids)].toarray()[order] > 0
        makers = rows.select(pl.col("developers").list.set_difference("porters").list.sort()).to_series()
        return GlanceFacts(
            mean=rows["mean"].to_numpy(),
            minutes=rows["minutes"].to_numpy(),
            with_pages={kind: [page.topic.id for page in pages] for kind, pages in site.view.topics.items()},
            developer=Lists.of_column(makers),
            person=Lists.of(sorted({one.id for credit in staff[title] for one in credit.people}) for title in order),
            tag=Lists(has_genre.sum(axis=1), genre_ids[has_genre.nonzero()[1]]),
        )

    return {
        **data_files(Lines, lines),
        **data_files(TasteModel, taste),
        **data_files(PickWeights, weights),
        **data_files(GlanceFacts, glance),
    }
