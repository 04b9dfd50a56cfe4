"""Turns a page into its file in each language."""

import re
from functools import cached_property

from jinja2 import Environment

from vnrank.settings.languages import LANGUAGES, Language
from vnrank.site import addresses
from vnrank.site.render.environment import environment
from vnrank.site.render.pages import Page, every_page
from vnrank.site.render.syntax import OWN_PREFIX
from vnrank.site.render.versions import HERE, HOME, ROOT, Versions, as_bytes
from vnrank.site.views.site import Resources, SiteView
from vnrank.support.errors import VnrankError

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Renderer:
    def __init__(self, view: SiteView, resources: Resources) -> None:
        self.view, self.resources = view, resources
        self.languages = [LANGUAGES[code] for code in view.settings["site"]["languages"]]
        self.pages = every_page(view, resources, self.languages)

    def paths(self, page: Page) -> dict[Language, str]:
        languages = [page.only] if page.only else self.languages
        return {language: addresses.file_of(language.folder + page.address) for language in languages}

    def files(self, page: Page) -> dict[str, bytes]:
        """By path."""
        versions = dict(zip(self.languages, Versions(self.languages).split_as_bytes(self._text(page)), strict=True))
        return {path: _linked(versions[language], page, language) for language, path in self.paths(page).items()}

    @cached_property
    def _env(self) -> Environment:
        return environment(self.view, self.resources, self.languages)

    def _text(self, page: Page) -> str:
        try:
            text = self._env.get_template(page.template).render(page.values, address=page.address)
        except Exception as error:  # A maintainer's template can raise anything.
            if not page.template.startswith(OWN_PREFIX):
                raise
            raise VnrankError(f"Your page {page.address.rstrip('/')}.html cannot be rendered: {error}.") from error
        return NOT_XML.sub("", text) if page.template.endswith(".xml") else text


def _linked(text: bytes, page: Page, language: Language) -> bytes:
    up = "../" * page.address.count("/")
    root = page.root or up + "../" * language.folder.count("/") or "./"
    home = root + language.folder if page.root else up or "./"
    for mark, address in (HOME, home), (ROOT, root), (HERE, page.address):
        text = text.replace(as_bytes(mark), address.encode())
    return text
