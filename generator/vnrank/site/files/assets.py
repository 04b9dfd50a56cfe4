"""Styles and scripts, in a folder named by their hash, so that no browser mixes two versions."""

import hashlib
from dataclasses import dataclass

from vnrank.site.folders import STATIC
from vnrank.site.i18n.languages import LANGUAGES
from vnrank.site.i18n.translation import read_catalog, script_messages


@dataclass(frozen=True)
class Assets:
    folder: str
    files: dict[str, bytes]  # by path in the site


def collect_assets() -> Assets:
    sources = {
        path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("[!.]*") if path.is_file()
    }
    # One request for all the styles.
    sheets = sorted(name for name in sources if name.startswith("css/") and name.endswith(".css"))
    sources["site.css"] = b"\n".join(sources.pop(name) for name in sheets)
    for code in sorted(LANGUAGES.keys() - {"en"}):
        sources[f"js/{code}.js"] = script_messages(read_catalog(code)).encode()
    digest = hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:8]
    return Assets(f"assets/{digest}/", {f"assets/{digest}/{name}": body for name, body in sorted(sources.items())})
