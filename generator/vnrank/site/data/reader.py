"""The data behind For you's picks and At a glance. Titles are by their position in Strength's order."""

from collections import defaultdict
from functools import cache

import numpy as np
import polars as pl

from vnrank.recommend.picks.taste import UNITS
from vnrank.site.data.news import news_data
from vnrank.site.data.pack import DataFile, Files, Lists, data_files, pack
from vnrank.site.data.series import series_data
from vnrank.site.data.titles import NameRow, TitleRow, genre_names, name_table
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.support.arrays import Ints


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
    """weights/SHARD, by id, for the titles in an address; and weights/all for a list, so that no request betrays it."""

    name, shards = "weights", 128
    id: Ints
    other: Ints
    root: Ints
    width: int


class FewCards(DataFile):
    """By id, with the titles that their cards name. A link's picks need a few of these, and not all the titles."""

    name, shards = "cards", 128
    rows: list[TitleRow]
    names: dict[str, list[NameRow]]  # by naming
    genres: dict[str, dict[int, str]]  # by language and id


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
    results, order, ranked = site.results, site.results.best_first, site.groups[RANKED]

    def taste() -> TasteModel:
        own = results.taste
        bias, factors, doubt = own.titles[order, 0], own.titles[order, 1:], own.doubt[order]
        return TasteModel(results.ids[order], own.mean, own.noise, own.bias_precision, UNITS, bias, factors, doubt)

    def weights(rows: Ints | slice) -> PickWeights:
        own = results.weights
        return PickWeights(results.ids[rows], results.position[own.other[rows]], own.weight[rows], own.other.shape[1])

    def glance() -> GlanceFacts:
        staff, tags = site.topics.main_staff, results.traits.tags
        genre_ids = np.array(site.view.genre_ids, int)
        has_genre = tags.inherited[:, np.searchsorted(tags.ids, genre_ids)].toarray()[order] > 0
        makers = ranked.select(pl.col("developers").list.set_difference("porters").list.sort()).to_series()
        return GlanceFacts(
            mean=ranked["mean"].to_numpy(),
            minutes=ranked["minutes"].to_numpy(),
            with_pages={kind: [page.topic.id for page in pages] for kind, pages in site.view.topics.items()},
            developer=Lists.of_column(makers),
            person=Lists.of(sorted({one.id for credit in staff[title] for one in credit.people}) for title in order),
            tag=Lists(has_genre.sum(axis=1), genre_ids[has_genre.nonzero()[1]]),
        )

    shards = results.ids % PickWeights.shards
    return {
        **data_files(TasteModel, taste),
        **data_files(PickWeights, lambda shard: weights(np.flatnonzero(shards == shard))),
        f"{PickWeights.name}/all": lambda: pack(weights(slice(None))),
        **data_files(GlanceFacts, glance),
        **_card_data(site),
        **series_data(site),
        **news_data(site),
    }


def _card_data(site: Gathered) -> Files:
    ranked, genres = site.groups[RANKED], genre_names(site)

    @cache
    def whole() -> tuple[list[TitleRow], dict[str, list[NameRow]], dict[int, dict[int, None]]]:
        """(the rows, the names by naming, each shard's positions)"""
        rows = [TitleRow(*row) for row in ranked.select(TitleRow.__struct_fields__).iter_rows()]
        tables = {naming: name_table(site, ranked, naming).select(NameRow.__struct_fields__) for naming in site.names}
        position_of, positions = {row.id: row.position for row in rows}, defaultdict[int, dict[int, None]](dict)
        for row in rows:
            for id in (row.id, row.start_id, row.first_id):
                if id in position_of:
                    positions[row.id % FewCards.shards][position_of[id]] = None
        return rows, {naming: [NameRow(*row) for row in own.iter_rows()] for naming, own in tables.items()}, positions

    def cards(shard: int) -> FewCards:
        rows, names, positions = whole()
        own = [rows[at] for at in positions[shard]]
        return FewCards(
            own,
            {naming: [named[row.position] for row in own] for naming, named in names.items()},
            {code: {row.genre_id: named.get(row.genre_id, "") for row in own} for code, named in genres.items()},
        )

    return data_files(FewCards, cards)
