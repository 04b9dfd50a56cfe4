"""The tables and columns that vnrank reads. Nothing else is unpacked."""

from pathlib import Path

import polars as pl

from vnrank.sources.vndb.copytext import (
    BOOLEAN,
    CATEGORY,
    DATE,
    INTEGER,
    TEXT,
    Kind,
    empty_table,
    identifier,
    read_header,
    read_table,
    whole_number,
)

VN, RELEASE, PRODUCER, PERSON, TAG, USER = map(identifier, "vrpsgu")

PROSE = TEXT.optional("")
ALIASES = pl.col("alias").str.extract_all(r"\S(?:[^\n]*\S)?")  # one a line

COLUMNS: dict[str, dict[str, Kind]] = {
    "extlinks": {"id": INTEGER, "site": TEXT, "value": TEXT},
    "images": {
        "id": TEXT,
        "width": INTEGER,
        "height": INTEGER,
        "c_votecount": INTEGER,
        "c_sexual_avg": INTEGER,
        "c_violence_avg": INTEGER,
    },
    "producers": {"id": PRODUCER, "name": TEXT, "latin": TEXT.or_null, "alias": TEXT},
    "releases": {
        "id": RELEASE,
        "released": INTEGER,
        "minage": INTEGER.or_null,
        "has_ero": BOOLEAN,
        "patch": BOOLEAN,
        "freeware": BOOLEAN,
        "official": BOOLEAN,
        "voiced": INTEGER.optional("0"),
    },
    "releases_extlinks": {"id": RELEASE, "link": INTEGER},
    "releases_platforms": {"id": RELEASE, "platform": TEXT},
    "releases_producers": {"id": RELEASE, "pid": PRODUCER, "developer": BOOLEAN},
    "releases_titles": {"id": RELEASE, "lang": TEXT, "mtl": BOOLEAN, "title": TEXT.or_null, "latin": TEXT.or_null},
    "releases_vn": {"id": RELEASE, "vid": VN, "rtype": TEXT},
    "staff": {"id": PERSON, "main": INTEGER},
    "staff_alias": {"id": PERSON, "aid": INTEGER, "name": TEXT, "latin": TEXT.or_null},
    "tags": {
        "id": TAG,
        "cat": TEXT,
        "defaultspoil": INTEGER,
        "searchable": BOOLEAN,
        "name": TEXT,
        "alias": PROSE,
        "description": PROSE,
    },
    "tags_parents": {"id": TAG, "parent": TAG, "main": BOOLEAN},
    "tags_vn": {
        "tag": TAG,
        "vid": VN,
        "uid": USER.or_null,
        "vote": whole_number(-3, 3),
        "spoiler": whole_number(0, 2).or_null,
        "ignore": BOOLEAN,
    },
    "ulist_vns": {
        "uid": USER,
        "vid": VN,
        "vote": whole_number(10, 100).or_null,
        "added": DATE.unchecked.optional(),
        "labels": CATEGORY.unchecked.optional(),  # see labels.py
        "vote_date": DATE.or_null,
        # Typed by users, so anything may stand here.
        "finished": DATE.unchecked,
    },
    "users": {"id": USER, "ign_votes": BOOLEAN, "perm_tag": BOOLEAN},
    "vn": {
        "id": VN,
        "c_image": TEXT.or_null,
        "olang": TEXT,
        "c_rating": INTEGER.or_null,
        "c_length": INTEGER.or_null,
        "c_lengthnum": INTEGER,
        "length": whole_number(0, 5),
        "alias": TEXT,
        "devstatus": INTEGER.optional("0"),
        "description": PROSE,
    },
    "vn_relations": {"id": VN, "vid": VN, "relation": TEXT, "official": BOOLEAN},
    "vn_screenshots": {"id": VN, "scr": TEXT},
    "vn_staff": {"id": VN, "aid": INTEGER, "role": TEXT, "eid": INTEGER.or_null},
    "vn_titles": {"id": VN, "lang": TEXT, "title": TEXT, "latin": TEXT.or_null, "official": BOOLEAN.optional("t")},
}
# A site is right without these, and only says less.
OPTIONAL_TABLES = {"extlinks", "releases_extlinks", "vn_screenshots"}

Tables = dict[str, pl.DataFrame]


def read_tables(folder: Path, parsed: Tables | None = None) -> Tables:
    """Every needed table, faulty rows included. Those in `parsed` are not read again."""

    def read(name: str) -> pl.DataFrame:
        if parsed and name in parsed:
            return parsed[name]
        return empty_table(COLUMNS[name]) if _is_left_out(folder, name) else read_table(folder, name, COLUMNS[name])

    return {name: read(name) for name in COLUMNS}


def missing_parts(folder: Path) -> list[str]:
    """A line for each optional table or column that the dump lacks."""
    lines = []
    for name, columns in COLUMNS.items():
        if _is_left_out(folder, name):
            lines.append(f"{name}: the dump has no such table")
        elif absent := sorted(columns.keys() - read_header(folder / "db" / name, columns)):
            lines.append(f"{name}: the dump has no column {', '.join(absent)}")
    return lines


def _is_left_out(folder: Path, table: str) -> bool:
    return table in OPTIONAL_TABLES and not (folder / "db" / table).exists()
