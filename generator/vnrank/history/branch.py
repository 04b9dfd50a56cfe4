"""Moves history files between a folder and their own git branch, without touching the checkout."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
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


def copy_new_days(folder: Path, target: Path) -> list[str]:
    """Gives `target` all that a push needs of `folder`. Returns the dates copied.

    A day in the future stays behind: its dump may be accepted for the site, but never for the branch.
    """
    days = [path for path in _not_in(files_on_branch(), folder) if read_snapshot(path).date <= today()]
    target.mkdir(parents=True, exist_ok=True)
    for path in [*days, *folder.glob("README.md")]:
        shutil.copy(path, target)
    return [path.stem for path in days]


def push(folder: Path, always_commit: bool = False) -> list[str]:
    """Returns the dates added. The push is never forced: if another run got there first, it fails."""
    with _branch(folder) as (git, tip):
        days = _not_in(git("ls-files"), folder)
        dates = list(map(_date_of_sound_day, days))
        if dates or always_commit:
            git("update-index", "--add", "--", *(path.name for path in days), *git("ls-files", "--others", "README.md"))
            # A partial clone would otherwise download every earlier day, only to see that it exists.
            [tree] = git("write-tree", "--missing-ok")
            message = f"Add the ranks of {dates[-1]}" if dates else "Mark a deploy that adds no day"
            [commit] = git(*COMMITTER, "commit-tree", tree, *(["-p", tip] if tip else []), "-m", message)
            _git("push", "origin", f"{commit}:{BRANCH}")
        return dates


def files_on_branch() -> list[str]:
    with _branch(Path()) as (git, _):
        return git("ls-files")


def remote_tip() -> str | None:
    """None before the first push. An unreachable remote fails here, so it is never taken for a first run."""
    return next((line.split()[0] for line in _git("ls-remote", "origin", BRANCH)), None)


def today() -> date:
    """In UTC, as the dumps are dated."""
    return datetime.now(UTC).date()


def _not_in(names: list[str], folder: Path) -> list[Path]:
    return [path for path in history_files(folder) if path.name not in names]


def _date_of_sound_day(path: Path) -> str:
    """On the branch, a damaged file would stop every later build, an empty day would let any dump pass, and a day
    in the future would take the real one's place.
    """
    day = read_snapshot(path)
    if path.suffix != ".json":
        raise VnrankError(f"The history file {path} must be named {day.date}.json. Rename it.")
    if not (day.ids and day.ranks and day.votes > 0):
        raise VnrankError(f"The history file {path} has no ranks or no votes. Move it away.")
    if day.date > today():
        raise VnrankError(f"The history file {path} is dated in the future: today is {today()} in UTC. Move it away.")
    return str(day.date)


@contextmanager
def _branch(folder: Path) -> Iterator[tuple[Callable[..., list[str]], str | None]]:
    """A git whose work tree is `folder` and whose index is the remote branch; and its tip, if it exists yet."""
    [repository] = _git("rev-parse", "--absolute-git-dir")
    with TemporaryDirectory(prefix="vnrank-") as scratch:
        places = {"GIT_DIR": repository, "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": str(Path(scratch, "index"))}
        git = partial(_git, folder=folder, variables=places)
        if tip := remote_tip():
            _git("fetch", "--no-tags", "origin", BRANCH)
            git("read-tree", tip)
        yield git, tip


def _git(*arguments: str, folder: Path | None = None, variables: dict[str, str] | None = None) -> list[str]:
    environment = os.environ | (variables or {})
    done = subprocess.run(["git", *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise VnrankError(f"git could not reach or update the history branch: {' '.join(done.stderr.split())}")
    return done.stdout.splitlines()
