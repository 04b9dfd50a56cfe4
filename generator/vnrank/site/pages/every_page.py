"""Every page of the site, by its path."""

from collections.abc import Callable
from functools import partial

from vnrank.site.i18n.languages import LANGUAGES
from vnrank.site.pages.content import Content
from vnrank.site.pages.translated_pages import Edition

SITEMAP_LIMIT = 50_000

Pages = dict[str, Callable[[], str]]


def all_pages(content: Content, assets_folder: str) -> Pages:
    """By path in the site. Nothing is rendered until it is asked for."""
    editions = [Edition(content, LANGUAGES[code], assets_folder) for code in content.languages]
    pages: Pages = {}
    for edition in editions:
        folder = edition.language.folder
        pages |= {f"{folder}{address}index.html": render for address, render in edition.pages()}
        if content.trends:
            pages[f"{folder}feed.xml"] = edition.feed
    english = editions[0]
    if content.is_located:
        addresses = [path.removesuffix("index.html") for path in pages if path.endswith(".html")]
        pages["sitemap.xml"] = partial(english.render, "sitemap.xml", "", addresses=addresses[:SITEMAP_LIMIT])
    # A host shows this page at any depth, so its links start from the root.
    pages["404.html"] = partial(english.render, "404.html", "", root=content.base_path, home=content.base_path)
    return pages
