"""Writes files, and keeps the record of them that `vnrank check` holds a site to."""

import os
from pathlib import Path
from typing import NamedTuple

from zlib_ng import zlib_ng

from vnrank.site.addresses import CHECKSUMS


class Written(NamedTuple):
    path: str
    size: int
    crc: int


def write_file(folder: Path, path: str, body: bytes) -> Written:
    # Plain strings, as Path objects would cost as much as the writing.
    name = f"{folder}/{path}"
    os.makedirs(name.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
    with open(name, "wb") as file:  # noqa: PTH123
        file.write(body)
    return Written(path, len(body), zlib_ng.crc32(body))


def checksums_text(files: list[Written]) -> bytes:
    return "".join(f"{crc:08x} {size} {path}\n" for path, size, crc in sorted(files)).encode()


def read_checksums(site: Path) -> dict[str, Written]:
    """By path. A damaged line is left out, so its file has no record."""
    lines = (line.split(" ", 2) for line in (site / CHECKSUMS).read_text("utf-8", errors="replace").split("\n"))
    whole = (line for line in lines if len(line) == 3 and line[1].isdecimal() and not line[0].strip("0123456789abcdef"))
    return {path: Written(path, int(size), int(crc or "0", 16)) for crc, size, path in whole}
