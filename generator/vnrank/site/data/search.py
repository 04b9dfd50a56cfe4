"""The indexes behind search, from the smallest to the largest, so that the first result need not wait for them all."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

import numpy as np
import polars as pl

from vnrank.site.data.pack import DataFile, Files, Lists, data_files
from vnrank.site.gather.gathered import Gathered
from vnrank.site.gather.topics import Topics
from vnrank.site.i18n.han import han_forms
from vnrank.site.results import Results
from vnrank.site.views.site import SiteView
from vnrank.support.arrays import Ints

FAMOUS_TITLES, FAMOUS_TOPICS = 700, 150
KINDS = ("title", "developer", "person", "tag")
# Fame is counted in votes. A tag has some for each of its titles, and the others a share of their most-voted title's.
VOTES_FOR_A_TAGGED_TITLE = 10
SHARE_OF_FAME = {"developer": 1.0, "person": 0.1}


class SearchIndex(DataFile):
    """search/famous, ranked, topics or unranked. The entries are in order of fame."""

    name = "search"
    kinds: list[str]
    text: str  # one line a name, and an empty line between two entries
    han_forms: list[str]
    id: Ints
    kind: Ints
    year: Ints
    count: Ints
    fame: Ints
    has_page: Ints
    namings: list[str]
    shown: Ints  # namings by entries: which of an entry's names to show
    title_ids: Lists  # for a topic, the titles that it may help to find


class AvoidableTags(DataFile):
    """The tags that no page names. Only the box for tags to avoid reads this, and shows one only once it is typed."""

    name = "avoidable"
    ids: Ints
    names: list[list[str]]  # a tag's name, then its aliases


def search_data(site: Gathered) -> Files:
    titles = cache(partial(_titles, site.results, site.names))
    others = cache(partial(_topics, site.results, site.topics, site.view))

    def famous() -> pl.DataFrame:
        best = titles().filter("has_page").head(FAMOUS_TITLES), others().filter("has_page").head(FAMOUS_TOPICS)
        return pl.concat(best, how="diagonal").drop("titles")

    tables: dict[str, Callable[[], pl.DataFrame]] = {
        "famous": famous,
        "ranked": lambda: titles().filter("has_page"),
        "topics": others,
        "unranked": lambda: titles().filter(~pl.col("has_page")),
    }
    indexes = data_files(SearchIndex, lambda name: _index(list(site.names), tables[name]()), tables)
    return indexes | data_files(AvoidableTags, partial(_avoidable, site.results))


def _avoidable(results: Results) -> AvoidableTags:
    catalogue = results.catalogue
    unoffered = catalogue.tags.names.filter("searchable", ~pl.col("is_offered"))
    tags = pl.concat(rows.select("id", "name", "aliases") for rows in (catalogue.sexual_tags.names, unoffered))
    return AvoidableTags(tags["id"].to_numpy(), tags.select(pl.concat_list("name", "aliases"))["name"].to_list())


def _titles(results: Results, names: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """Every title, most voted first, with all its names and, for each naming, the one to show."""
    titles = results.catalogue.titles
    spellings = (pl.col("names").list.eval(pl.element().struct.field(field)) for field in ("title", "latin"))
    table = titles.select(
        "id", year=pl.col("year").fill_null(0), names=pl.concat_list("romanised", *spellings, "aliases")
    )
    # Most releases are named "Title - Some Edition", and add nothing.
    releases = titles.select("id", name="release_names").explode("name").drop_nulls()
    known = releases.join(table.select("id", known="names").explode("known"), on="id")
    is_known = pl.col("name").str.to_lowercase().str.contains(pl.col("known").str.to_lowercase(), literal=True)
    fresh = releases.join(known.filter(is_known), on=["id", "name"], how="anti").sort("id", "name")
    table = table.join(fresh.group_by("id").agg(more="name"), on="id", how="left", maintain_order="left")
    return table.select(
        "id",
        "year",
        kind=pl.lit(KINDS.index("title")),
        names=pl.concat_list("names", pl.col("more").fill_null([])),
        count=results.tallies.count,
        fame=results.tallies.count,
        has_page=np.isin(titles["id"], results.ids),
        **{naming: rows["text"] for naming, rows in names.items()},
    ).sort("fame", "id", descending=[True, False])


def _topics(results: Results, topics: Topics, view: SiteView) -> pl.DataFrame:
    """Likewise, with the ids of the titles that each may help to find: those whose pages show it."""
    shown_on = defaultdict(list)
    genres = map(topics.named["tag"].get, topics.main_genre.tolist())
    for id, developers, staff, tags, genre in zip(
        results.ids.tolist(), topics.developers, topics.main_staff, topics.shown_tags, genres, strict=True
    ):
        for topic in {*developers, *(person for credit in staff for person in credit.people), *tags, genre}:
            shown_on[topic].append(id)

    votes, tables = results.votes.count.tolist(), []
    for kind, rows in topics.names.items():
        named, holders = topics.named[kind].values(), [topics.holders[kind][id] for id in rows["id"]]
        fame = [
            VOTES_FOR_A_TAGGED_TITLE * len(own)
            if kind == "tag"
            else round(SHARE_OF_FAME[kind] * max(votes[title] for title in own))
            for own in holders
        ]
        shown = {
            naming: pl.Series([own[kind][id] for id in rows["id"]], dtype=pl.String)
            for naming, own in view.topic_names.items()
        }
        table = rows.with_columns(**shown).select(
            "id",
            year=pl.lit(0),
            kind=pl.lit(KINDS.index(kind)),
            names=pl.concat_list(*shown, "aliases"),
            count=pl.Series(list(map(len, holders)), dtype=pl.Int64),
            fame=pl.Series(fame, dtype=pl.Int64),
            has_page=pl.Series([topic.has_page for topic in named], dtype=pl.Boolean),
            titles=pl.Series([shown_on[topic] for topic in named], dtype=pl.List(pl.Int32)),
            **{naming: naming for naming in shown},
        )
        tables.append(table)
    return pl.concat(tables).sort("fame", "kind", "id", descending=[True, False, False])


def _index(namings: list[str], table: pl.DataFrame) -> SearchIndex:
    table = table.with_columns(pl.col("names").list.drop_nulls().list.unique(maintain_order=True)).with_row_index()
    flat = table.select("index", "names", *namings).explode("names")
    flat = flat.with_columns(place=pl.int_range(pl.len()).over("index"))
    text = "\n\n".join(table["names"].list.eval(pl.element().str.replace_all(r"^\s*$|[\r\n]", " ")).list.join("\n"))
    return SearchIndex(
        kinds=list(KINDS),
        text=text,
        han_forms=han_forms(set(text)),
        **{name: table[name].to_numpy() for name in ("id", "kind", "year", "count", "fame", "has_page")},
        namings=namings,
        shown=np.array([flat.filter(pl.col("names") == pl.col(naming))["place"].to_numpy() for naming in namings]),
        title_ids=Lists.of_column(table["titles"]) if "titles" in table else Lists.of([]),
    )
