"""Archives and downloads."""

import socket

import pytest
import pyzstd

from tests.servers import dump_server
from vnrank.sources.vndb import download
from vnrank.sources.vndb.load import load_dump
from vnrank.support.errors import VnrankError


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(download._fetch.retry, "sleep", lambda seconds: None)


@pytest.fixture
def load(tmp_path):
    def load_bytes(body, **limit):
        (tmp_path / "dump.tar.zst").write_bytes(body)
        return load_dump(str(tmp_path / "dump.tar.zst"), **limit)

    return load_bytes


def test_an_archive_reads_like_its_folder(small_dump, load):
    assert load(small_dump.archive()).votes.vote.tolist() == load_dump(str(small_dump.path)).votes.vote.tolist()


@pytest.mark.parametrize("lost", [1, 3, 40, 600])
def test_an_archive_cut_short_is_refused(small_dump, load, lost):
    with pytest.raises(VnrankError, match="cut short"):
        load(small_dump.archive(extra=[("db/wikidata", b"unread")])[:-lost])


def test_a_tar_cut_before_it_was_compressed_is_refused(small_dump, load):
    whole = small_dump.tar(extra=[("db/wikidata", b"unread")])
    with pytest.raises(VnrankError, match="cut short"):
        load(pyzstd.compress(whole[: whole.index(b"db/wikidata")]))


@pytest.mark.parametrize(("body", "what"), [(b"\n<!DOCTYPE html>", "an HTML page"), (b"", "empty"), (b"PK", "else")])
def test_something_else_in_its_place_is_named(load, body, what):
    with pytest.raises(VnrankError, match=f"not a .tar.zst archive: it is .*{what}"):
        load(body)


def test_member_names_choose_no_place(small_dump, load, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    names = ["../escaped", "db/../../escaped", str(scratch / "escaped")]
    assert len(load(small_dump.archive(extra=[(name, b"x") for name in names])).votes.vote) == 240
    assert not list(tmp_path.rglob("escaped"))


def test_an_archive_past_the_limit_is_refused(small_dump, load):
    with pytest.raises(VnrankError, match=r"limit of 0\.001 GB"):
        load(small_dump.archive(extra=[("db/chars", bytes(2_000_000))]), max_gb=0.001)


def test_a_download_is_cached_until_it_changes(small_dump):
    with dump_server(small_dump.archive()) as server:
        dates = [load_dump(server.url).date.day for _ in range(3)]
        small_dump.set_date("2026-10-07")
        server.body = small_dump.archive()
        dates.append(load_dump(server.url).date.day)
    assert (dates, server.statuses) == ([6, 6, 6, 7], [200, 304, 304, 200])


def test_an_outage_does_not_cost_the_cached_copy(small_dump):
    with dump_server(small_dump.archive()) as server:
        load_dump(server.url)
        server.faults = [404]
        with pytest.raises(VnrankError):
            load_dump(server.url)
        load_dump(server.url)
    assert server.statuses == [200, 404, 304]


def test_passing_faults_are_retried(small_dump):
    with dump_server(small_dump.archive()) as server:
        server.faults = [503, "cut", 429]
        assert len(load_dump(server.url).votes.vote) == 240


@pytest.mark.parametrize(("fault", "message", "tries"), [(503, "503", 4), ("cut", "cut short", 4), (404, "404", 1)])
def test_lasting_faults_are_reported(small_dump, fault, message, tries):
    with dump_server(small_dump.archive()) as server:
        server.faults = [fault] * 9
        with pytest.raises(VnrankError, match=message):
            load_dump(server.url)
    assert len(server.statuses) == tries


def test_a_cached_copy_that_went_bad_is_fetched_again(small_dump, tmp_path):
    with dump_server(small_dump.archive()) as server:
        load_dump(server.url)
        next((tmp_path / "cache").glob("*.zst")).write_bytes(b"rot")
        with pytest.raises(VnrankError):
            load_dump(server.url)
        assert len(load_dump(server.url).votes.vote) == 240


def test_a_silent_or_absent_server_points_to_the_sample(monkeypatch):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/dump"
        with pytest.raises(VnrankError, match=r"no network.*--sample"):
            load_dump(url)
        monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
        ours.listen()
        with pytest.raises(VnrankError, match="timed out"):
            load_dump(url)


@pytest.mark.parametrize("record", [b"", b"[]", b'{"ETag": 1}', b"\xff"])
def test_a_bad_cache_record_costs_one_download(small_dump, tmp_path, record):
    with dump_server(small_dump.archive()) as server:
        load_dump(server.url)
        next((tmp_path / "cache").glob("*.json")).write_bytes(record)
        for _ in range(2):
            load_dump(server.url)
    assert server.statuses == [200, 200, 304]


def test_a_repeated_content_length_is_no_fault(small_dump):
    with dump_server(small_dump.archive()) as server:
        server.faults = ["repeated length"]
        assert len(load_dump(server.url).votes.vote) == 240
    assert server.statuses == [200]


def test_a_dripping_server_is_given_up_on(small_dump, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.2)
    with dump_server(small_dump.archive()) as server:
        server.faults = ["drip"] * 9
        with pytest.raises(VnrankError, match="far too slow"):
            load_dump(server.url)
