"""Every page of the site, by its path."""

from collections.abc import Callable
from functools import partial

from vnrank.settings.languages import LANGUAGES, Language
from vnrank.site import addresses
from vnrank.site.pages.frame import Frame
from vnrank.site.pages.translated_pages import TranslatedPages
from vnrank.site.pages.views import Content

SITEMAP_LIMIT = 50_000

Pages = dict[str, Callable[[], str]]


def all_pages(content: Content, frame: Frame) -> Pages:
    """By path in the site. Nothing is rendered until it is asked for."""
    return {path: render for group in page_groups(content, frame) for path, render in group().items()}


def page_groups(content: Content, frame: Frame) -> list[Callable[[], Pages]]:
    """The pages that span the languages, and those of each. A group's pages share what they remember."""
    languages = [LANGUAGES[code] for code in content.settings["site"]["languages"]]
    own = [partial(_of_language, content, frame, language) for language in languages]
    return [partial(_shared, content, frame, languages), *own]


def _of_language(content: Content, frame: Frame, language: Language) -> Pages:
    pages = TranslatedPages(content, frame, language).pages()
    return {addresses.file_of(language.folder + address): render for address, render in pages.items()}


def _shared(content: Content, frame: Frame, languages: list[Language]) -> Pages:
    every = [TranslatedPages(content, frame, language) for language in languages]
    # A host may answer every missing address with the English page, so that has a word in each language.
    notes = {own.language: own.missing_note for own in every}
    pages: Pages = {own.language.folder + addresses.MISSING: partial(own.missing, notes) for own in every}
    if content.is_located:
        places = (own.language.folder + address for own in every for address in own.pages())
        listed = [address for address in places if addresses.file_of(address) != address][:SITEMAP_LIMIT]
        pages[addresses.SITEMAP] = partial(every[0].render, "sitemap.xml", "", listed=listed)
    return pages
