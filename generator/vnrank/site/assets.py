"""Styles and scripts, in a folder named by their hash, so that no browser mixes two versions."""

import base64
import hashlib
import json
import posixpath
import re
from dataclasses import dataclass

from vnrank.settings.languages import LANGUAGES
from vnrank.settings.site import SiteSettings
from vnrank.site import addresses
from vnrank.site.accent import accent_styles
from vnrank.site.data.holders import Holders, TopicHolders
from vnrank.site.filters import FILTERS, Filter
from vnrank.site.folders import STATIC
from vnrank.site.gather.gathered import RANKED
from vnrank.site.i18n.translation import read_catalog, script_messages
from vnrank.site.views.site import InlineScript

STATIC_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
# Of the other files in a maintainer's pages folder, only pictures and fonts are published.
OWN_SUFFIXES = {".svg", ".png", ".webp", ".avif", ".jpg", ".jpeg", ".gif", ".woff", ".woff2", ".ttf", ".otf"}
# Comments that have their lines to themselves. They are a quarter of what a first view would download.
COMMENT = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
# In early.js, which runs before any module can tell it these things.
EARLY, EARLY_FACTS = "js/early.js", b'JSON.parse("{}")'
EVERY_PAGE, OBEYING = "js/pages/site.js", "js/titles/obeying.js"


@dataclass(frozen=True)
class Assets:
    folder: str
    files: dict[str, bytes]  # by path within the folder
    logo: str

    def inline_script(self) -> InlineScript:
        text = "\n".join(filter(None, map(str.strip, self.files[EARLY].decode().splitlines())))
        return InlineScript(text, base64.b64encode(hashlib.sha256(text.encode()).digest()).decode())

    def imports(self) -> dict[str, list[str]]:
        """For each page's script, all that it imports. A page names these, so they load at once and not in turn."""
        return {path: _reached(self.files, path)[1:] for path in self.files if path.startswith("js/pages/")}


def collect_assets(settings: SiteSettings) -> Assets:
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("[!.]*") if path.is_file()}
    files |= {path: _without_comments(body) for path, body in files.items() if path.endswith((".js", ".css"))}
    files[EARLY] = files[EARLY].replace(EARLY_FACTS, json.dumps(_early_facts(files)).encode())
    own = (path for path in settings.pages.glob("[!.]*") if path.suffix.lower() in OWN_SUFFIXES)
    files |= {path.name: path.read_bytes() for path in own}
    logo = f"logo{settings.logo.suffix.lower()}" if settings.logo else "icon.svg"
    if settings.logo:
        files[logo] = settings.logo.read_bytes()
    files["icon.svg"] = files["icon.svg"].replace(SiteSettings().accent.encode(), settings.accent.encode())

    # One request for all the styles. The maintainer's come last, and so win.
    sheets = [files.pop(name).decode() for name in sorted(files) if name.startswith("css/") and name.endswith(".css")]
    sheets += [accent_styles(settings.accent), f':root {{ --logo: url("{logo}"); }}']
    if settings.stylesheet:
        sheets.append(settings.stylesheet.read_text("utf-8-sig", errors="replace"))
    files["site.css"] = "\n".join(sheets).encode()

    for code in sorted(LANGUAGES.keys() - {"en"}):
        files[f"js/{code}.js"] = script_messages(read_catalog(code)).encode()
    files = dict(sorted(files.items()))
    return Assets(addresses.assets_folder(hashlib.sha256(repr(files).encode()).hexdigest()[:8]), files, logo)


def _reached(files: dict[str, bytes], module: str) -> list[str]:
    """The module, and all that it imports."""
    found = [module]
    for importer in found:
        for target in STATIC_IMPORT.findall(files[importer].decode()):
            if (imported := posixpath.normpath(f"{importer}/../{target}")) in files and imported not in found:
                found.append(imported)
    return found


def _early_facts(files: dict[str, bytes]) -> dict[str, object]:
    def file_of(filter: Filter) -> str:
        if filter.control in addresses.TOPIC_PREFIXES:
            return f"{TopicHolders.name}/{RANKED}/{filter.control}/{{{filter.key}%{TopicHolders.shards}}}"
        part = f"/{{{filter.key}~{filter.parts}}}" if filter.parts else ""
        return f"{Holders.name}/{RANKED}/{filter.key}{part}" if filter.codes else ""

    return {
        "address": addresses.app_file("{build}", "{name}"),
        "files": {filter.key: file_of(filter) for filter in FILTERS},
        "modules": _reached(files, EVERY_PAGE),
        "obeying": _reached(files, OBEYING),
    }


def _without_comments(source: bytes) -> bytes:
    """Their lines stay, so that a browser's errors name the right one."""
    return COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)
