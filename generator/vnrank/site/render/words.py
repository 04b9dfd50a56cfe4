"""Messages, labels and names, each in all the site's languages at once."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape

from vnrank.site.i18n.labels import Labels
from vnrank.site.i18n.translation import read_catalog, translations
from vnrank.site.render.versions import Versions, joined
from vnrank.site.views.site import SiteView

# Typed, because text and markup of the same letters compare equal but must render differently.
remembered = lru_cache(maxsize=None, typed=True)


class Words:
    """Messages are our own markup, and the values put into them are escaped. Most recur on thousands of pages."""

    def __init__(self, view: SiteView, versions: Versions) -> None:
        self._view, self._versions = view, versions
        self._messages = {own.code: translations(read_catalog(own.code)) for own in versions.languages}
        self.labels = _EveryLanguage([Labels(own, self._messages[own.code].gettext) for own in versions.languages])
        self.gettext, self.ngettext = remembered(self._gettext), remembered(self._ngettext)

    def name(self, id: int) -> str:
        return joined([self._view.names[code][id].text for code in self._messages])

    def topic_name(self, kind: str, id: int) -> str:
        return joined([self._view.topic_names[code][kind][id] for code in self._messages])

    def _gettext(self, message: str, **values: object) -> Markup:
        return self._filled([own.gettext(message) for own in self._messages.values()], values)

    def _ngettext(self, singular: str, plural: str, count: int, **values: object) -> Markup:
        values = {"n": f"{count:,}", **values}
        return self._filled([own.ngettext(singular, plural, count) for own in self._messages.values()], values)

    def _filled(self, messages: list[str], values: dict[str, object]) -> Markup:
        """`messages` has one for each language."""
        if values:
            texts = {name: escape(value) for name, value in values.items()}
            # A value in all languages is put in whole, and each message then keeps its own part of it.
            pairs = zip(messages, self._versions.languages, strict=True)
            messages = [self._versions.pick(message % texts, language) for message, language in pairs]
        return Markup(joined(messages))


class _EveryLanguage:
    """Has the methods of `Labels`."""

    def __init__(self, labels: list[Labels]) -> None:
        self._labels = labels

    def __getattr__(self, name: str) -> Callable[..., str]:
        methods = [getattr(own, name) for own in self._labels]

        @cache
        def label(*arguments: Any) -> str:
            return joined([method(*arguments) for method in methods])

        setattr(self, name, label)
        return label
