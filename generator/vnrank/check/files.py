"""Reads every file of a site, for those that are not as the build wrote them or that link to nothing."""

from collections.abc import Iterator
from pathlib import Path

from zlib_ng import zlib_ng

from vnrank.check.links import link_checker
from vnrank.site.addresses import CHECKSUMS, MANIFEST
from vnrank.site.checksums import read_checksums


def file_faults(site: Path, files: set[str], listed: set[str], base_url: str) -> Iterator[str]:
    """`files` are those that are there, and `listed` those of the manifest."""
    broken_links, recorded = link_checker(site, files, base_url), read_checksums(site)
    if differing := listed ^ {*recorded, CHECKSUMS, MANIFEST}:
        yield f"{MANIFEST} or {CHECKSUMS} is cut short or damaged: only one of them has {min(differing)}"
    for path in sorted(files):
        body, written = (site / path).read_bytes(), recorded.get(path)
        if written and (len(body), zlib_ng.crc32(body)) != (written.size, written.crc):
            state = "empty" if not body else "cut short" if len(body) < written.size else "damaged"
            yield f"{path} is {state}: it is not what the build wrote"
        yield from broken_links(path, body)
