"""The files under app/, which the site's scripts load on demand.

Each file carries its own ids, so a browser that has cached one from yesterday never mistakes one title for another.
"""

from functools import cache, partial

import numpy as np
import polars as pl

from vnrank.results import Results
from vnrank.site.files.exports import Files
from vnrank.site.files.pack import pack
from vnrank.site.pages.content import SIDE_BY_SIDE, Content
from vnrank.site.pages.numbers import score_texts
from vnrank.support.arrays import Ints

PAIR_FILES = 256  # static/js/compare.js knows this too
MAP_UNITS = 10_000

Names = dict[str, pl.DataFrame]


def app_data(results: Results, content: Content, names: Names) -> Files:
    search_table = cache(partial(_search_table, results, names))
    files: Files = {
        "titles": partial(_titles, results, content),
        "tags": partial(_tags, results, content),
        "developers": partial(_developers, content),
        "series": partial(_series, results, content),
        "weights": partial(_weights, results),
        "map": partial(_map, results, content),
        "search/ranked": lambda: _search(search_table().filter("ranked"), names),
        "search/unranked": lambda: _search(search_table().filter(~pl.col("ranked")), names),
        **{f"names/{naming}": partial(_names, content, naming) for naming in names},
        **{f"ranks/{key}": partial(_ranks, results.ratings.ids, content, key) for key in content.ranks},
        **{f"pairs/{number}": partial(_pairs, results, number) for number in range(PAIR_FILES)},
    }
    return {f"app/{name}.bin": make for name, make in files.items()}


def _titles(results: Results, content: Content) -> bytes:
    rows = results.dump.catalogue.rows(results.ratings.ids)
    numbers = ("id", "year", "length", "all_ages", "free", "series")
    return pack(
        **{name: rows[name].cast(pl.Int32).fill_null(0).to_numpy() for name in numbers},
        **{name: rows[name].to_list() for name in ("cover", "languages", "platforms", "developers")},
        **{key: content.ranks[key] for key in SIDE_BY_SIDE},
        votes=content.votes,
        low=content.rank_low,
        high=content.rank_high,
        milliStrength=np.rint(np.nan_to_num(content.scores["strength"]) * 1000).astype(int),
    )


def _names(content: Content, naming: str) -> bytes:
    names = content.names[naming]
    text, lang = zip(*names.values(), strict=True)
    return pack(id=np.array(list(names)), text=text, lang=lang, developers=content.developer_names[naming])


def _developers(content: Content) -> bytes:
    romanised, original = content.developer_names["romanised"], content.developer_names["original"]
    return pack(spellings={id: [name, original[id]] for id, name in romanised.items()})


def _ranks(ids: Ints, content: Content, key: str) -> bytes:
    previous = content.trends.previous.get(key) if content.trends else None
    return pack(1, id=ids, rank=content.ranks[key], score=score_texts(content.scores[key]), previous=previous)


def _tags(results: Results, content: Content) -> bytes:
    """For each tag, the steps from the id of one title that has it to the next."""
    holders = results.facts.inherited_tags.tocsc()
    counts = np.diff(holders.indptr)
    tags, holder = results.facts.tag_ids[counts > 0], results.ratings.ids[holders.indices]
    step = np.diff(holder, prepend=0)
    firsts = holders.indptr[:-1][counts > 0]
    step[firsts] = holder[firsts]
    return pack(id=tags, name=[content.tag_names[tag] for tag in tags.tolist()], count=counts[counts > 0], step=step)


def _series(results: Results, content: Content) -> bytes:
    order = [[id for id, _, _ in parts] for parts in content.series.values()]
    links = results.dump.catalogue.links.filter(pl.col("later").is_in([id for parts in order for id in parts]))
    return pack(order=order, earlier=links["earlier"].to_numpy(), later=links["later"].to_numpy())


def _weights(results: Results) -> bytes:
    weights, ratings = results.weights, results.ratings
    width = weights.other.shape[1]
    return pack(id=ratings.ids, votes=ratings.vote_counts, other=weights.other, weight=weights.weight, width=width)


def _map(results: Results, content: Content) -> bytes:
    x, y = np.rint(results.points * MAP_UNITS).astype(int).T
    regions = [
        {"x": round(region.x, 4), "y": round(region.y, 4), "tags": [content.tag_names[tag] for tag in region.tags]}
        for region in content.regions
    ]
    vectors = np.rint(results.vectors * 127).astype(int)
    return pack(id=results.ratings.ids, x=x, y=y, units=MAP_UNITS, regions=regions, vectors=vectors)


def _pairs(results: Results, number: int) -> bytes:
    """The games whose lower id leaves the remainder `number`: for each such title, the steps between opponents' ids."""
    games, ids = results.rankings.games, results.ratings.ids
    owners = np.flatnonzero(ids % PAIR_FILES == number).astype(games.first.dtype)
    starts, ends = (np.searchsorted(games.first, owners, side) for side in ("left", "right"))
    rows = np.concatenate([np.arange(0), *map(np.arange, starts, ends)])
    first, second = ids[games.first[rows]], ids[games.second[rows]]
    step = second - np.where(np.diff(first, prepend=-1) == 0, np.roll(second, 1), first)
    x, y = games.x[rows], games.y[rows]
    return pack(1, id=ids[owners], count=ends - starts, step=step, x=x, y=y, ties=games.n[rows] - x - y)


def _search_table(results: Results, names: Names) -> pl.DataFrame:
    """Every title, most voted first, with all its names and, for each naming, the position of the one to show."""
    titles = results.dump.catalogue.titles
    ids = titles["id"].to_numpy()
    spellings = (pl.col("names").list.eval(pl.element().struct.field(field)) for field in ("title", "latin"))
    every = pl.concat_list("romanised", *spellings, "aliases").list.drop_nulls().list.unique(maintain_order=True)
    table = titles.select("id", pl.col("year").fill_null(0), names=every).with_columns(
        votes=np.bincount(results.dump.votes.title, minlength=ids.max() + 1)[ids],
        ranked=np.isin(ids, results.ratings.ids),
        **{naming: rows["text"] for naming, rows in names.items()},
    )
    shown = (
        table.explode("names")
        .group_by("id")
        .agg((pl.col("names") == pl.col(naming)).arg_max().alias(naming) for naming in names)
    )
    return table.drop(*names).join(shown, on="id").sort("votes", "id", descending=[True, False])


def _search(table: pl.DataFrame, names: Names) -> bytes:
    return pack(names=table["names"].to_list(), **{n: table[n].to_numpy() for n in ("id", "votes", "year", *names)})
