"""COPY text, and the votes that count."""

from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dumps import DumpFolder
from tests.lists import random_lists, ratings_from
from vnrank.sources.vndb.copytext import ESCAPES, TEXT, read_table
from vnrank.sources.vndb.load import read_folder
from vnrank.support.errors import VnrankError
from vnrank.votes.counted import NO_DAY


def vote(user, title, value, **more):
    return {"uid": f"u{user}", "vid": f"v{title}", "vote": value, **more}


def day(text):
    return (date.fromisoformat(text) - date(1970, 1, 1)).days


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text('ab\\ntN"\t\n\r\v\u2028\x85 ,#星') | st.sampled_from(["NA", "null", "\\N", ""]), min_size=1))
def test_any_text_survives(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("text")
    escape = str.maketrans({plain: escaped for escaped, plain in ESCAPES.items()})
    (folder / "db").mkdir()
    (folder / "db/t.header").write_text("id\ttext\n")
    (folder / "db/t").write_bytes("".join(f"x\t{text.translate(escape)}\n" for text in texts).encode())
    assert read_table(folder, "t", {"id": TEXT, "text": TEXT})["text"].to_list() == texts


def test_ignored_users_and_entries_without_a_vote_do_not_count(tmp_path):
    users = [{"id": "u2"}, {"id": "u10"}, {"id": "u5", "ign_votes": "t"}]
    entries = [vote(10, 1, 75), vote(5, 1, 100), vote(2, 3, 10), vote(2, 2, r"\N")]
    votes = read_folder(DumpFolder.tiny(tmp_path, users=users, ulist_vns=entries).path).votes
    assert list(zip(votes.voter, votes.title_id, votes.vote, strict=True)) == [(0, 3, 1), (1, 1, 7.5)]


@pytest.mark.parametrize(
    ("finished", "voted", "expected"),
    [
        ("2019-05-05", "2020-01-01", day("2019-05-05")),
        ("1980-01-01", "2020-01-01", day("1980-01-01")),
        ("2026-10-06", "2020-01-01", day("2026-10-06")),
        ("1979-12-31", "2020-01-01", day("2020-01-01")),
        ("2026-10-07", "2020-01-01", day("2020-01-01")),
        ("20199-05-05", "2020-01-01 00:00:00+00", day("2020-01-01")),
        ("2019-05-05 BC", "2020-01-01", day("2020-01-01")),
        (r"\N", r"\N", NO_DAY),
    ],
)
def test_the_day_of_a_vote(tmp_path, finished, voted, expected):
    dump = DumpFolder.tiny(tmp_path, ulist_vns=[vote(1, 1, 50, finished=finished, vote_date=voted)])
    assert read_folder(dump.path).votes.day.tolist() == [expected]


@pytest.mark.parametrize("seed", range(3))
def test_percentiles_equal_their_definition(seed):
    lists = random_lists(seed)
    expected = []
    for entries in lists:
        own = [value for _, (value, _) in sorted(entries.items())]
        expected += [(sum(o < v for o in own) + 0.5 * (own.count(v) - 1) + 1) / (len(own) + 1) for v in own]
    np.testing.assert_allclose(ratings_from(lists).percentile, expected)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (vote(2, 1, 101), "vote is '101', not a whole number from 10 to 100"),
        (vote(2, 1, 9), "vote is '9'"),
        (vote(2, 1, "8.5"), "vote is '8.5'"),
        (vote(2, 1, ""), "vote is ''"),
        (vote(1, 1, 70), "duplicate"),
        (vote(77, 1, 70), "u77 is not in table users"),
        (vote(2, 77, 70), "v77 is not in table vn"),
        (vote(2, "x", 70), "vid is 'vx', not an id"),
        (vote(2, 1, 70, vote_date="06/10/2026"), "vote_date is '06/10/2026', not a date"),
        (vote(2, 1, "70\t70"), "it has 8 fields, and the header has 7"),
    ],
)
def test_a_bad_vote_is_named_by_table_and_row(tmp_path, entry, message):
    dump = DumpFolder.tiny(tmp_path, ulist_vns=[vote(1, 1, 50), vote(1, 2, r"\N"), entry])
    with pytest.raises(VnrankError, match=f"Table ulist_vns, row 3: .*{message}"):
        read_folder(dump.path)


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("ulist_vns", b"u1\tv1\t50\t\\N\t{}\t2020-01-01\t\\N\nu1\tv2\n", "row 2: it has 2 fields"),
        ("ulist_vns", b"u1\tv1\t50\t2020-01-01\nu1\tv2\t50\t2020-01-01\t\\N\t\n", "row 1: it has 4 fields"),
        ("ulist_vns.header", b"uid\tvid\n", "Table ulist_vns has no column vote, vote_date"),
        ("users", None, "table users is missing"),
        ("vn.header", None, "no db/vn.header"),
        ("vn_titles", b"", "lacks the main title of v1"),
        ("vn_titles", b"v1\tja\tt\tcaf\xe9\t\\N\n", "Table vn_titles is not UTF-8"),
        ("../TIMESTAMP", b"yesterday", "TIMESTAMP is 'yesterday'"),
        ("../TIMESTAMP", None, "no TIMESTAMP"),
    ],
)
def test_a_damaged_dump_names_the_cause(tmp_path, name, body, message):
    file = DumpFolder.tiny(tmp_path).file(name)
    file.unlink() if body is None else file.write_bytes(body)
    with pytest.raises(VnrankError, match=message):
        read_folder(tmp_path)


