import errno
import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from tests.commands import digests, fails, succeeds
from tests.pages import Page
from tests.worked import worked_dump
from vnrank.history.files import read_snapshot

# Written in format 1. It must never be edited: every later release has to open it.
FORMAT_1 = Path(__file__).parent.parent / "fixtures/history/2026-10-01.json"
# Likewise in format 2.
FORMAT_2 = Path(__file__).parent.parent / "fixtures/history-2/2026-10-06.json"


@pytest.fixture
def history(tmp_path):
    return shutil.copytree(FORMAT_1.parent, tmp_path / "history")


@pytest.fixture
def options(small_dump, history, tmp_path):
    return ["build", "--dump", small_dump.path, "--history", history, "--out", tmp_path / "site"]


def movement(site, address=""):
    """Title -> what stands beside its rank."""
    return {
        row.select_one("td a")["href"].split("/")[-2]: "".join(mark.text for mark in row.select("th :is(.up, .down)"))
        for row in Page(site, address).main.select("tbody tr")
    }


def build_a_second_day(options, small_dump, *more):
    """On it, v1 has gone from last to first."""
    succeeds(*options)
    small_dump.set_date("2026-10-07")
    small_dump.change("ulist_vns", {"vote": 100}, vid="v1")
    succeeds(*options, *more)


def test_format_1_opens_whole():
    assert msgspec.to_builtins(read_snapshot(FORMAT_1)) == json.loads(FORMAT_1.read_text())


def test_format_2_opens_whole():
    assert msgspec.to_builtins(read_snapshot(FORMAT_2)) == json.loads(FORMAT_2.read_text())


def test_the_earlier_strength_is_shown_apart_while_other_movement_goes_on(options, tmp_path):
    site = tmp_path / "site"
    succeeds(*options)
    assert set(movement(site).values()) == {""}
    for key in ("ponet_total", "scientific"):
        assert movement(site, f"ranking/{key}") == {
            "v6": "▲4",
            "v5": "▲2",
            "v4": "",
            "v3": "▼2",
            "v2": "▼4",
            "v1": "new",
        }
    assert Page(site, "v6").text("#course .key") == "#1 In grey, by the earlier method: #5"
    assert "not compared" in (site / "feed.xml").read_text("utf-8")


def test_a_day_is_recorded_once(options, history, tmp_path):
    succeeds(*options)
    today = json.loads((history / "2026-10-06.json").read_text())
    assert (today["format"], today["ids"], today["ranks"]["strength"]) == (2, [1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1])
    before = digests(tmp_path / "site"), digests(history)
    succeeds(*options)
    assert (digests(tmp_path / "site"), digests(history)) == before
    assert "left as it was" in succeeds(*options, "--min-votes", 31)
    assert digests(history) == before[1]


@pytest.mark.parametrize(
    ("settings", "moving"),
    [
        ("[ranking.strength]\ndraws = 200\nseed = 5", {"strength", "ponet_total", "scientific"}),
        ("[ranking.strength]\ncaution = 9.0", {"ponet_total", "scientific"}),
        ("[ranking.scientific]\nrestart = 0.2", {"strength", "ponet_total"}),
        ("[ranking]\nmin_common_votes = 6", {"strength"}),
        ("min_votes = 31", set()),
    ],
)
def test_a_setting_restarts_the_movement_of_the_methods_that_it_shapes(options, small_dump, tmp_path, settings, moving):
    (config := tmp_path / "other.toml").write_text(f"{settings}\n[site]\nlanguages = []")
    build_a_second_day(options, small_dump, "--config", config)
    places = {"strength": "", "ponet_total": "ranking/ponet_total", "scientific": "ranking/scientific"}
    marks = {key: movement(tmp_path / "site", address)["v1"] for key, address in places.items()}
    assert marks == {key: "▲5" if key in moving else "" for key in places}
    assert (tmp_path / "site/feed.xml").read_text("utf-8").count("<entry>") == 2


def test_later_days_are_not_compared(options, small_dump, tmp_path):
    small_dump.set_date("2026-09-30")
    succeeds(*options)
    assert set(movement(tmp_path / "site", "ranking/ponet_total").values()) == {""}


