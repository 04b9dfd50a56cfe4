"""The data behind For you, Compare and the map. Titles are in the order of `app_titles`."""

from functools import partial

import numpy as np
import polars as pl

from vnrank.recommend.picks.taste import UNITS
from vnrank.site.files.pack import Files, pack, ragged
from vnrank.site.gather.topics import Topics
from vnrank.site.material import Material
from vnrank.site.pages.views import Content

# static/js/pages/compare.js and static/js/reader/picks.js know these numbers too.
PAIR_FILES, WEIGHT_FILES = 256, 32
MAP_UNITS = 10_000


def model_data(material: Material, content: Content, topics: Topics) -> Files:
    order = material.best_first
    return {
        "series": partial(_series, material),
        "taste": partial(_taste, material),
        "glance": partial(_glance, material, content, topics),
        "map": partial(_map, material, content),
        "vectors": lambda: pack(vectors=np.rint(material.vectors[order] * 127).astype(int)),
        "strength": lambda: pack(
            thousandths=np.rint(np.nan_to_num(material.rankings.scores["strength"]) * 1000)[order]
        ),
        **{f"weights/{number}": partial(_weights, material, number) for number in range(WEIGHT_FILES)},
        **{f"pairs/{number}": partial(_pairs, material, number) for number in range(PAIR_FILES)},
    }


def _series(material: Material) -> bytes:
    """Each line that bears on a ranked title: its parts, and for each line of its extras [part, that line]."""
    series = material.traits.series
    has_ranked = [any(id in series.votes for part in line.parts for id in part) for line in series.lines]
    extras = [[entry for entry in series.extras_of(line) if has_ranked[entry[1]]] for line in range(len(has_ranked))]
    lines = {
        number: {"parts": line.parts, "extras": extras[number], "isExtra": bool(line.parent_ids)}
        for number, line in enumerate(series.lines)
        if extras[number] or (has_ranked[number] and (line.parent_ids or sum(map(len, line.parts)) > 1))
    }
    return pack(lines=lines)


def _taste(material: Material) -> bytes:
    """It has ids of its own, so that a title's page needs nothing else."""
    taste, order = material.taste, material.best_first
    return pack(
        id=material.ids[order],
        mean=taste.mean,
        noise=taste.noise,
        biasPrecision=taste.bias_precision,
        units=UNITS,
        bias=taste.titles[order, 0],
        factors=taste.titles[order, 1:],
        doubt=taste.doubt[order],
    )


def _weights(material: Material, number: int) -> bytes:
    """The rows of the positions that leave the remainder `number`."""
    weights, rows = material.weights, material.best_first[number::WEIGHT_FILES]
    return pack(other=material.position[weights.other[rows]], root=weights.weight[rows], width=weights.other.shape[1])


def _glance(material: Material, content: Content, topics: Topics) -> bytes:
    """What the summary of a reader's list is made from. A studio's ports do not count towards it."""
    order, rows = material.best_first.tolist(), material.titles
    makers = rows.select(pl.col("developers").list.set_difference("porters").list.sort()).to_series().to_list()
    people = [sorted({person.id for credit in staff for person in credit.people}) for staff in topics.main_staff]
    genres: list[list[int]] = [[] for _ in order]
    for id in topics.genre_ids:
        for title in topics.holders["tag"][id]:
            genres[title].append(id)
    return pack(
        mean=np.rint(material.votes.mean[order] * 100),
        minutes=rows["minutes"].fill_null(0).to_numpy()[order],
        genreNames={id: content.topic_names["original"]["tag"][id] for id in topics.genre_ids},
        withPages={kind: [page.topic.id for page in pages] for kind, pages in content.topics.items()},
        **ragged("developer", (makers[title] for title in order)),
        **ragged("person", (people[title] for title in order)),
        **ragged("tag", (genres[title] for title in order)),
    )


def _map(material: Material, content: Content) -> bytes:
    x, y = np.rint(material.points[material.best_first] * MAP_UNITS).T
    names = content.topic_names["original"]["tag"]
    regions = [
        {"x": round(region.x, 4), "y": round(region.y, 4), "tags": [names[id] for id in view.tag_ids]}
        for region, view in zip(material.regions, content.regions, strict=True)
    ]
    return pack(x=x, y=y, units=MAP_UNITS, regions=regions)


def _pairs(material: Material, number: int) -> bytes:
    """The games whose lower id leaves the remainder `number`: for each such title, the steps between opponents' ids."""
    games, ids = material.rankings.games, material.ids
    owners = np.flatnonzero(ids % PAIR_FILES == number)
    starts, ends = games.starts[owners], games.starts[owners + 1]
    rows = np.concatenate([np.arange(0), *map(np.arange, starts, ends)])
    first, second = ids[games.first[rows]], ids[games.second[rows]]
    step = second - np.where(np.diff(first, prepend=-1) == 0, np.roll(second, 1), first)
    x, y = games.x[rows], games.y[rows]
    return pack(1, id=ids[owners], count=ends - starts, step=step, x=x, y=y, ties=games.n[rows] - x - y)
