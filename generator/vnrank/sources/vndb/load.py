"""Opens a dump wherever it is: a URL, an archive, or an unpacked folder."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from vnrank.settings.load import DumpSettings
from vnrank.sources.dump import Dump
from vnrank.sources.vndb.archive import unpack
from vnrank.sources.vndb.catalogue import read_catalogue
from vnrank.sources.vndb.strays import without_strays
from vnrank.sources.vndb.tables import missing_parts, read_tables
from vnrank.sources.vndb.votes import counted_votes
from vnrank.support.errors import VnrankError


def load_dump(source: str, max_gb: float = DumpSettings().max_unpacked_gb) -> Dump:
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


def read_folder(folder: Path) -> Dump:
    timestamp = _read_timestamp(folder / "TIMESTAMP")
    tables, skipped_rows = without_strays(read_tables(folder))
    return Dump(
        timestamp=timestamp,
        # The mark travels with the files, so the sample is known however it is passed in.
        is_sample=(folder / "SAMPLE").exists(),
        catalogue=read_catalogue(tables, timestamp.date()),
        votes=counted_votes(tables, timestamp.date()),
        table_rows={name: rows.height for name, rows in tables.items()},
        skipped_rows=[*missing_parts(folder), *skipped_rows],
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
