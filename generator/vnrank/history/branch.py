"""Moves history files between a folder and their own git branch, without touching the checkout."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from vnrank.history.files import history_files, read_snapshot
from vnrank.support.errors import VnrankError

BRANCH = "refs/heads/history"
COMMITTER = ["-c", "user.name=vnrank", "-c", "user.email=vnrank@users.noreply.github.com"]
NOTICE = """# Rank history

One file for each dump date, written by vnrank. Derived from [VNDB](https://vndb.org/d14), and like it under the
[Open Database License](https://opendatacommons.org/licenses/odbl/1-0/).
"""


def pull(folder: Path) -> int:
    """Files that the folder already has stay as they are. Returns the number of days on the branch."""
    folder.mkdir(parents=True, exist_ok=True)
    with _branch(folder) as (git, _):
        git("checkout-index", "--", *(name for name in git("ls-files") if not (folder / name).exists()))
        if not (folder / "README.md").exists():
            (folder / "README.md").write_bytes(NOTICE.encode())
        return len(git("ls-files", "*.json"))


def push(folder: Path) -> list[str]:
    """Returns the dates added. The push is never forced: if another run got there first, it fails."""
    with _branch(folder) as (git, tip):
        known = git("ls-files")
        days = [path for path in history_files(folder) if path.name not in known]
        dates = list(map(_date_of_sound_day, days))
        new = [*(path.name for path in days), *git("ls-files", "--others", "README.md")]
        if dates:
            git("update-index", "--add", "--", *new)
            parent = ["-p", tip] if tip else []
            [commit] = git(
                *COMMITTER, "commit-tree", *git("write-tree"), *parent, "-m", f"Add the ranks of {dates[-1]}"
            )
            _git("push", "origin", f"{commit}:{BRANCH}")
        return dates


def _date_of_sound_day(path: Path) -> str:
    """On the branch, a damaged file would stop every later build, and an empty day would let any dump pass."""
    day = read_snapshot(path)
    if path.suffix != ".json":
        raise VnrankError(f"The history file {path} must be named {day.date}.json. Rename it.")
    if not (day.ids and day.ranks and day.votes > 0):
        raise VnrankError(f"The history file {path} has no ranks or no votes. Move it away.")
    return str(day.date)


@contextmanager
def _branch(folder: Path) -> Iterator[tuple[Callable[..., list[str]], str | None]]:
    """A git whose work tree is `folder` and whose index is the remote branch; and its tip, if it exists yet."""
    [repository] = _git("rev-parse", "--absolute-git-dir")
    with TemporaryDirectory(prefix="vnrank-") as scratch:
        places = {"GIT_DIR": repository, "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": str(Path(scratch, "index"))}
        git = partial(_git, folder=folder, variables=places)
        # An unreachable remote fails here, so it is never taken for a first run.
        tip = None
        if _git("ls-remote", "origin", BRANCH):
            _git("fetch", "--no-tags", "origin", BRANCH)
            [tip] = _git("rev-parse", "FETCH_HEAD")
            git("read-tree", tip)
        yield git, tip


def _git(*arguments: str, folder: Path | None = None, variables: dict[str, str] | None = None) -> list[str]:
    environment = os.environ | (variables or {})
    done = subprocess.run(["git", *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise VnrankError(f"git could not reach or update the history branch: {' '.join(done.stderr.split())}")
    return done.stdout.splitlines()
