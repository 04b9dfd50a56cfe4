"""The files under api/, for bots and user scripts. A field may be added, but never removed."""

from collections import defaultdict
from functools import partial

import msgspec

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.site import addresses
from vnrank.site.files.pack import Files
from vnrank.site.material import Material
from vnrank.site.pages.views import Content
from vnrank.support.shortlists import Shortlists


def api_files(material: Material, content: Content) -> Files:
    codes = list(map(addresses.code, material.ids.tolist()))

    def listed(lists: Shortlists, title: int) -> list[str]:
        return [codes[other] for other in lists.other[title].tolist() if other >= 0]

    def record(title: int) -> dict[str, object]:
        page = content.titles[title]
        card = content.cards[page.id]
        return {
            "title": content.names["romanised"][page.id].text,
            "original": content.names["original"][page.id].text,
            "votes": card.votes,
            "mean": float(card.mean),
            "score": float(card.score) if card.score else None,
            "range": [page.low, page.high] if card.rank else None,
            "ranks": {key: page.ranks[key] or None for key in (*HEADLINE_KEYS, "vndb")},
            "way_in": card.is_way_in,
            "start": addresses.code(card.start_id) if card.start_id else None,
            "similar": listed(material.similar.lists, title),
            "next": listed(material.next, title),
        }

    def file(titles: list[int]) -> bytes:
        return msgspec.json.encode({"date": content.date, "titles": {codes[title]: record(title) for title in titles}})

    by_path = defaultdict(list)
    for title, page in enumerate(content.titles):
        by_path[addresses.api_file(page.id)].append(title)
    return {path: partial(file, titles) for path, titles in by_path.items()}
