"""The Jinja environment of one language."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache, partial
from types import SimpleNamespace

from babel import Locale
from babel.dates import format_date, format_skeleton
from jinja2 import BytecodeCache, ChoiceLoader, DictLoader, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Macro
from markupsafe import Markup

from vnrank.ranking import keys
from vnrank.settings.languages import LANGUAGES, Language
from vnrank.site import addresses
from vnrank.site.folders import TEMPLATES
from vnrank.site.i18n.labels import Labels
from vnrank.site.i18n.translation import read_catalog, translations
from vnrank.site.pages import charts, paging
from vnrank.site.pages.frame import Frame
from vnrank.site.pages.quick_jinja import QuickEnvironment
from vnrank.site.pages.views import Content

OWN_PREFIX = "own:"

# Typed, because text and markup of the same letters compare equal but must render differently.
remembered = lru_cache(maxsize=None, typed=True)


class JoinLines(Extension):
    """Drops line breaks and indentation from our templates' own text. A line break is therefore not a space."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        is_ours = not (stream.name or "").startswith(OWN_PREFIX)
        for token in stream:
            yield token._replace(value=re.sub(r"\n\s*", "", token.value)) if is_ours and token.type == "data" else token


class _Compiled(BytecodeCache):
    """A template compiles to the same code in every language. Jinja itself notices when its source has changed."""

    def __init__(self) -> None:
        self._by_key: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._by_key.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._by_key[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def environment(content: Content, frame: Frame, language: Language) -> Environment:
    messages, locale = translations(read_catalog(language.code)), Locale.parse(language.tag, sep="-")

    # Messages are our own markup, and the values put into them are escaped. Most recur on thousands of pages.
    @remembered
    def gettext(message: str, **values: object) -> Markup:
        text = Markup(messages.gettext(message))
        return text % values if values else text

    @remembered
    def ngettext(singular: str, plural: str, count: int, **values: object) -> Markup:
        return Markup(messages.ngettext(singular, plural, count)) % {"n": f"{count:,}", **values}

    own_pages = frame.own_pages[language.code]
    own_loader = DictLoader({OWN_PREFIX + page.name: page.source for page in own_pages})
    env = QuickEnvironment(
        loader=ChoiceLoader([own_loader, FileSystemLoader(TEMPLATES, encoding="utf-8-sig")]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        bytecode_cache=_COMPILED,
        extensions=[JoinLines],
    )
    env.filters["number"] = "{:,}".format
    env.filters["day"] = cache(partial(format_date, format="long", locale=locale))
    env.filters["release_date"] = cache(partial(_release_date, locale=locale))
    env.filters["initial"] = lambda name: next(filter(str.isalnum, name), "").upper()
    env.globals.update(
        _=gettext,
        ngettext=ngettext,
        site=content,
        frame=frame,
        own_pages=own_pages,
        language=language,
        languages=[LANGUAGES[code] for code in content.settings["site"]["languages"]],
        labels=Labels(language, messages.gettext),
        cards=content.cards,
        names=content.names[language.code],
        topic_names=content.topic_names[language.spelling],
        zip=zip,
        to=addresses,
        keys=keys,
        charts=charts,
        paging=paging,
        parts=(parts := SimpleNamespace()),
    )
    # The macros of parts/ depend on their arguments alone, so each distinct call is rendered once.
    for name in env.list_templates(filter_func=lambda name: re.fullmatch(r"parts/[\w-]+\.html", name) is not None):
        macros = vars(env.get_template(name).module)
        vars(parts).update({key: remembered(macro) for key, macro in macros.items() if isinstance(macro, Macro)})
    return env


def _release_date(released: int, locale: Locale) -> str:
    """As much of yyyymmdd as is known: VNDB writes 99 for an unknown part, and 0 or all nines for no date."""
    year, month, day = released // 10000, released // 100 % 100, released % 100
    for skeleton, parts in (("yMMMd", (month, day)), ("yMMM", (month, 1)), ("y", (1, 1))) if year < 9999 else ():
        with suppress(ValueError):
            return format_skeleton(skeleton, date(year, *parts), locale=locale)
    return ""
