"""Lists that a page shows the head of, and that the browser can filter as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from vnrank.site.material import Material
from vnrank.site.pages.views import Listed, Plain, Shelf


class Shelves:
    def __init__(self) -> None:
        self.whole: dict[str, dict[str, Sequence[Listed]]] = defaultdict(dict)  # by page address and key

    def add(self, address: str, key: object, entries: Sequence[Any], limit: int) -> Shelf:
        """`key` tells a page's lists apart."""
        self.whole[address][str(key)] = entries
        return head_of(entries, limit, str(key))


def head_of(entries: Sequence[Any], limit: int, key: str = "") -> Shelf:
    return Shelf(key, list(entries[:limit]), limit, len(entries))


def plain(material: Material, titles: Sequence[int]) -> list[Plain]:
    return list(map(Plain, material.ids[list(titles)].tolist()))


def one_a_series(material: Material, titles: Iterable[int]) -> list[int]:
    series = material.traits.series.standings.series
    firsts: dict[int, int] = {}
    for title in titles:
        firsts.setdefault(series[title], title)
    return list(firsts.values())
