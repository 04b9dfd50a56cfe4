"""The files under api/, for bots and user scripts. A field may be added, but never removed."""

from collections import defaultdict
from functools import partial

import msgspec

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

    def record(title: int) -> dict[str, object]:
        page = view.title_pages[ids[title]]
        card = view.cards[page.id]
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
        }

    def file(titles: list[int]) -> bytes:
        return msgspec.json.encode({"date": view.date, "titles": {codes[title]: record(title) for title in titles}})

    by_path = defaultdict(list)
    for title, id in enumerate(ids):
        by_path[addresses.api_file(id)].append(title)
    return {path: partial(file, titles) for path, titles in by_path.items()}
