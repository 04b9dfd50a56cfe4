"""What lets a script filter a long list first, and then load only the titles that it shows."""

import polars as pl

from vnrank.site.data.pack import DataFile, Files, Lists, Rows, data_files
from vnrank.site.data.titles import NameRow, TitleRow, genre_names, name_table
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.site.paging import TOPICS_A_PAGE, on_page, page_count
from vnrank.support.arrays import Ints

# Where the parts end, in sixteenths of the ranked titles. The first is small, as most lists begin in it.
PART_ENDS = (1, 2, 4, 6, 8, 10, 12, 14, 16)


class Order(DataFile):
    """The ranked titles, by position."""

    name = "order"
    id: Ints
    behind_series: Ints  # how many positions before it the best title of its series stands
    placed: int  # how many have a rank
    part_ends: list[int]  # see `Part`


class SortKeys(DataFile):
    """Columns of `title_table`, by position."""

    name = "sort_keys"
    rank: Ints
    vndb: Ints
    votes: Ints
    year: Ints


class Part(DataFile):
    """part/NUMBER/NAMING: some ranked titles, and after them those that their cards name."""

    name = "part"
    rows: Rows[TitleRow]
    names: Rows[NameRow]
    genres: dict[str, dict[int, str]]  # by language and id


class TopicLists(DataFile):
    """topic_lists/KIND/PAGE: positions, for each topic on that page of its index."""

    name = "topic_lists"
    best: Lists
    starts: Lists  # of tags only. A maker's page holds all their titles, and so needs no more


def ranking_data(site: Gathered) -> Files:
    ranked, topics, position = site.groups[RANKED], site.topics, site.results.position
    edges = [0, *(ranked.height * end // 16 for end in PART_ENDS)]

    def order() -> Order:
        placed = int((ranked["rank"] > 0).sum())
        return Order(ranked["id"].to_numpy(), ranked["behind_series"].to_numpy(), placed, edges[1:])

    def sort_keys() -> SortKeys:
        return SortKeys(*(ranked[name].to_numpy() for name in SortKeys.__struct_fields__))

    def part(number: int, naming: str) -> Part:
        own = ranked[edges[number] : edges[number + 1]]
        is_named = pl.col("id").is_in([*{*own["start_id"], *own["first_id"]} - {*own["id"]}])
        rows = pl.concat([own, ranked.filter(is_named)])
        return Part(Rows(rows), Rows(name_table(site, rows, naming)), genre_names(site))

    def topic_lists(kind: str, page: int) -> TopicLists:
        listed = [own.topic for own in site.view.topics[kind][on_page(page, TOPICS_A_PAGE)]]
        ports_last = (dict.fromkeys([*topics.own_titles(own), *topics.holders[kind][own.id]]) for own in listed)
        return TopicLists(
            best=Lists.of(position[list(titles)].tolist() for titles in ports_last),
            starts=Lists.of(position[topics.ways_in(own)].tolist() for own in listed if kind == "tag"),
        )

    files = data_files(Order, order) | data_files(SortKeys, sort_keys)
    files |= data_files(Part, part, range(len(PART_ENDS)), site.names)
    for kind, pages in site.view.topics.items():
        files |= data_files(TopicLists, topic_lists, [kind], range(1, page_count(len(pages), TOPICS_A_PAGE) + 1))
    return files
