"""Finds the internal links, assets and imports that lead nowhere."""

import html
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from vnrank.site.addresses import IMAGE_HOST

# Text in a page has its quotes escaped, so only real attributes match. Covers, queries and the slots of
# a script's template play no part.
REFERENCES = {
    ".html": re.compile(rb""" (?:href|src|action)=["'](?![{]|%s)([^"'?]*)""" % re.escape(IMAGE_HOST.encode())),
    # A feed's entries are escaped HTML.
    ".xml": re.compile(rb"""(?:<loc>| href="| href=&#34;)((?:(?!&#34;)[^"<])*)"""),
    ".css": re.compile(rb"""url\(["']?([^"')]*)"""),
    ".js": re.compile(rb"""(?:from |import\(|import )["']([.][^"']*)"""),
}


def link_checker(site: Path, files: set[str], base_url: str) -> Callable[[str, bytes], Iterator[str]]:
    """A function from a file's path and content to its broken links."""
    base_path = unquote(urlsplit(base_url).path)

    @cache
    def anchors(path: str) -> set[str]:
        return set(re.findall(r' id="([^"]*)"', (site / path).read_text("utf-8", errors="replace")))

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

    # A link that starts by going up means the same on the thousands of pages that share a parent.
    sound: dict[str, set[bytes]] = defaultdict(set)

    def broken_links(path: str, body: bytes) -> Iterator[str]:
        pattern, folder = REFERENCES.get(posixpath.splitext(path)[1]), posixpath.dirname(path)
        known = sound[posixpath.dirname(folder)] if folder else set()
        for link in sorted(set(pattern.findall(body)) - known) if pattern else ():
            if not (b' id="%s"' % link[1:] in body if link.startswith(b"#") else leads_somewhere(folder, link)):
                yield f"{path} has a broken link to {link.decode(errors='replace')}"
            elif link.startswith((b"../", b"https:")):
                known.add(link)

    return broken_links
