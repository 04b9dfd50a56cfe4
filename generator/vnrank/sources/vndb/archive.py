"""Unpacks the needed tables of a .tar.zst dump, and proves that the archive is whole."""

import tarfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

import pyzstd

from vnrank.sources.vndb.tables import COLUMNS
from vnrank.support.errors import VnrankError

ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
CHUNK = 1 << 20
# Only these exact names are written, so a member's name never chooses a place.
WANTED = {"TIMESTAMP", "SAMPLE", *(f"db/{table}{suffix}" for table in COLUMNS for suffix in ("", ".header"))}


def unpacked_tables(archive: Path, folder: Path, name: str, max_gb: float) -> Iterator[str]:
    """Writes the wanted members into `folder`, and yields each table once it is there with its header.

    `name` is what messages call the archive.
    """
    _check_format(archive, name)

    def check_size(size: int) -> None:
        if size > max_gb * 1e9:
            raise VnrankError(
                f"{name} unpacks to more than the limit of {max_gb:g} GB. If it is genuine, raise max_unpacked_gb."
            )

    (folder / "db").mkdir()
    try:
        with pyzstd.ZstdFile(archive) as stream, tarfile.open(fileobj=stream, mode="r:") as tar:
            for member in tar:
                check_size(member.offset_data + member.size)
                target = member.name.removeprefix("./")
                if target in WANTED and member.isfile() and (source := tar.extractfile(member)):
                    _copy(source, folder / target)
                    table = Path(target).stem
                    if table in COLUMNS and all((folder / "db" / own).exists() for own in (table, f"{table}.header")):
                        yield table
            # Only the very end shows that nothing was cut off: zstd's last block, and tar's two empty ones.
            while stream.read(CHUNK):
                check_size(stream.tell())
            if stream.tell() < tar.offset + 2 * tarfile.BLOCKSIZE:
                raise EOFError("the end marker is missing")
    except (EOFError, pyzstd.ZstdError, tarfile.TarError) as error:
        raise VnrankError(f"{name} is cut short or damaged ({error}). Download it again.") from error


def _copy(source: IO[bytes], target: Path) -> None:
    """Each chunk is written while the next is being decompressed."""
    target.unlink(missing_ok=True)  # If the archive has it twice, the first may be being read.
    with target.open("wb") as out, ThreadPoolExecutor(1) as writer:
        chunk = source.read(CHUNK)
        while chunk:
            written = writer.submit(out.write, chunk)
            chunk = source.read(CHUNK)
            written.result()


def _check_format(archive: Path, name: str) -> None:
    with archive.open("rb") as file:
        start = file.read(512)
    if not start.startswith(ZSTD_MAGIC):
        what = "an HTML page" if b"<html" in start.lower() or b"<!doctype" in start.lower() else "something else"
        raise VnrankError(
            f"{name} is not a .tar.zst archive: it is {what if start else 'empty'}. Check the address, or try later."
        )
