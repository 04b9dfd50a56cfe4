"""Writes the sample as an unpacked dump."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from vnrank.sources.dump import Dump
from vnrank.sources.sample.catalogue import catalogue_rows
from vnrank.sources.sample.titles import TODAY, invent_titles
from vnrank.sources.sample.voters import vote_rows
from vnrank.sources.vndb.copytext import NULL
from vnrank.sources.vndb.load import read_folder
from vnrank.sources.vndb.tables import COLUMNS

SEED = 7


def load_sample() -> Dump:
    with TemporaryDirectory(prefix="vnrank-") as scratch:
        write_sample(Path(scratch))
        return read_folder(Path(scratch))


def write_sample(folder: Path) -> None:
    rng = np.random.default_rng(SEED)
    titles = invent_titles(rng)
    tables = catalogue_rows(rng, titles) | vote_rows(rng, titles)
    (folder / "db").mkdir(parents=True)
    files = {"SAMPLE": "Simulated votes on invented titles.\n", "TIMESTAMP": f"{TODAY} 08:00:00+00\n"}
    for table, columns in COLUMNS.items():
        rows = tables.get(table, [])
        header = list(rows[0] if rows else columns)
        files[f"db/{table}.header"] = "\t".join(header) + "\n"
        files[f"db/{table}"] = "".join("\t".join(map(_field, map(row.get, header))) + "\n" for row in rows)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def _field(value: object) -> str:
    if isinstance(value, bool):
        return "t" if value else "f"
    if isinstance(value, list):
        return "{" + ",".join(map(str, value)) + "}"
    return NULL if value is None else str(value).replace("\n", "\\n")
