"""Text in all of a site's languages at once, so that a page is rendered once and then split into its versions.

Where the languages differ, a text holds each one's version in turn, between marks. So a template may print such a text,
join it to others or put it in a message, but may not compare, sort or cut it: `each_language` is for that.
"""

from collections.abc import Callable, Sequence
from typing import AnyStr, TypeVar

from vnrank.settings.languages import Language

Text = TypeVar("Text", bound=str)

# Lone surrogates cannot be written in UTF-8, so no text from a dump or a setting can hold these marks. `as_bytes` makes
# each a byte that UTF-8 never uses either: a page is split and linked in that form, which is several times as quick.
_EDGE = "\udcfc"
# These stand for the way from a page to its language's home page, for that to the site's root, and for its own address.
HOME, ROOT, HERE = "\udcfd", "\udcfe", "\udcff"


def as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def joined(versions: Sequence[Text]) -> Text:
    first = versions[0]
    return first if versions.count(first) == len(versions) else type(first)(_EDGE.join(["", *versions, ""]))


class Versions:
    def __init__(self, languages: list[Language]) -> None:
        self.languages = languages

    def of(self, make: Callable[[Language], Text]) -> Text:
        """`make` may itself use text in all languages, of which each then gets its own."""
        return joined([self.pick(make(language), language) for language in self.languages])

    def pick(self, text: Text, language: Language) -> Text:
        return type(text)(self.split(text)[self.languages.index(language)]) if _EDGE in text else text

    def split(self, text: str) -> list[str]:
        return self._unbraided(str.split(text, _EDGE), "") if _EDGE in text else [text] * len(self.languages)

    def split_as_bytes(self, text: str) -> list[bytes]:
        return self._unbraided(as_bytes(text).split(as_bytes(_EDGE)), b"")

    def _unbraided(self, pieces: list[AnyStr], nothing: AnyStr) -> list[AnyStr]:
        """`pieces` are by turns one that all languages share, and one for each."""
        step = len(self.languages) + 1
        row, versions = [nothing] * (len(pieces) // step * 2 + 1), []
        row[::2] = pieces[::step]
        for own in range(1, step):
            row[1::2] = pieces[own::step]
            versions.append(nothing.join(row))
        return versions
