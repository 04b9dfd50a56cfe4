"""The files under api/, for bots and user scripts. A field may be added, but never removed."""

from collections import defaultdict
from functools import cache, partial

import msgspec
import polars as pl

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site import addresses
from vnrank.site.data.pack import Files
from vnrank.site.results import Results
from vnrank.site.views.site import SiteView
from vnrank.support.shortlists import Shortlists


def api_files(results: Results, view: SiteView) -> Files:
    ids = results.ids.tolist()
    codes = list(map(addresses.code, ids))

    def listed(lists: Shortlists, title: int) -> list[str]:
        return [codes[other] for other in lists.other[title].tolist() if other >= 0]

    @cache
    def from_catalogue() -> list[dict[str, object]]:
        return _from_catalogue(results)

    def record(title: int) -> dict[str, object]:
        page = view.title_pages[ids[title]]
        card, step = view.cards[page.id], results.traits.series.step_after(page.id)
        return {
            "title": view.names["romanised"][page.id].text,
            "original": view.names["original"][page.id].text,
            "votes": card.votes,
            "mean": card.mean / 100,
            "score": card.score / 100 if card.score else None,
            "range": [card.low, card.high] if card.rank else None,
            "ranks": {key: page.ranks[key] or None for key in (*HEADLINE_KEYS, "vndb")},
            "way_in": card.is_way_in,
            "start": addresses.code(card.start_id) if card.start_id else None,
            "similar": listed(results.similar.lists, title),
            "next": listed(results.next, title),
            "next_part": addresses.code(step.ids[0]) if step and step.kind == "part" else None,
            "provisional": card.is_provisional,
            **from_catalogue()[title],
        }

    def file(titles: list[int]) -> bytes:
        return msgspec.json.encode({"date": view.date, "titles": {codes[title]: record(title) for title in titles}})

    by_path = defaultdict(list)
    for title, id in enumerate(ids):
        by_path[addresses.api_file(id)].append(title)
    return {path: partial(file, titles) for path, titles in by_path.items()}


def _from_catalogue(results: Results) -> list[dict[str, object]]:
    """For each title. Its synopsis is not VNDB's to license, and so is not here."""
    store = pl.element().struct.rename_fields(["site", "url", "adult"])
    flags = ("adult", "all_ages", "free", "official", "patch", "bundle")
    edition = pl.struct(
        pl.format("r{}", "release_id").alias("release"),
        pl.col("released").replace(0, None),
        "languages",
        "platforms",
        "min_age",
        "voiced",
        pl.col("stores").list.eval(store),
        *(pl.col(f"is_{name}").alias(name) for name in flags),
    )
    titles = results.titles.select("id", "status", "vndb_rank", "minutes", "wishes", "dropped_share")
    editions = results.catalogue.editions.join(
        titles, left_on="title_id", right_on="id", how="semi", maintain_order="left"
    )
    as_json = editions.select(id="title_id", editions=edition.struct.json_encode())
    lists = as_json.group_by("id").agg(pl.col("editions").str.join(","))
    rows = titles.join(lists, on="id", how="left", maintain_order="left").drop("id")
    rows = rows.with_columns(pl.col("dropped_share").cast(pl.Float64).round(3))
    return [row | {"editions": msgspec.Raw(f"[{row['editions'] or ''}]")} for row in rows.to_dicts()]
