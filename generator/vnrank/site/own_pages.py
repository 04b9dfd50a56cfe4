"""The maintainer's own pages: NAME.html in their pages folder, and NAME.zh.html or the like for another language."""

import re
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError, nodes

from vnrank.settings.languages import LANGUAGES
from vnrank.site.staging import written_files
from vnrank.site.views.site import OwnPage
from vnrank.support.errors import VnrankError

WRAPPER = '{%% extends "own-page.html" %%}{%% block main %%}%s{%% endblock %%}'


def read_own_pages(folder: Path) -> dict[str, list[OwnPage]]:
    """By language. A page that has no file of its own for a language is shown as it is."""
    found: dict[str, dict[str, OwnPage]] = {}
    # With `--out pages`, the folder holds a built site.
    files = [] if written_files(folder) else folder.glob("[!._]*")
    for path in sorted(path for path in files if path.suffix.lower() == ".html"):
        name, _, code = path.stem.lower().partition(".")
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name) or (code and code not in LANGUAGES):
            raise VnrankError(
                f"{path} cannot become a page: name it with letters, digits and hyphens, like faq.html or faq.ja.html."
            )
        found.setdefault(name, {})[code or "en"] = _read(path, name)
    return {
        code: [own.get(code) or own.get("en") or next(iter(own.values())) for own in found.values()]
        for code in LANGUAGES
    }


def _read(path: Path, name: str) -> OwnPage:
    """A file that extends no template is the content of a plain page."""
    try:
        source = path.read_text("utf-8-sig")
        tree = Environment().parse(source)
    except UnicodeDecodeError as error:
        raise VnrankError(f"{path} is not UTF-8 text. Save it as that.") from error
    except TemplateSyntaxError as error:
        raise VnrankError(f"{path}, line {error.lineno}: {error.message}") from error
    headings = (
        text.value
        for setting in tree.find_all(nodes.Assign)
        if isinstance(setting.target, nodes.Name) and setting.target.name == "heading"
        for text in setting.find_all(nodes.Const)
    )
    heading = next(headings, name.replace("-", " ").replace("_", " ").capitalize())
    return OwnPage(name, str(heading), source if tree.find(nodes.Extends) else WRAPPER % source)
