"""The rank history: one JSON file for each dump date. A file, once written, is never changed."""

import datetime
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from vnrank.support.errors import VnrankError

Numbers = list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]


# A build reads years of these, which msgspec does in little over half of pydantic's time.
class Snapshot(msgspec.Struct):
    format: Literal[1]
    date: datetime.date
    votes: int  # counted votes on all titles
    settings: dict[str, Any]
    ids: Numbers  # 17 for v17
    ranks: dict[str, Numbers]  # by method key, one for each id; 0 where the method gave none

    def __post_init__(self) -> None:
        if any(len(ranks) != len(self.ids) for ranks in self.ranks.values()):
            raise ValueError("it does not have one rank for each id")


@dataclass(frozen=True)
class Entry:
    """A snapshot without its ranks, which for years of days would take gigabytes."""

    path: Path
    date: datetime.date
    votes: int
    settings: dict[str, Any]


def read_history(folder: Path) -> list[Entry]:
    """Oldest first. Every file is read in full, so damage is noticed while the branch can still mend it."""
    entries = []
    for path in sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".json"):
        snapshot = read_snapshot(path)
        entries.append(Entry(path, snapshot.date, snapshot.votes, snapshot.settings))
    return entries


def read_snapshot(path: Path) -> Snapshot:
    try:
        snapshot = msgspec.json.decode(path.read_text("utf-8-sig", errors="replace"), type=Snapshot)
    except (msgspec.DecodeError, msgspec.ValidationError) as error:
        raise VnrankError(
            f"The history file {path} cannot be read ({error}). It was left as it is. "
            "Restore it or move it away; if a later vnrank wrote it, update vnrank."
        ) from error
    if path.stem != str(snapshot.date):
        raise VnrankError(f"The history file {path} holds the ranks of {snapshot.date}. Rename it, or move it away.")
    return snapshot


def record(folder: Path, snapshot: Snapshot) -> bool:
    """False if the date is already there: its first build keeps its place."""
    path = folder / f"{snapshot.date}.json"
    if path.exists():
        return False
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f".{path.name}.{os.getpid()}"
    try:
        with partial.open("wb") as file:
            file.write(msgspec.json.encode(snapshot) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return True


def check_vote_loss(history: list[Entry], today: datetime.date, votes: int, max_loss: float) -> None:
    last = next((entry for entry in reversed(history) if entry.date <= today), None)
    if last and votes < (1 - max_loss) * last.votes:
        raise VnrankError(
            f"This dump has {votes:,} counted votes, {1 - votes / last.votes:.0%} fewer than that of {last.date}. "
            "If the loss is real, run with --accept-vote-loss (in the workflow: accept_vote_loss)."
        )


def comparable(history: list[Entry], today: Snapshot) -> list[Entry]:
    """The earlier dates with equal settings."""
    return [entry for entry in history if entry.date < today.date and _agree(entry.settings, today.settings)]


def _agree(one: Any, other: Any) -> bool:
    """A setting that only one side knows came with a later release, and does not part the two."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree(one[name], other[name]) for name in one.keys() & other.keys())
    return one == other