def test_the_sample_and_no_record_add_nothing(options, history, tmp_path):
    succeeds(*options, "--no-record")
    assert movement(tmp_path / "site", "ranking/ponet_total")["v6"] == "▲4"
    succeeds("build", "--sample", *options[3:])
    assert not (tmp_path / "site/feed.xml").exists()
    assert digests(history) == digests(FORMAT_1.parent)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text[:100],
        lambda text: "",
        lambda text: text.replace('"format":1', '"format":3'),
        lambda text: text.replace("[2,3,", "[3,"),
        lambda text: text.replace("2026-10-01", "2026-10-02"),
    ],
    ids=["cut", "empty", "a later format", "ragged", "misnamed"],
)
def test_an_unreadable_file_stops_the_build_and_stays(options, history, tmp_path, change):
    file = history / FORMAT_1.name
    file.write_text(change(file.read_text()))
    before = digests(history)
    assert FORMAT_1.name in fails(*options)
    assert digests(history) == before and not (tmp_path / "site").exists()


def test_a_resaved_file_reads_the_same(tmp_path):
    pretty = json.dumps(json.loads(FORMAT_1.read_text()), indent=2).replace("\n", "\r\n")
    (tmp_path / FORMAT_1.name).write_bytes(pretty.encode("utf-8-sig"))
    assert read_snapshot(tmp_path / FORMAT_1.name) == read_snapshot(FORMAT_1)


def test_a_dump_that_lost_votes_needs_consent(options, small_dump):
    votes = small_dump.read("ulist_vns")
    small_dump.write("ulist_vns", votes[:216])
    succeeds(*options, "--no-record")
    small_dump.write("ulist_vns", votes[:215])
    assert "--accept-vote-loss" in fails(*options)
    succeeds(*options, "--accept-vote-loss")
    small_dump.set_date("2026-10-07")
    succeeds(*options)


@pytest.mark.parametrize("table", ["vn_relations", "tags_vn", "releases_vn", "images"])
def test_a_table_that_has_emptied_needs_consent(tmp_path, table):
    dump = worked_dump(tmp_path / "worked")
    dump.write("images", [{"id": "cv1"}])
    (history := tmp_path / "history").mkdir()
    day = json.loads(FORMAT_2.read_text()) | {"table_rows": {table: len(dump.read(table))}}
    (history / FORMAT_2.name).write_text(json.dumps(day))
    dump.set_date("2026-10-07")
    dump.write(table, [])
    options = ["build", "--dump", dump.path, "--history", history]
    assert re.search(f"Table {table} has 0 rows.*--accept-dump", fails(*options))
    succeeds(*options, "--accept-dump")
    assert json.loads((history / "2026-10-07.json").read_text())["table_rows"][table] == 0


def test_a_dump_from_the_future_or_a_thin_one_from_before_the_history_is_refused(options, small_dump, history):
    small_dump.set_date("2062-10-06")
    assert "in the future" in fails(*options)
    small_dump.set_date("1970-01-01")
    assert "before most of its votes" in fails(*options)
    small_dump.set_date("2026-09-01")
    small_dump.write("ulist_vns", small_dump.read("ulist_vns")[:60])
    assert "75% fewer than on 2026-10-01" in fails(*options, "--min-votes", 5)
    assert digests(history) == digests(FORMAT_1.parent)


def test_a_build_that_fails_records_nothing(options, history, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    fails(*options, "--summary", tmp_path / "file/summary.md")

    def busy(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    monkeypatch.setattr("vnrank.site.staging._exchange", busy)
    assert "busy" in fails(*options)
    assert digests(history) == digests(FORMAT_1.parent)


@pytest.mark.parametrize(("table", "votes"), [("tags_vn", 240), ("releases_vn", 240), ("vn_relations", 2_000_000)])
def test_an_empty_table_is_noticed_after_a_day_in_format_1_too(history, tmp_path, table, votes):
    (history / FORMAT_1.name).write_text(json.dumps(json.loads(FORMAT_1.read_text()) | {"votes": votes}))
    dump = worked_dump(tmp_path / "worked")
    dump.write(table, [])
    assert f"Table {table} has 0 rows" in fails("build", "--dump", dump.path, "--history", history)


def test_a_dump_is_held_against_the_latest_day(options, history):
    later = json.loads(FORMAT_1.read_text()) | {"date": "2026-10-03", "votes": 300}
    (history / "2026-10-03.json").write_text(json.dumps(later))
    assert "20% fewer than on 2026-10-03" in fails(*options)
