"""The rank history: one JSON file for each dump date. A file, once written, is never changed."""

import datetime
import os
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from vnrank.support.errors import VnrankError

Numbers = list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]


# A build reads years of these, which msgspec does in little over half of pydantic's time.
class Snapshot(msgspec.Struct, omit_defaults=True):
    """Format 1 lacks the last two fields."""

    format: Literal[1, 2]
    date: datetime.date
    votes: int  # counted votes on all titles
    settings: dict[str, Any]
    ids: Numbers  # 17 for v17
    ranks: dict[str, Numbers]  # by method key, one for each id; 0 where the method gave none
    revisions: dict[str, int] = {}  # by method key; 1 where there is none
    table_rows: dict[str, int] = {}  # of the dump

    def __post_init__(self) -> None:
        if any(len(ranks) != len(self.ids) for ranks in self.ranks.values()):
            raise ValueError("it does not have one rank for each id")


def history_files(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".json")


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
