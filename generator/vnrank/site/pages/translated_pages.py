"""The pages of one language: the address of each, its template, and what that is given."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from jinja2 import Environment

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.settings.languages import Language
from vnrank.site import addresses
from vnrank.site.pages.environment import OWN_PREFIX, environment
from vnrank.site.pages.frame import Frame, OwnPage
from vnrank.site.pages.paging import ROWS_A_PAGE, TOPICS_A_PAGE, on_page, page_count
from vnrank.site.pages.views import Content, Row, TitlePage
from vnrank.support.errors import VnrankError

# The pages that need nothing but the content.
PLAIN_PAGES = {
    addresses.COMPARE: "compare.html",
    addresses.FOR_YOU: "for-you.html",
    addresses.MAP: "map.html",
    addresses.METHODS: "methods.html",
    addresses.ABOUT: "about.html",
    addresses.START: "discover/start.html",
    addresses.TRENDING: "discover/trending.html",
    addresses.YEARS: "discover/years.html",
    addresses.GEMS: "discover/gems.html",
    addresses.DIVISIVE: "discover/divisive.html",
    addresses.DIFFERENCES: "discover/differences.html",
}
# What a maintainer's page may not be called, now or once more titles are ranked.
RESERVED = re.compile(r"[vpsg]\d+|api|app|assets|data|ranking")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Render = Callable[[], str]


class TranslatedPages:
    def __init__(self, content: Content, frame: Frame, language: Language) -> None:
        self.content, self.frame, self.language = content, frame, language

    def pages(self) -> dict[str, Render]:
        pages = dict([*self._rankings(), *self._discover(), *self._topics()])
        pages |= {addresses.title(title.id): partial(self._title, title) for title in self.content.titles}
        for own in self.frame.own_pages[self.language.code]:
            address = addresses.own_page(own.name)
            if address in pages or own.name in self.frame.own_pages or RESERVED.fullmatch(own.name):
                raise VnrankError(f"The site already uses the address {address}. Rename your page {own.name}.html.")
            pages[address] = partial(self._own, own)
        return pages

    def render(self, template: str, address: str, **view: object) -> str:
        home = "../" * address.count("/")
        places = {"address": address, "home": home, "root": home + "../" * self.language.folder.count("/")}
        places["assets"] = places["root"] + self.frame.assets_folder
        return self._env.get_template(template).render(places | view)

    def missing(self, notes: dict[Language, Render]) -> str:
        """A host shows this page at any depth, so its links start from the root."""
        root = self.content.base_path
        return self.render("404.html", "", root=root, home=root + self.language.folder, notes=notes)

    def missing_note(self) -> str:
        return self._env.globals["parts"].missing_note(self.content.base_path + self.language.folder)  # type: ignore[attr-defined]

    @cached_property
    def _env(self) -> Environment:
        return environment(self.content, self.frame, self.language)

    @cached_property
    def _titles(self) -> dict[int, TitlePage]:
        return {title.id: title for title in self.content.titles}

    def _page(self, address: str, template: str, **view: object) -> tuple[str, Render]:
        return address, partial(self.render, template, address, **view)

    def _rankings(self) -> Iterator[tuple[str, Render]]:
        for key, ranking in self.content.rankings.items():
            for page in range(1, page_count(len(ranking.scores), ROWS_A_PAGE) + 1):
                yield addresses.ranking(key, page), partial(self._ranking, key, page)
            if key not in HEADLINE_KEYS and self.language.code == "en":
                yield self._page(addresses.plain_ranking(key), "ranking-list.html", key=key, ranking=ranking)

    def _discover(self) -> Iterator[tuple[str, Render]]:
        discover = self.content.discover
        for address, template in PLAIN_PAGES.items():
            yield self._page(address, template)
        own = next(
            (code for code in (*self.language.title_languages, *discover.translated) if code in discover.translated),
            None,
        )
        yield self._page(addresses.NEW, "discover/new.html", into=own)
        for code in discover.translated:
            yield self._page(addresses.translated_into(code), "discover/new.html", into=code)
        if discover.movers is not None:
            yield self._page(addresses.MOVERS, "discover/movers.html")
            yield addresses.FEED, lambda: NOT_XML.sub("", self.render("feed.xml", ""))

    def _topics(self) -> Iterator[tuple[str, Render]]:
        for kind, topics in self.content.topics.items():
            count = page_count(len(topics), TOPICS_A_PAGE)
            for page in range(1, count + 1):
                view = {"kind": kind, "topics": topics[on_page(page, TOPICS_A_PAGE)], "page": page, "page_count": count}
                yield self._page(addresses.topic_index(kind, page), "discover/topics.html", **view)
            for own in topics:
                yield self._page(addresses.topic(kind, own.topic.id), "topic.html", page=own)

    def _ranking(self, key: str, page: int) -> str:
        ranking, shown = self.content.rankings[key], on_page(page, ROWS_A_PAGE)
        ids = ranking.ids[shown]
        previous = ranking.previous[shown] if ranking.previous else [None] * len(ids)
        rows = list(
            map(Row, ids, ranking.ranks[shown], ranking.scores[shown], previous, map(self._titles.__getitem__, ids))
        )
        count = page_count(len(ranking.scores), ROWS_A_PAGE)
        view = {"key": key, "ranking": ranking, "rows": rows, "page": page, "page_count": count}
        return self.render("ranking.html", addresses.ranking(key, page), **view)

    def _title(self, title: TitlePage) -> str:
        own = self.content.names[self.language.code][title.id]
        spelled = {names[title.id].text: names[title.id] for names in self.content.names.values()}
        other_names = [name for text, name in spelled.items() if text != own.text]
        view = {"title": title, "card": self.content.cards[title.id], "other_names": other_names}
        return self.render("title.html", addresses.title(title.id), **view)

    def _own(self, page: OwnPage) -> str:
        address = addresses.own_page(page.name)
        try:
            return self.render(
                OWN_PREFIX + page.name, address, heading=page.heading, description=page.heading, section=address
            )
        except Exception as error:  # A template can raise anything.
            raise VnrankError(f"Your page {page.name}.html cannot be rendered: {error}.") from error
