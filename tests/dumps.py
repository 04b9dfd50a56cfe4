"""Dumps for tests: the sample's files, changed as a test needs."""

import io
import tarfile

import pyzstd

from vnrank.sources.sample.write import write_sample
from vnrank.sources.vndb.tables import COLUMNS

DEFAULTS = {
    **dict.fromkeys(["c_image", "c_rating", "c_length", "latin", "minage", "spoiler", "finished", "eid"], r"\N"),
    **dict.fromkeys(["c_lengthnum", "length", "defaultspoil", "c_sexual_avg", "c_violence_avg"], "0"),
    **dict.fromkeys(["official", "perm_tag", "searchable", "main", "developer"], "t"),
    **dict.fromkeys(["ign_votes", "ignore", "patch", "freeware", "has_ero", "mtl"], "f"),
    **{"olang": "ja", "lang": "ja", "alias": "", "rtype": "complete", "cat": "cont", "vote_date": "2020-01-01"},
    **{"added": r"\N", "labels": "{}", "voiced": "0", "devstatus": "0", "description": ""},
    **{"width": "256", "height": "300", "c_votecount": "3", "name": "A name", "title": "A title"},
}


class DumpFolder:
    """An unpacked dump. Rows are dicts of COPY text; `write` fills in the columns that they leave out."""

    def __init__(self, path):
        self.path = path

    @classmethod
    def tiny(cls, path, titles=3, **tables):
        """Titles v1, v2, ... and users u1 to u9, with `tables` in place of the defaults."""
        (path / "db").mkdir(parents=True)
        dump, ids = cls(path), [{"id": f"v{n}"} for n in range(1, titles + 1)]
        dump.set_date("2026-10-06")
        defaults = {"vn": ids, "vn_titles": ids, "users": [{"id": f"u{n}"} for n in range(1, 10)]}
        for name in COLUMNS:
            dump.write(name, (defaults | tables).get(name, []))
        return dump

    @classmethod
    def like_real(cls, path):
        """The sample without its mark, so that it may have a history."""
        write_sample(path)
        (path / "SAMPLE").unlink()
        return cls(path)

    def file(self, name):
        return self.path / "db" / name

    def read(self, table):
        header = self.file(f"{table}.header").read_text().split()
        lines = self.file(table).read_bytes().decode().split("\n")[:-1]
        return [dict(zip(header, line.split("\t"), strict=True)) for line in lines]

    def write(self, table, rows):
        header = list(dict.fromkeys([*(rows[0] if rows else ()), *COLUMNS[table]]))
        lines = ("\t".join(str((DEFAULTS | row)[column]) for column in header) + "\n" for row in rows)
        self.file(f"{table}.header").write_bytes("\t".join(header).encode() + b"\n")
        self.file(table).write_bytes("".join(lines).encode())

    def change(self, table, changes, **where):
        self.write(table, [row | changes if where.items() <= row.items() else row for row in self.read(table)])

    def set_date(self, day):
        (self.path / "TIMESTAMP").write_text(f"{day} 08:00:23+00\n")

    def tar(self, extra=()):
        members = [(file.relative_to(self.path).as_posix(), file.read_bytes()) for file in self._files()]
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w") as tar:
            for name, body in [*members, *extra]:
                member = tarfile.TarInfo(name)
                member.size = len(body)
                tar.addfile(member, io.BytesIO(body))
        return buffer.getvalue()

    def archive(self, extra=()):
        return pyzstd.compress(self.tar(extra))

    def _files(self):
        return sorted(file for file in self.path.rglob("*") if file.is_file())
