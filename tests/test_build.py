"""`vnrank build` as a whole: what it refuses, what it leaves alone, and that it repeats."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.commands import digests, fails, rows, succeeds
from vnrank.cli import main
from vnrank.settings.load import Settings
from vnrank.site.staging import staged

# The sample has too few titles to be given rendering processes unasked.
WITH_WORKERS = [
    *(sys.executable, "-c"),
    "import vnrank.cli, vnrank.site.write as write; write.TITLES_FOR_A_WORKER = 1; vnrank.cli.main()",
]


@pytest.fixture
def built(small_dump, tmp_path):
    """(the options of a build that has been run, its site)"""
    options = ["build", "--dump", small_dump.path, "--out", tmp_path / "site"]
    succeeds(*options)
    return options, tmp_path / "site"


def test_flags_override_the_settings_file(small_dump, tmp_path):
    config = tmp_path / "settings.toml"
    config.write_bytes(
        b'\xef\xbb\xbfmin_votes = 99\r\n[ranking]\r\nmin_common_votes = 41\r\n[site]\r\nlanguages = ["ja"]'
    )
    out = tmp_path / "site"
    summary = succeeds("build", "--dump", small_dump.path, "--config", config, "--min-votes", 40, "--out", out)
    assert "6 ranked titles, 240 votes, 40 voters, 0 pairs" in summary
    settings = json.loads((out / "data/build.json").read_text())["settings"]
    assert (settings["min_votes"], settings["min_common_votes"]) == (40, 41)
    assert (out / "ja/v1").is_dir() and not (out / "zh").exists()
    best = rows(out / "data/rankings.csv")[0]
    assert (best["id"], best["strength_rank"], best["ponet_total"], best["scientific_rank"]) == ("v6", "1", "", "")
    assert "Warning: no two titles" in succeeds("check", out)


@pytest.mark.parametrize(
    "votes", [[(1, 1, 70)], [(1, 1, 70), (1, 2, 70), (1, 3, 90)], [(1, 1, 70), (2, 2, 50), (2, 3, 60)]]
)
def test_the_smallest_dumps_build_and_pass_the_check(small_dump, tmp_path, votes):
    small_dump.write("ulist_vns", [{"uid": f"u{u}", "vid": f"v{v}", "vote": vote} for u, v, vote in votes])
    options = ["--dump", small_dump.path, "--min-votes", 1, "--min-common-votes", 1]
    succeeds("evaluate", *options, "--json", tmp_path / "evaluation.json")
    succeeds("build", *options, "--evaluation", tmp_path / "evaluation.json", "--out", tmp_path / "site")
    assert "is fit to deploy" in succeeds("check", tmp_path / "site")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_vote = 3", "min_vote: no such name"),
        ("min_votes = 0", "min_votes: Input should be greater than or equal to 1"),
        ('min_votes = "30"', "min_votes: Input should be a valid integer"),
        ("[similar]\nalpha = nan", "similar.alpha"),
        ("site = 3", "site: Input should be"),
        ('[site]\nbase_url = "example.org"', "site.base_url: it must look like"),
        ('[site]\nlanguages = ["de"]', "the choices are en, zh, ja"),
        ('[site]\naccent = "red; }"', "site.accent: it must look like"),
        ('[site]\nlogo = "gone.svg"', "site.logo: there is no file"),
        ("min_votes 3", "not valid UTF-8 TOML"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, message):
    (tmp_path / "settings.toml").write_text(text)
    assert message in fails("build", "--sample", "--config", tmp_path / "settings.toml", "--out", tmp_path / "site")


def test_bad_input_leaves_the_previous_site(built, small_dump, tmp_path):
    options, site = built
    before = digests(site)
    (tmp_path / "other.json").write_text("{}")
    evaluation = {"date": "2026-01-01", "sample": True, "settings": Settings().evaluated(), "tables": {}}
    (tmp_path / "sample.json").write_text(json.dumps(evaluation))
    assert "No title has 41 counted votes" in fails(*options, "--min-votes", 41)
    assert "not both" in fails(*options, "--sample")
    assert "not written by this version's vnrank evaluate" in fails(*options, "--evaluation", tmp_path / "other.json")
    assert "do not mix" in fails(*options, "--evaluation", tmp_path / "sample.json")
    assert "other settings (min_votes)" in fails(*options, "--evaluation", tmp_path / "sample.json", "--min-votes", 9)
    assert "not the data/vectors.txt" in fails(*options, "--previous-vectors", tmp_path / "other.json")
    assert "There is no dump at" in fails(*options, "--dump", tmp_path / "nothing")
    small_dump.file("users").unlink()
    assert "table users is missing" in fails(*options)
    assert digests(site) == before
    assert not list(tmp_path.glob(".*"))


def test_a_full_disk_leaves_the_previous_site(built, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    options, site = built
    before = digests(site)
    monkeypatch.setattr("vnrank.site.write.write_file", full)
    assert "The disk is full" in fails(*options)
    assert digests(site) == before


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_build_leaves_the_previous_site(built, tmp_path, stop):
    options, site = built
    before = digests(site)
    command = [*WITH_WORKERS, "build", "--dump", options[2], "--min-common-votes", "7", "--out", site]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as build:
        while build.poll() is None and not (tmp_path / ".site.vnrank/new/data").exists():
            time.sleep(0.005)
        build.send_signal(getattr(signal, stop))
        assert "Traceback" not in build.stderr.read()
    assert build.returncode != 0
    assert digests(site) == before
    succeeds(*options)
    assert not list(tmp_path.glob(".*"))


def test_a_base_url_with_any_letters_passes_the_check(built):
    options, site = built
    succeeds(*options, "--base-url", "https://example.org/a%20b/排行")
    assert "<loc>https://example.org/a%20b/%E6%8E%92%E8%A1%8C/v1/</loc>" in (site / "sitemap.xml").read_text()
    succeeds("check", site)


def test_a_site_is_replaced_whole(built, small_dump):
    options, site = built
    small_dump.write("ulist_vns", [row for row in small_dump.read("ulist_vns") if row["vid"] != "v6"])
    (site / ".DS_Store").touch()
    succeeds(*options)
    assert (site / "v5").is_dir() and not (site / "v6").exists()


def test_out_never_loses_what_vnrank_did_not_write(built, tmp_path):
    options, site = built
    assert "which vnrank did not write" in fails(*options, "--out", tmp_path / "dump")
    assert "cannot be or hold" in fails(*options, "--history", site / "history")
    (site / "v1/notes.txt").write_text("mine")
    assert "it holds v1/notes.txt" in fails(*options)
    assert (site / "v1/notes.txt").read_text() == "mine"


def test_two_builds_do_not_share_a_folder(built):
    options, site = built
    with staged(site):
        assert "Another build is writing" in fails(*options)


def test_word2vec_continues_from_a_site(tmp_path):
    pytest.importorskip("gensim")
    (config := tmp_path / "settings.toml").write_text('[vectors]\nmethod = "cbow"\n[site]\nlanguages = []')
    options, vectors = (
        ["build", "--sample", "--config", config, "--out", tmp_path / "site"],
        tmp_path / "site/data/vectors.txt",
    )
    succeeds(*options, "--min-votes", 100)
    before = len(vectors.read_text().splitlines())
    succeeds(*options, "--previous-vectors", vectors)
    assert len(vectors.read_text().splitlines()) > before


def test_the_same_bytes_whatever_the_threads_and_processes(tmp_path):
    Path("vnrank.toml").write_text('[site]\nlanguages = ["ja"]')
    for threads in ("1", "3"):
        variables = dict.fromkeys(["NUMBA_NUM_THREADS", "POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"], threads)
        command = [*WITH_WORKERS, "build", "--sample", "--min-votes", "60", "--out", tmp_path / threads]
        subprocess.run(command, env=os.environ | variables, check=True, capture_output=True)
    assert digests(tmp_path / "1") == digests(tmp_path / "3")
    pages = list((tmp_path / "3").rglob("*.html"))
    assert len(list((tmp_path / "3").glob("**/v[0-9]*/index.html"))) == 2 * len(rows(tmp_path / "3/data/rankings.csv"))
    assert all("class=notice" in page.read_text("utf-8") for page in pages), "every page says that it is a sample"


@pytest.mark.parametrize("renames", [1, 4, 9])
def test_an_exchange_that_was_cut_short_is_finished_by_the_next_build(built, tmp_path, renames):
    options, site = built
    before, work = digests(site), tmp_path / ".site.vnrank"
    shutil.copytree(site, work / "ready")
    (work / "old").mkdir()
    names = sorted(path.name for path in site.iterdir() if path.name != "data")
    moves = [move for name in names for move in ((site, work / "old", name), (work / "ready", site, name))]
    for source, target, name in moves[:renames]:
        (source / name).rename(target / name)
    fails(*options, "--min-votes", 41)
    assert digests(site) == before and not work.exists()


def test_out_may_be_a_mount_point_and_keeps_its_mode(built, monkeypatch):
    options, site = built
    site.chmod(0o750)
    before, rename = site.stat(), Path.rename

    def within_one_device(source, target):
        if (site in source.parents) != (site in target.parents) or site in (source, target):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_one_device)
    succeeds(*options, "--min-common-votes", 7)
    assert json.loads((site / "data/build.json").read_text())["settings"]["min_common_votes"] == 7
    assert (site.stat().st_ino, site.stat().st_mode) == (before.st_ino, before.st_mode)
    assert not list(site.glob(".*"))


def test_the_settings_beside_it_are_read_and_named(small_dump):
    Path("vnrank.toml").write_text("min_votes = 41")
    result = CliRunner().invoke(main, ["build", "--dump", str(small_dump.path)])
    assert "Using the settings in vnrank.toml" in result.stderr and "No title has 41" in result.stderr


def test_skipped_rows_are_named_in_the_summary(small_dump, tmp_path):
    small_dump.write("tags_vn", [{"tag": "g1", "vid": "v1", "uid": "u1", "vote": 4}])
    printed = succeeds("build", "--dump", small_dump.path, "--summary", tmp_path / "summary.md")
    for text in (printed, (tmp_path / "summary.md").read_text().replace("\\", "")):
        assert "Faults passed over in the dump: 1." in text and "tags_vn, row 1: vote is '4'" in text
