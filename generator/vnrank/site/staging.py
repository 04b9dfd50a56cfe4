"""Builds a site aside and swaps it in whole. Only files that vnrank wrote are ever deleted."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from vnrank.support.errors import VnrankError

MANIFEST = "data/files.txt"
MANIFEST_HEADING = "# Written by vnrank"
FILE_BROWSER_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def staged(out: Path, keep: Iterable[Path | None] = ()) -> Iterator[Path]:
    """An empty folder, which replaces `out` if the block ends well. `keep` are places that must lie outside `out`."""
    out = out.resolve()
    for place in filter(None, [Path.cwd(), *keep]):
        if place.resolve().is_relative_to(out):
            raise VnrankError(f"--out is replaced whole, so it cannot be or hold {place}. Choose another folder.")
    _check_replaceable(out)
    work = out.with_name(f".{out.name}.vnrank")
    new, old = work / "new", work / "old"
    work.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock").acquire(blocking=False)
    except Timeout:
        raise VnrankError(f"Another build is writing {out}. Wait for it, or choose another --out.") from None

    def tidy() -> None:
        if old.exists() and not out.exists():  # stopped between the two renames
            old.rename(out)
        for folder in (new, old):
            shutil.rmtree(folder, ignore_errors=True)

    with lock:
        try:
            tidy()  # after a build that was killed outright
            new.mkdir()
            yield new
            (new / MANIFEST).parent.mkdir(exist_ok=True)
            (new / MANIFEST).write_bytes("\n".join([MANIFEST_HEADING, *sorted(files_in(new)), ""]).encode())
            _check_replaceable(out)
            if out.exists():
                out.rename(old)
            new.rename(out)
        finally:
            tidy()
            shutil.rmtree(work, ignore_errors=True)


def files_in(folder: Path) -> set[str]:
    """The path of every file and symbolic link below `folder`, with forward slashes."""

    def walk(path: str, prefix: str) -> Iterator[str]:
        for entry in list(os.scandir(path)):
            if entry.is_dir(follow_symlinks=False):
                yield from walk(entry.path, f"{prefix}{entry.name}/")
            elif entry.name not in FILE_BROWSER_LITTER:
                yield prefix + entry.name

    return set(walk(str(folder), ""))


def written_files(site: Path) -> set[str]:
    """The files that vnrank wrote into `site`; none if it is not a site of vnrank's."""
    manifest = site / MANIFEST
    heading, *paths = manifest.read_text("utf-8", errors="replace").split("\n") if manifest.is_file() else [""]
    return {MANIFEST, *filter(None, paths)} if heading == MANIFEST_HEADING else set()


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    ours = written_files(out)
    foreign = files_in(out) - ours if ours else {path.name for path in out.iterdir()} - FILE_BROWSER_LITTER
    if foreign:
        raise VnrankError(
            f"{out} is not empty: it holds {min(foreign)}, which vnrank did not write and will not delete. "
            "Move that away, or choose another --out."
        )
