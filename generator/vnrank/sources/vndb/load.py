"""Opens a dump wherever it is: a URL, an archive, or an unpacked folder."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from vnrank.settings.load import DumpSettings
from vnrank.sources.dump import Dump
from vnrank.sources.vndb.archive import unpacked_tables
from vnrank.sources.vndb.catalogue import read_catalogue
from vnrank.sources.vndb.copytext import read_table
from vnrank.sources.vndb.strays import without_strays
from vnrank.sources.vndb.tables import COLUMNS, OPTIONAL_TABLES, Tables, missing_parts, read_tables
from vnrank.sources.vndb.votes import account_trusts, counted_votes
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import both


def load_dump(source: str, max_gb: float = DumpSettings().max_unpacked_gb) -> Dump:
    with TemporaryDirectory(prefix="vnrank-") as scratch:
        folder = Path(scratch)
        if source.lower().startswith(("http://", "https://")):
            from vnrank.sources.vndb.download import downloaded

            with downloaded(source, max_gb) as archive:
                return _read_archive(archive, folder, source, max_gb)
        path = Path(source)
        if path.is_dir():
            return read_folder(path)
        if not path.is_file():
            raise VnrankError(f"There is no dump at {source}. Give an archive, a folder or a URL, or use --sample.")
        return _read_archive(path, folder, source, max_gb)


def _read_archive(archive: Path, folder: Path, name: str, max_gb: float) -> Dump:
    """Unpacking uses one core, so the other parses each table as it arrives."""
    with ThreadPoolExecutor(1) as parser:
        arrivals = unpacked_tables(archive, folder, name, max_gb)
        parsed = {table: parser.submit(read_table, folder, table, COLUMNS[table]) for table in arrivals}
    return read_folder(folder, {table: rows.result() for table, rows in parsed.items()})


def read_folder(folder: Path, parsed: Tables | None = None) -> Dump:
    timestamp = _read_timestamp(folder / "TIMESTAMP")
    tables, skipped_rows = without_strays(read_tables(folder, parsed))
    today = timestamp.date()
    accounts = account_trusts(tables, today)
    catalogue, votes = both(
        lambda: read_catalogue(tables, accounts, today), lambda: counted_votes(tables, accounts, today)
    )
    return Dump(
        timestamp=timestamp,
        # The mark travels with the files, so the sample is known however it is passed in.
        is_sample=(folder / "SAMPLE").exists(),
        catalogue=catalogue,
        votes=votes,
        table_rows={name: rows.height for name, rows in tables.items() if name not in OPTIONAL_TABLES},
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
