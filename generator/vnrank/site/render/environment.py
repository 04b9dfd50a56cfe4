"""The Jinja environment. Its words are in all the site's languages at once: see `versions`."""

import re
from functools import cache
from types import SimpleNamespace

from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from vnrank.ranking import keys
from vnrank.settings.languages import Language
from vnrank.site import addresses, charts, paging
from vnrank.site.filters import FILTERS
from vnrank.site.folders import TEMPLATES
from vnrank.site.render.shown import ShownTitles, Slot, hundredths, item_starts, pager
from vnrank.site.render.syntax import OWN_PREFIX, Compact, MessagesAsFilters
from vnrank.site.render.versions import HERE, HOME, ROOT, Versions, joined
from vnrank.site.render.words import Words, remembered
from vnrank.site.views.site import Resources, SiteView

# Parts that no two pages share, and that would only fill the memory.
USED_ONCE = {"editions", "series_section", "chart_section"}


def environment(view: SiteView, resources: Resources, languages: list[Language]) -> Environment:
    versions, parts = Versions(languages), SimpleNamespace()
    words = Words(view, versions)
    own = {f"{OWN_PREFIX}{code}/{page.name}": page.source for code, of in resources.own_pages.items() for page in of}

    @cache
    def attribute(value: object, name: str) -> Markup:
        """Left out in each language in which it is empty."""
        return Markup(joined([f' {name}="{own}"' if own else "" for own in versions.split(escape(str(value)))]))

    def only_where(text: Markup, is_shown: list[bool]) -> Markup:
        """`is_shown` has a value for each language."""
        return Markup(joined([own if shown else "" for own, shown in zip(versions.split(text), is_shown, strict=True)]))

    env = Environment(
        loader=ChoiceLoader([DictLoader(own), FileSystemLoader(TEMPLATES, encoding="utf-8-sig")]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        extensions=[Compact, MessagesAsFilters],
    )
    env.filters.update(number="{:,}".format, hundredths=hundredths, attribute=attribute, in_language=versions.pick)
    env.filters.update(only_where=only_where, day=words.labels.day, release_date=words.labels.release_date)
    env.filters.update(_=words.gettext, item_starts=item_starts)
    env.tests.update(slot=lambda value: isinstance(value, Slot))
    env.globals.update(
        _=words.gettext,
        ngettext=words.ngettext,
        labels=words.labels,
        topic_name=words.topic_name,
        language=SimpleNamespace(
            **{field: joined([getattr(own, field) for own in languages]) for field in ("code", "tag", "folder")}
        ),
        languages=languages,
        each_language=lambda caller: versions.of(caller),
        site=view,
        resources=resources,
        home=HOME,
        root=ROOT,
        here=HERE,
        assets=ROOT + resources.assets_folder,
        titles=ShownTitles(view, versions, words),
        pager=pager,
        slots=Slot(),
        filters=FILTERS,
        zip=zip,
        to=addresses,
        keys=keys,
        charts=charts,
        paging=paging,
        parts=parts,
    )
    # The macros of parts/ depend on their arguments alone, so each distinct call is rendered once.
    for name in env.list_templates(filter_func=lambda name: re.fullmatch(r"parts/[\w-]+\.html", name) is not None):
        for key, macro in vars(env.get_template(name).module).items():
            if isinstance(macro, Macro):
                setattr(parts, key, macro if key in USED_ONCE else remembered(macro))
    # A filter costs far less than a call, so a page of which there are thousands writes `id|parts.brief`.
    env.filters.update({f"parts.{key}": macro for key, macro in vars(parts).items()})
    return env
