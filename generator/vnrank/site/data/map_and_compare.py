"""The data behind the map and Compare. Titles are by their position in Strength's order."""

import numpy as np

from vnrank.site.data.fact_sheets import fact_sheets
from vnrank.site.data.pack import DataFile, Files, Lists, Record, data_files
from vnrank.site.gather.gathered import Gathered
from vnrank.support.arrays import Ints

MAP_UNITS = 10_000


class Region(Record):
    x: float
    y: float
    tags: dict[str, list[str]]  # by language


class MapPoints(DataFile):
    name = "map"
    x: Ints
    y: Ints
    units: int
    regions: list[Region]


class Vectors(DataFile):
    name = "vectors"
    vectors: Ints


class Strengths(DataFile):
    name = "strength"
    thousandths: Ints


class Pairs(DataFile):
    """The games, under the lower of their two ids. The counts are in the order of all the `opponents` together."""

    name, shards = "pairs", 256
    id: Ints
    opponents: Lists
    wins: Ints
    losses: Ints
    ties: Ints


def map_and_compare_data(site: Gathered) -> Files:
    results, order = site.results, site.results.best_first

    def points() -> MapPoints:
        def named(ids: list[int]) -> dict[str, list[str]]:
            return {naming: [own["tag"][id] for id in ids] for naming, own in site.view.topic_names.items()}

        x, y = np.rint(results.points[order] * MAP_UNITS).T
        regions = zip(results.regions, site.view.regions, strict=True)
        return MapPoints(
            x, y, MAP_UNITS, [Region(round(at.x, 4), round(at.y, 4), named(own.tag_ids)) for at, own in regions]
        )

    def pairs(shard: int) -> Pairs:
        games, ids = results.rankings.games, results.ids
        owners = np.flatnonzero(ids % Pairs.shards == shard)
        starts, ends = games.starts[owners], games.starts[owners + 1]
        rows = np.concatenate([np.arange(0), *map(np.arange, starts, ends)])
        x, y = games.x[rows], games.y[rows]
        return Pairs(ids[owners], Lists(ends - starts, ids[games.second[rows]]), x, y, games.n[rows] - x - y)

    def strengths() -> Strengths:
        return Strengths(np.rint(np.nan_to_num(results.rankings.scores["strength"]) * 1000)[order])

    return {
        **data_files(MapPoints, points),
        **data_files(Vectors, lambda: Vectors(np.rint(results.vectors[order] * 127).astype(int))),
        **data_files(Strengths, strengths),
        **data_files(Pairs, pairs),
        **fact_sheets(site.view),
    }
