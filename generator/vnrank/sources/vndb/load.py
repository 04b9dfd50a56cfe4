"""Opens a dump wherever it is: a URL, an archive, an unpacked folder or the built-in sample."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from vnrank.sources.sample.write import write_sample
from vnrank.sources.vndb.archive import unpack
from vnrank.sources.vndb.catalogue import Catalogue, read_catalogue
from vnrank.sources.vndb.tables import read_tables
from vnrank.sources.vndb.votes import Votes, counted_votes
from vnrank.support.errors import VnrankError

MAX_UNPACKED_GB = 8.0


@dataclass(frozen=True)
class Dump:
    timestamp: datetime
    is_sample: bool
    catalogue: Catalogue
    votes: Votes

    @property
    def date(self) -> date:
        return self.timestamp.date()


def load_dump(source: str, max_gb: float = MAX_UNPACKED_GB) -> Dump:
    with TemporaryDirectory(prefix="vnrank-") as scratch:
        folder = Path(scratch)
        if source.lower().startswith(("http://", "https://")):
            from vnrank.sources.vndb.download import downloaded

            with downloaded(source, max_gb) as archive:
                unpack(archive, folder, source, max_gb)
                return read_folder(folder)
        path = Path(source)
        if path.is_dir():
            return read_folder(path)
        if not path.is_file():
            raise VnrankError(f"There is no dump at {source}. Give an archive, a folder or a URL, or use --sample.")
        unpack(path, folder, source, max_gb)
        return read_folder(folder)


def load_sample() -> Dump:
    with TemporaryDirectory(prefix="vnrank-") as scratch:
        write_sample(Path(scratch))
        return read_folder(Path(scratch))


def read_folder(folder: Path) -> Dump:
    timestamp = _read_timestamp(folder / "TIMESTAMP")
    tables = read_tables(folder)
    return Dump(
        timestamp=timestamp,
        # The mark travels with the files, so the sample is known however it is passed in.
        is_sample=(folder / "SAMPLE").exists(),
        catalogue=read_catalogue(tables, timestamp.date()),
        votes=counted_votes(tables, timestamp.date()),
    )


def _read_timestamp(path: Path) -> datetime:
    if not path.is_file():
        raise VnrankError("The dump has no TIMESTAMP. A VNDB dump has that file and the folder db/ at its top.")
    text = path.read_text("utf-8-sig", errors="replace").strip()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise VnrankError(f"The dump's TIMESTAMP is {text[:40]!r}, not a time like 2026-10-25 08:00:23+00.") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
