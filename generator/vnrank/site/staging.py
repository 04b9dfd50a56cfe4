"""Builds a site aside, and moves it in once it is whole. Only files that vnrank wrote are ever deleted.

The folder itself stays, with its owner and mode, so it may be a mount point. Its entries are exchanged one by one, and
an exchange that was cut short is finished by the next build.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from vnrank.site.addresses import MANIFEST
from vnrank.support.errors import VnrankError

MANIFEST_HEADING = "# Written by vnrank"
WORK_INSIDE = ".vnrank"
# Left by file browsers and file systems.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found", WORK_INSIDE}


@contextmanager
def staged(out: Path, keep: Iterable[Path | None] = ()) -> Iterator[Path]:
    """An empty folder, whose content replaces that of `out` if the block ends well. `keep` must lie outside `out`.

    The block must write the manifest too.
    """
    out = out.resolve()
    check_outside(out, Path.cwd(), *keep)
    work = _work_folder(out)
    new, ready, old = work / "new", work / "ready", work / "old"
    work.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock").acquire(blocking=False)
    except Timeout:
        raise VnrankError(f"Another build is writing {out}. Wait for it, or choose another --out.") from None

    def finish() -> None:
        if ready.exists():
            _exchange(ready, out, old)
        for folder in (new, old):
            shutil.rmtree(folder, ignore_errors=True)

    with lock:
        try:
            finish()  # after a build that was killed outright
            _check_replaceable(out)
            new.mkdir()
            yield new
            _check_replaceable(out)
            new.rename(ready)
            finish()
        finally:
            finish()  # Ctrl-C during the exchange must not leave half a site.
            shutil.rmtree(work, ignore_errors=True)


def check_outside(out: Path, *places: Path | None) -> None:
    for place in filter(None, places):
        if place.resolve().is_relative_to(out.resolve()):
            raise VnrankError(f"--out is replaced whole, so it cannot be or hold {place}. Choose another folder.")


def _work_folder(out: Path) -> Path:
    """Beside `out`, where no server shows it; inside, if files cannot be moved in from there."""
    beside = out.with_name(f".{out.name}.vnrank")
    if not out.exists():
        return beside
    probe = Path(mkdtemp(prefix=".probe", dir=out))
    with suppress(OSError):
        probe = probe.rename(out.with_name(probe.name))
    probe.rmdir()
    return out / WORK_INSIDE if probe.parent == out else beside


def _exchange(ready: Path, out: Path, old: Path) -> None:
    """Moves the entries of `ready` into `out`, and vnrank's earlier ones into `old`. It can be run again."""
    if not out.exists():
        ready.rename(out)
        return
    old.mkdir(exist_ok=True)
    manifest_folder = MANIFEST.partition("/")[0]
    if written := written_files(ready):
        for name in _top_names(written_files(out)) - _top_names(written) - {"", ".", ".."}:
            with suppress(FileNotFoundError):
                (out / name).rename(old / name)
    # The manifest goes last, since both its versions are needed above.
    for name in sorted((entry.name for entry in ready.iterdir()), key=manifest_folder.__eq__):
        with suppress(FileNotFoundError):
            (out / name).rename(old / name)
        (ready / name).rename(out / name)
    ready.rmdir()


def _top_names(paths: set[str]) -> set[str]:
    return {path.partition("/")[0] for path in paths}


def files_in(folder: Path) -> set[str]:
    """The path of every file and symbolic link below `folder`, with forward slashes."""

    def walk(path: str, prefix: str) -> Iterator[str]:
        for entry in list(os.scandir(path)):
            if entry.name in LITTER:
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from walk(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name

    return set(walk(str(folder), ""))


def manifest_text(paths: Iterable[str]) -> bytes:
    return "\n".join([MANIFEST_HEADING, *sorted(paths), ""]).encode()


def written_files(site: Path) -> set[str]:
    """The files that vnrank wrote into `site`; none if it is not a site of vnrank's."""
    manifest = site / MANIFEST
    heading, *paths = manifest.read_text("utf-8", errors="replace").split("\n") if manifest.is_file() else [""]
    return {MANIFEST, *filter(None, paths)} if heading == MANIFEST_HEADING else set()


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    ours = written_files(out)
    foreign = files_in(out) - ours if ours else {path.name for path in out.iterdir()} - LITTER
    if foreign:
        raise VnrankError(
            f"{out} is not empty: it holds {min(foreign)}, which vnrank did not write and will not delete. "
            "Move that away, or choose another --out."
        )
