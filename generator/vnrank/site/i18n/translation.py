"""The catalogues in templates/locales, for the templates and for the scripts. English is the source text."""

import io
import json
from functools import cache

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from vnrank.site.folders import TEMPLATES

# The messages of these files are sent to the browser.
FOR_SCRIPTS = ("static/", "generator/vnrank/site/i18n/shared_labels.py", "generator/vnrank/site/filters.py")


def read_catalog(code: str) -> Catalog:
    return Catalog("en") if code == "en" else _parsed((TEMPLATES / "locales" / f"{code}.po").read_bytes())


@cache
def _parsed(catalog: bytes) -> Catalog:
    """By its content, since a preview must see each edit."""
    return read_po(io.BytesIO(catalog), abort_invalid=True)


def translations(catalog: Catalog) -> Translations:
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    compiled.seek(0)
    return Translations(compiled)


def script_messages(catalog: Catalog) -> str:
    """An ES module that installs the messages that scripts use. A gettext plural rule is also JavaScript."""
    used = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalog
        if not message.fuzzy and any(place.startswith(FOR_SCRIPTS) for place, _ in message.locations)
    }
    return (
        'import { install } from "./core/i18n.js";\n'
        f"install({json.dumps(used, ensure_ascii=False)}, (n) => Number({catalog.plural_expr}));\n"
    )
