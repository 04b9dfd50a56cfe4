"""The pages of one language: the address of each, its template, and what that is given."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial

import numpy as np
from jinja2 import Environment

from vnrank.site.addresses import PAGE_SIZE, page_of, ranking_address
from vnrank.site.i18n.languages import Language
from vnrank.site.pages import charts
from vnrank.site.pages.content import HEADLINE_METHODS, Content, best_first
from vnrank.site.pages.environment import environment
from vnrank.site.pages.numbers import score_texts
from vnrank.support.arrays import Ints

PLAIN_PAGES = {
    **{f"{name}/": f"{name}.html" for name in ("compare", "for-you", "map", "methods", "about")},
    **{f"discover/{name}/": f"discover/{name}.html" for name in ("gems", "divisive", "differences", "developers")},
    "discover/": "discover/years.html",
}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Edition:
    def __init__(self, content: Content, language: Language, assets_folder: str) -> None:
        self.content, self.language, self._assets_folder = content, language, assets_folder
        self._best_first = cache(lambda key: best_first(content.ranks[key]))

    def pages(self) -> Iterator[tuple[str, Callable[[], str]]]:
        for key in self.content.ranks:
            for page in range(1, self._page_count(key) + 1):
                yield ranking_address(key, page), partial(self._ranking, key, page)
            if key not in HEADLINE_METHODS and self.language.code == "en":
                yield f"{ranking_address(key)}all/", partial(self._plain_list, key)
        movers = {"discover/movers/": "discover/movers.html"} if self.content.trends else {}
        for address, template in (PLAIN_PAGES | movers).items():
            yield address, partial(self.render, template, address)
        for index, title in enumerate(self.content.titles):
            yield f"v{title.id}/", partial(self._title, index)

    def render(self, template: str, address: str, **context: object) -> str:
        home = "../" * address.count("/")
        places = {"address": address, "home": home, "root": home + "../" * self.language.folder.count("/")}
        return self._env.get_template(template).render(places | context)

    def feed(self) -> str:
        return NOT_XML.sub("", self.render("feed.xml", ""))

    @cached_property
    def _env(self) -> Environment:
        return environment(self.content, self.language, self._assets_folder)

    def _page_count(self, key: str) -> int:
        if key not in HEADLINE_METHODS:
            return 1
        return max(page_of(int(np.count_nonzero(self.content.ranks[key]))), 1)

    def _ranking(self, key: str, page: int) -> str:
        ranks, trends, order = self.content.ranks[key], self.content.trends, self._best_first(key)
        shown = order[(page - 1) * PAGE_SIZE : page * PAGE_SIZE].tolist()
        previous = trends.previous.get(key) if trends else None
        scores = dict(zip(shown, score_texts(self.content.scores[key], shown), strict=True))
        rows = [(i, int(ranks[i]), scores[i], None if previous is None else int(previous[i])) for i in shown]
        return self.render(
            "ranking.html",
            ranking_address(key, page),
            key=key,
            rows=rows,
            total=len(order),
            page=page,
            page_count=self._page_count(key),
        )

    def _plain_list(self, key: str) -> str:
        order = self._best_first(key)
        ranks = self.content.ranks[key][order]
        rows = zip(order.tolist(), ranks.tolist(), (np.diff(ranks, prepend=0) == 1).tolist(), strict=True)
        return self.render("ranking-list.html", f"{ranking_address(key)}all/", key=key, rows=rows)

    def _title(self, index: int) -> str:
        content, title = self.content, self.content.titles[index]
        names = dict(by_id[title.id] for by_id in content.names.values())
        own_name, _ = content.names[self.language.code][title.id]

        def filled(slots: Ints) -> list[list[int]]:
            return [slot for slot in slots[index].tolist() if slot[0] >= 0]

        return self.render(
            "title.html",
            f"v{title.id}/",
            index=index,
            title=title,
            other_names=[(text, lang) for text, lang in names.items() if text != own_name],
            votes=int(content.votes[index]),
            ranks={key: int(content.ranks[key][index]) for key in (*HEADLINE_METHODS, "percentile", "vndb")},
            histogram=content.histogram[index].tolist(),
            line=content.trends and charts.rank_line(self._line_positions, content.trends.lines[index].tolist()),
            beats=filled(content.beats),
            loses=filled(content.loses),
            similar=filled(content.similar),
            following=filled(content.next),
        )

    @cached_property
    def _line_positions(self) -> list[int]:
        return charts.line_positions(self.content.trends.dates) if self.content.trends else []
