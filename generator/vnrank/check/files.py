"""Reads every file of a site, for those that are not whole or that link to nothing."""

import posixpath
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import msgspec

from vnrank.check.links import link_checker


def file_faults(site: Path, files: set[str], base_url: str) -> Iterator[str]:
    broken_links = link_checker(site, files, base_url)
    for path in sorted(files):
        body = (site / path).read_bytes()
        if not body:
            yield f"{path} is empty"
        elif not _is_whole(posixpath.splitext(path)[1], body):
            yield f"{path} is cut short or damaged"
        yield from broken_links(path, body)


def _is_whole(suffix: str, body: bytes) -> bool:
    readers = {".bin": zlib.decompress, ".json": msgspec.json.decode, ".xml": ElementTree.fromstring}
    try:
        readers.get(suffix, len)(body)  # type: ignore[operator]
    except (zlib.error, msgspec.DecodeError, ElementTree.ParseError):
        return False
    ends = {".html": b"</html>", ".csv": b"\n", ".txt": b"\n"}
    return body.endswith(ends.get(suffix, b""))
