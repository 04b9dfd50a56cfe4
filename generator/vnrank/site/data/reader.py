"""The data behind For you's picks and At a glance. Titles are by their position in Strength's order."""

from collections import defaultdict
from functools import cache

import numpy as np

from vnrank.recommend.picks.taste import UNITS, chance_without_votes
from vnrank.site.data.news import news_data
from vnrank.site.data.pack import DataFile, Files, Lists, data_files, pack
from vnrank.site.data.series import LineData, line_data, lines_around, series_data
from vnrank.site.data.titles import NameRow, TitleRow, genre_names, name_table
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.support.arrays import Ints

CHANCE_UNITS = 2**14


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


class Newcomer(DataFile):
    """What picks need for someone without a list, in a fifth of the bytes."""

    name = "newcomer"
    id: Ints
    chance: Ints  # of a vote above their mean, in units of which only the ratios matter
    behind: Ints  # how far a title is behind the best of its series
    is_way_in: Ints


class PickWeights(DataFile):
    """weights/SHARD, by id, for the titles in an address; and weights/all for a list, so that no request betrays it."""

    name, shards = "weights", 128
    id: Ints
    other: Ints
    root: Ints
    width: int
    lines: dict[int, LineData]  # those of a shard's titles


class FewCards(DataFile):
    """By id, with the titles that their cards name. A link's picks need a few of these, and not all the titles."""

    name, shards = "cards", 256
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
        own = results.taste()
        bias, factors, doubt = own.titles[order, 0], own.titles[order, 1:], own.doubt[order]
        return TasteModel(results.ids[order], own.mean, own.noise, own.bias_precision, UNITS, bias, factors, doubt)

    def newcomer() -> Newcomer:
        chance = (CHANCE_UNITS * chance_without_votes(results.taste())[order]).round().astype(int)
        return Newcomer(results.ids[order], chance, ranked["behind_series"].to_numpy(), ranked["is_way_in"].to_numpy())

    def weights(rows: Ints | slice, lines: dict[int, LineData]) -> PickWeights:
        own = results.weights
        other = results.position[own.other[rows]]
        return PickWeights(results.ids[rows], other, own.weight[rows], own.other.shape[1], lines)

    ranked_lines = cache(lambda: line_data(results.traits.series, is_ranked_only=True))

    def shard_of_weights(shard: int) -> PickWeights:
        rows = np.flatnonzero(results.ids % PickWeights.shards == shard)
        return weights(rows, lines_around(ranked_lines(), results.traits.series.standings.line[rows].tolist()))

    def glance() -> GlanceFacts:
        staff, tags = site.topics.main_staff, results.traits.tags
        genre_ids = np.array(site.view.genre_ids, int)
        has_genre = tags.inherited[:, np.searchsorted(tags.ids, genre_ids)].toarray()[order] > 0
        return GlanceFacts(
            mean=ranked["mean"].to_numpy(),
            minutes=ranked["minutes"].to_numpy(),
            with_pages={kind: [page.topic.id for page in pages] for kind, pages in site.view.topics.items()},
            developer=Lists.of_column(ranked["first_developers"]),
            person=Lists.of(sorted({one.id for credit in staff[title] for one in credit.people}) for title in order),
            tag=Lists(has_genre.sum(axis=1), genre_ids[has_genre.nonzero()[1]]),
        )

    return {
        **data_files(TasteModel, taste),
        **data_files(PickWeights, shard_of_weights),
        **data_files(Newcomer, newcomer),
        f"{PickWeights.name}/all": lambda: pack(weights(slice(None), {})),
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
