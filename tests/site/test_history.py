import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from tests.commands import digests, fails, succeeds
from vnrank.history.files import read_snapshot

# Written in format 1. It must never be edited: every later release has to open it.
FORMAT_1 = Path(__file__).parent.parent / "fixtures/history/2026-10-01.json"


@pytest.fixture
def history(tmp_path):
    return shutil.copytree(FORMAT_1.parent, tmp_path / "history")


@pytest.fixture
def options(small_dump, history, tmp_path):
    return ["build", "--dump", small_dump.path, "--history", history, "--out", tmp_path / "site"]


def movement(site):
    """Title -> what stands beside its rank."""
    found = re.findall(
        r'<tr><th>(.*?)</th><td><a href="(v\d+)/', (site / "index.html").read_text("utf-8").split("<tbody>")[1]
    )
    return {title: "".join(re.findall(r'class="(?:up|down)">([^<]*)', cell)) for cell, title in found}


def test_format_1_opens_whole():
    assert msgspec.to_builtins(read_snapshot(FORMAT_1)) == json.loads(FORMAT_1.read_text())


def test_movement_and_an_unchanging_rerun(options, history, tmp_path):
    site = tmp_path / "site"
    succeeds(*options)
    assert movement(site) == {"v6": "▲4", "v5": "▲2", "v4": "", "v3": "▼2", "v2": "▼4", "v1": "new"}
    assert 'points="0,60 300,0"' in (site / "v6/index.html").read_text("utf-8")
    assert "New entries" in (site / "discover/movers/index.html").read_text("utf-8")
    today = json.loads((history / "2026-10-06.json").read_text())
    assert (today["format"], today["ids"], today["ranks"]["strength"]) == (1, [1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1])

    before = digests(site), digests(history)
    succeeds(*options)
    assert (digests(site), digests(history)) == before
    assert "left as it was" in succeeds(*options, "--min-votes", 31)
    assert digests(history) == before[1], "a recorded day is never replaced"


@pytest.mark.parametrize("case", ["other settings", "a later date"])
def test_only_earlier_dates_with_equal_settings_are_compared(options, small_dump, tmp_path, case):
    if case == "a later date":
        small_dump.set_date("2026-09-30")
    succeeds(*options, *(["--min-common-votes", 6] if case == "other settings" else []))
    assert set(movement(tmp_path / "site").values()) == {""}
    assert not list((tmp_path / "site").rglob("feed.xml")) and not (tmp_path / "site/discover/movers").exists()


def test_the_sample_and_no_record_add_nothing(options, history, tmp_path):
    succeeds(*options, "--no-record")
    assert movement(tmp_path / "site")["v6"] == "▲4"
    succeeds("build", "--sample", *options[3:])
    assert not (tmp_path / "site/feed.xml").exists()
    assert digests(history) == digests(FORMAT_1.parent)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text[:100],
        lambda text: "",
        lambda text: text.replace('"format":1', '"format":2'),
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