RESAVINGS = {
    "CRLF": lambda body: body.replace(b"\n", b"\r\n"),
    "byte order mark": lambda body: b"\xef\xbb\xbf" + body,
    "blank lines": lambda body: b"\n" + body.replace(b"\n", b"\n\n", 3) + b"\r\n",
    "no last line end": lambda body: body.removesuffix(b"\n"),
}


@pytest.mark.parametrize("way", [*RESAVINGS, "new and reordered columns"])
def test_a_resaved_dump_reads_the_same(tmp_path, sample, way):
    dump = DumpFolder.like_real(tmp_path)
    for file in [tmp_path / "TIMESTAMP", *(tmp_path / "db").iterdir()]:
        if way in RESAVINGS:
            file.write_bytes(RESAVINGS[way](file.read_bytes()))
        elif file.suffix == ".header":
            dump.write(file.stem, [{"novel": "x", **dict(reversed(row.items()))} for row in dump.read(file.stem)])
    again = read_folder(tmp_path)
    assert again.timestamp == sample.timestamp
    assert again.catalogue.titles.equals(sample.catalogue.titles)
    assert sorted(again.catalogue.tags.applied.rows()) == sorted(sample.catalogue.tags.applied.rows())
    np.testing.assert_equal(vars(again.votes), vars(sample.votes))


def test_trust_goes_by_the_day_of_the_vote_and_not_by_what_the_user_typed(tmp_path):
    typed = [vote(1, n, 70, vote_date="2026-10-06", finished=f"201{n}-01-01") for n in (1, 2)]
    waited = [vote(user, n, 70, vote_date=f"2026-{8 + n:02}-01") for user in (2, 3, 4) for n in (1, 2)]
    trust = read_folder(DumpFolder.tiny(tmp_path, ulist_vns=typed + waited).path).votes.trust
    assert trust.tolist() == [0.002, 1, 1, 1]


TAG_VOTE = {"tag": "g1", "vid": "v1", "uid": "u1", "vote": 2}


@pytest.mark.parametrize(
    ("tables", "named"),
    [
        ({"vn_titles": [{"id": "v1"}, {"id": "v2"}]}, "vn, row 3: table vn_titles lacks the main title of v3"),
        ({"tags_vn": [TAG_VOTE, TAG_VOTE | {"vote": 4}]}, "tags_vn, row 2: vote is '4'"),
        ({"images": [{"id": "sf1", "width": r"\N"}]}, r"images, row 1: width is \N"),
        ({"ulist_vns": [vote(1, 1, 70), vote(2, 77, 70)]}, "ulist_vns, row 2: v77 is not in table vn"),
    ],
)
def test_a_stray_row_that_cannot_matter_is_skipped_and_named(tmp_path, tables, named):
    usual = {"users": [{"id": "u1"}, {"id": "u2", "ign_votes": "t"}], "ulist_vns": [vote(1, 1, 70)]}
    dump = read_folder(DumpFolder.tiny(tmp_path, **usual | tables).path)
    [skipped] = dump.skipped_rows
    assert skipped.startswith(named) and dump.votes.vote.tolist() == [7]


def test_many_stray_rows_are_damage(tmp_path):
    dump = DumpFolder.tiny(tmp_path, tags_vn=[TAG_VOTE] * 50 + [TAG_VOTE | {"vote": 4}] * 21)
    with pytest.raises(VnrankError, match=r"tags_vn, row 51: .* 20 more rows"):
        read_folder(dump.path)


def test_a_voted_title_without_a_name_is_damage(tmp_path):
    dump = DumpFolder.tiny(tmp_path, vn_titles=[{"id": "v1"}, {"id": "v2"}], ulist_vns=[vote(1, 3, 70)])
    with pytest.raises(VnrankError, match="lacks the main title of v3"):
        read_folder(dump.path)
