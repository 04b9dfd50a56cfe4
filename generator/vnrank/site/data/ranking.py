"""What lets a script filter a long list first, and then load only the titles that it shows."""

from itertools import pairwise

import polars as pl

from vnrank.site.data.pack import DataFile, Files, Lists, data_files
from vnrank.site.gather.gathered import RANKED, Gathered
from vnrank.site.paging import TOPICS_A_PAGE, on_page, page_count
from vnrank.support.arrays import Ints

PARTS = 5


class Order(DataFile):
    """The ranked titles, by position."""

    name, compression = "order", 9
    id: Ints
    behind_series: Ints  # how many positions before it the best title of its series stands
    placed: int  # how many have a rank
    part_ends: list[int]  # see `ranked_parts`


class TopicLists(DataFile):
    """topic_lists/KIND/PAGE: positions, for each topic on that page of its index."""

    name = "topic_lists"
    best: Lists
    starts: Lists  # of tags only. A maker's page holds all their titles, and so needs no more


def ranked_parts(ranked: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Groups of titles, each as large as all those before it, since most lists show only titles near the top.

    After its own titles, a part has those that their cards name.
    """
    parts = {}
    for number, (start, end) in enumerate(pairwise([0, *_part_ends(ranked.height)])):
        own = ranked[start:end]
        named = pl.col("id").is_in([*own["start_id"], *own["first_id"]]) & ~pl.col("id").is_in(own["id"].implode())
        parts[f"part-{number}"] = pl.concat([own, ranked.filter(named)])
    return parts


def ranking_data(site: Gathered) -> Files:
    ranked, topics, position = site.groups[RANKED], site.topics, site.results.position

    def order() -> Order:
        behind = (ranked["position"] - ranked["series"]).to_numpy()
        return Order(ranked["id"].to_numpy(), behind, int((ranked["rank"] > 0).sum()), _part_ends(ranked.height))

    def topic_lists(kind: str, page: int) -> TopicLists:
        listed = [own.topic for own in site.view.topics[kind][on_page(page, TOPICS_A_PAGE)]]
        ports_last = (dict.fromkeys([*topics.own_titles(own), *topics.holders[kind][own.id]]) for own in listed)
        return TopicLists(
            best=Lists.of(position[list(titles)].tolist() for titles in ports_last),
            starts=Lists.of(position[topics.ways_in(own)].tolist() for own in listed if kind == "tag"),
        )

    files = data_files(Order, order)
    for kind, pages in site.view.topics.items():
        files |= data_files(TopicLists, topic_lists, [kind], range(1, page_count(len(pages), TOPICS_A_PAGE) + 1))
    return files


def _part_ends(count: int) -> list[int]:
    return [count >> halvings for halvings in reversed(range(PARTS))]
