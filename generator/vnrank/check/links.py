"""Finds the internal links, assets and imports that lead nowhere."""

import html
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

# Text in a page has its quotes escaped, so only real attributes match.
REFERENCES = {
    ".html": re.compile(rb""" (?:href|src|action)=["']([^"']*)"""),
    ".xml": re.compile(rb"""(?:<loc>| href=")([^"<]*)"""),
    ".css": re.compile(rb"""url\(["']?([^"')]*)"""),
    ".js": re.compile(rb"""(?:from |import\(|import )["']([.][^"']*)"""),
}


def broken_links(site: Path, files: set[str], base_url: str) -> Iterator[str]:
    base_path = unquote(urlsplit(base_url).path)

    @cache
    def anchors(path: str) -> set[str]:
        return set(re.findall(r' id="([^"]*)"', (site / path).read_text("utf-8", errors="replace")))

    @cache
    def leads_somewhere(folder: str, link: bytes) -> bool:
        text = html.unescape(link.decode(errors="replace"))
        address = urlsplit(base_path + text.removeprefix(base_url) if text.startswith(base_url) else text)
        if address.scheme or address.netloc:
            return True
        path = posixpath.normpath(posixpath.join(folder, unquote(address.path)))
        if path.startswith("/"):
            if not f"{path}/".startswith(base_path):
                return False
            path = path[len(base_path) :] or "."
        path = path if path in files else posixpath.normpath(f"{path}/index.html")
        return path in files and (not address.fragment or address.fragment in anchors(path))

    for path in sorted(files):
        if not (pattern := REFERENCES.get(posixpath.splitext(path)[1])):
            continue
        body, folder = (site / path).read_bytes(), posixpath.dirname(path)
        parent = posixpath.dirname(folder)
        for link in dict.fromkeys(pattern.findall(body)):
            if link.startswith(b"#"):
                found = b' id="%s"' % link[1:] in body
            elif folder and link.startswith(b"../"):
                # Seen from the parent, the same link recurs on thousands of pages.
                found = leads_somewhere(parent, link[3:])
            else:
                found = leads_somewhere(folder, link)
            if not found:
                yield f"{path} has a broken link to {link.decode(errors='replace')}"
