"""The data behind the scripted lists. Titles are in the order of `title_table`, and a position is a row of that."""

import numpy as np
import polars as pl

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site import addresses
from vnrank.site.data.pack import DataFile, Files, Record, Rows, data_files
from vnrank.site.gather.gathered import Gathered
from vnrank.site.gather.numbers import in_units, shown_scores
from vnrank.site.i18n.names import spelling_of
from vnrank.support.arrays import Ints


class TitleRow(Record):
    """Columns of `title_table`."""

    id: int
    position: int
    cover: int
    has_thumbnail: bool
    is_landscape: bool
    year: int
    is_expected: bool
    length: int
    hours: int
    adult_mark: int
    status_mark: int
    genre_id: int
    votes: int
    is_ranked: bool
    rank: int
    low: int
    high: int
    vndb: int
    vndb_rank: int
    score: int
    series: int
    is_provisional: bool
    start_id: int
    first_id: int
    is_extra: bool
    is_way_in: bool


class Titles(DataFile):
    """titles/GROUP"""

    name = "titles"
    rows: Rows[TitleRow]
    genres: dict[str, dict[int, str]]  # by language and id


class NameRow(Record):
    name: str
    lang: str
    developer: str


class Names(DataFile):
    """names/GROUP/NAMING, in the order of the group's titles."""

    name = "names"
    rows: Rows[NameRow]


class Makers(DataFile):
    """makers/NAMING"""

    name = "makers"
    names: dict[str, str]  # of developers and people, by VNDB's code


class Ranks(DataFile):
    """ranks/METHOD, by position."""

    name = "ranks"
    rank: Ints
    score: Ints  # in units of its last decimal place
    places: int
    previous: Ints  # empty without an earlier day to compare with


class Sides(DataFile):
    name = "sides"
    methods: list[str]
    ranks: Ints  # methods by positions


class ShelfData(Record):
    ids: list[int]
    figures: dict[str, list[str]]


class Shelves(DataFile):
    """shelves/ADDRESS"""

    name = "shelves"
    shelves: dict[str, ShelfData]


def genre_names(site: Gathered) -> dict[str, dict[int, str]]:
    """By naming and id."""
    return {naming: {id: own["tag"][id] for id in site.view.genre_ids} for naming, own in site.view.topic_names.items()}


def name_table(site: Gathered, titles: pl.DataFrame, naming: str) -> pl.DataFrame:
    """The columns of `NameRow` for some rows of `title_table`, in their order."""
    developers = site.results.catalogue.developers.select(developer_id="id", developer=spelling_of(naming))
    rows = titles.select("id", "developer_id").join(site.names[naming], "id", maintain_order="left")
    rows = rows.join(developers, "developer_id", how="left", maintain_order="left")
    return rows.select("lang", pl.col("developer").fill_null(""), name="text")


def title_data(site: Gathered) -> Files:
    results, view, order = site.results, site.view, site.results.best_first

    def titles(group: str) -> Titles:
        return Titles(Rows(site.groups[group]), genre_names(site))

    def names(group: str, naming: str) -> Names:
        return Names(Rows(name_table(site, site.groups[group], naming)))

    def makers(naming: str) -> Makers:
        named = view.topic_names[naming]
        kinds = "developer", "person"
        return Makers({addresses.topic_code(kind, id): name for kind in kinds for id, name in named[kind].items()})

    def ranks(key: str) -> Ranks:
        scores, places = shown_scores(results, key)
        previous = results.movement.previous.get(key) if results.movement else None
        before = previous.ranks[order] if previous else order[:0]
        return Ranks(results.rankings.ranks[key][order], in_units(scores, places)[order], places, before)

    def sides() -> Sides:
        return Sides(list(HEADLINE_KEYS), np.array([results.rankings.ranks[key][order] for key in HEADLINE_KEYS]))

    def shelves(address: str) -> Shelves:
        own = view.discover.shelves[address + "/"]
        return Shelves({key: ShelfData(shelf.ids, shelf.figures) for key, shelf in own.items()})

    return {
        **data_files(Titles, titles, site.groups),
        **data_files(Names, names, site.groups, site.names),
        **data_files(Makers, makers, site.names),
        **data_files(Ranks, ranks, view.rankings),
        **data_files(Sides, sides),
        **data_files(Shelves, shelves, [address.removesuffix("/") for address in view.discover.shelves]),
    }
