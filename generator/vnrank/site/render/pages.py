"""Every page of the site: its address, its template, and what that is given."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from vnrank.ranking.keys import HEADLINE_KEYS, MAIN_KEY
from vnrank.settings.languages import Language
from vnrank.site import addresses
from vnrank.site.paging import FULL_PAGES, ROWS_A_PAGE, TOPICS_A_PAGE, on_page, page_count
from vnrank.site.render.syntax import OWN_PREFIX
from vnrank.site.views.site import Resources, SiteView
from vnrank.support.errors import VnrankError

# The pages that need nothing but the view of the whole site.
PLAIN_PAGES = {
    addresses.COMPARE: "compare.html",
    addresses.FOR_YOU: "for-you.html",
    addresses.GLANCE: "glance.html",
    addresses.MAP: "map.html",
    addresses.METHODS: "methods.html",
    addresses.ABOUT: "about.html",
    addresses.BROWSE: "browse/all.html",
    addresses.START: "discover/start.html",
    addresses.TRENDING: "discover/trending.html",
    addresses.YEARS: "discover/years.html",
    addresses.GEMS: "discover/gems.html",
    addresses.DIVISIVE: "discover/divisive.html",
    addresses.DIFFERENCES: "discover/differences.html",
}
# What a maintainer's page may not be called, now or once more titles are ranked.
RESERVED = re.compile(r"[vpsg]\d+|api|app|assets|data|ranking")
TITLE_TEMPLATE = "title.html"
SITEMAP_LIMIT = 50_000


class Page(NamedTuple):
    address: str
    template: str
    values: dict[str, Any] = {}  # noqa: RUF012
    only: Language | None = None  # unless it is in every language
    root: str = ""  # where its links start from, unless they are relative


def every_page(view: SiteView, resources: Resources, languages: list[Language]) -> list[Page]:
    pages = [Page(address, template) for address, template in PLAIN_PAGES.items()]
    pages += [*_rankings(view, languages), *_news(view, languages), *_topics(view)]
    pages += [Page(addresses.title_page(id), TITLE_TEMPLATE, {"page": page}) for id, page in view.title_pages.items()]
    pages += _own_pages(resources, languages, {page.address for page in pages})
    if view.is_located:
        places = [own.folder + page.address for own in languages for page in pages if page.only in (None, own)]
        listed = [address for address in places if addresses.file_of(address) != address][:SITEMAP_LIMIT]
        pages.append(Page(addresses.SITEMAP, "sitemap.xml", {"listed": listed}, languages[0]))
    # A host shows this page at any depth.
    return [*pages, Page(addresses.MISSING, "404.html", root=view.base_path)]


def _rankings(view: SiteView, languages: list[Language]) -> Iterator[Page]:
    for key, ranking in view.rankings.items():
        count = page_count(len(ranking.scores), ROWS_A_PAGE)
        for page in range(1, count + 1):
            template = "ranking.html" if page <= (FULL_PAGES if key == MAIN_KEY else 1) else "ranking-list.html"
            values = {"key": key, "year": 0, "page": page, "page_count": count}
            yield Page(addresses.ranking(key, page), template, values)
        if key not in HEADLINE_KEYS:
            yield Page(addresses.plain_ranking(key), "ranking-list.html", {"key": key, "page": 0}, languages[0])
    for year, places in view.years.items():
        values = {"key": MAIN_KEY, "year": year, "page": 1, "page_count": page_count(len(places), ROWS_A_PAGE)}
        yield Page(addresses.year_page(year), "ranking.html", values)


def _news(view: SiteView, languages: list[Language]) -> Iterator[Page]:
    translated = view.discover.translated
    for language in languages:
        into = next((code for code in (*language.title_languages, *translated) if code in translated), None)
        yield Page(addresses.NEW, "discover/new.html", {"into": into}, language)
    for code in translated:
        yield Page(addresses.translated_into(code), "discover/new.html", {"into": code})
    if view.discover.movers is not None:
        yield Page(addresses.MOVERS, "discover/movers.html")
        yield Page(addresses.FEED, "feed.xml", root=view.base_url)


def _topics(view: SiteView) -> Iterator[Page]:
    for kind, topics in view.topics.items():
        count = page_count(len(topics), TOPICS_A_PAGE)
        for page in range(1, count + 1):
            values = {"kind": kind, "topics": topics[on_page(page, TOPICS_A_PAGE)], "page": page, "page_count": count}
            yield Page(addresses.topic_index(kind, page), "browse/topics.html", values)
        for own in topics:
            yield Page(addresses.topic(kind, own.topic.id), "browse/topic.html", {"page": own})


def _own_pages(resources: Resources, languages: list[Language], taken: set[str]) -> Iterator[Page]:
    for language in languages:
        for own in resources.own_pages[language.code]:
            address = addresses.own_page(own.name)
            if address in taken or own.name in resources.own_pages or RESERVED.fullmatch(own.name):
                raise VnrankError(f"The site already uses the address {address}. Rename your page {own.name}.html.")
            values = {"heading": own.heading, "description": own.heading, "section": address}
            yield Page(address, f"{OWN_PREFIX}{language.code}/{own.name}", values | {"language": language}, language)
