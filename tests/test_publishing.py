"""The publishing workflow, rehearsed on loopback, and the commands that it runs around a build."""

import json
import re
import shutil
import threading
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
import yaml

from tests.commands import fails, succeeds
from tests.rehearsal import GITHUB, TOKEN, WORKFLOW, forked, git
from tests.servers import dump_server, static_host

EVERY_DAY = ["plan", "build", "record", "deploy", "confirm"]
STORED_DAY = GITHUB.parent / "tests/fixtures/history/2026-10-01.json"

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.fixture
def server(small_dump):
    with dump_server(small_dump.archive()) as server:
        yield server


@pytest.fixture
def new_day(server, small_dump, monkeypatch):
    """Moves the clock on, and has VNDB publish that day's dump."""

    def move(day):
        monkeypatch.setattr("vnrank.history.branch.today", lambda: date.fromisoformat(day))
        small_dump.set_date(day)
        server.body = small_dump.archive()

    return move


@pytest.fixture
def fork(server, new_day, tmp_path):
    """After its first run, which finds no history branch."""
    new_day("2026-10-06")
    settings = f'[dump]\nurl = "{server.url}"\n[evaluation]\nmax_splits = 1\n[site]\nlanguages = []'
    with forked(tmp_path, settings) as fork:
        fork.first_run = fork.publish()
        assert (fork.first_run.error, fork.first_run.jobs) == (None, EVERY_DAY)
        yield fork


def live_record(fork):
    return json.loads((fork.live / "data/build.json").read_text())


def live_date(fork):
    return live_record(fork)["dump_timestamp"][:10]


@needs_git
def test_a_second_day_and_what_may_go_wrong_on_it(fork, server, small_dump, new_day):
    first_day, state = fork.history(), fork.state()
    assert (list(first_day), server.statuses) == (["2026-10-06.json", "README.md"], [200])
    assert f"<loc>{fork.live_url}/v1/</loc>" in (fork.live / "sitemap.xml").read_text()
    summary = (fork.first_run.folder / "summary.md").read_text()
    assert re.search(r"2026-10-06.*240 votes.*\| 1 \| A title \| v6 .*\| Ranking \|", summary, re.DOTALL)

    later = fork.publish()
    assert (later.error, later.jobs, server.statuses) == (None, ["plan"], [200]), "the later run asks VNDB nothing"
    assert "nothing to do" in later.log

    # Now v1 is loved. But first VNDB is down, then its file is cut, then the check fails.
    small_dump.change("ulist_vns", {"vote": 100}, vid="v1")
    new_day("2026-10-07")
    server.faults = [404]
    assert "Could not download" in fork.publish().error
    server.body = small_dump.archive()[:-9]
    assert "cut short" in fork.publish().error
    server.body = small_dump.archive()
    spoilt = fork.publish(lambda command, at: "check " in command and (at / "site/v2/index.html").unlink())
    assert "not fit" in spoilt.error
    assert fork.state() == state, "yesterday's site and history stand"

    run = fork.publish()
    assert (run.error, run.jobs) == (None, EVERY_DAY)
    assert "▲5" in (fork.live / "index.html").read_text("utf-8")
    assert first_day.items() < fork.history().items()

    assert {file.name for file in (run.folder / "artifacts/new-days").iterdir()} == {"2026-10-07.json", "README.md"}
    for job in ("plan", "record"):
        held = git("-C", run.folder / job, "cat-file", "--batch-check", "--batch-all-objects")
        assert first_day["2026-10-06.json"] not in held, f"{job} downloads no earlier day"
    assert run.installed == {"plan": ".", "build": ".", "record": "click msgspec", "confirm": "."}
    assert TOKEN not in run.log


@needs_git
def test_a_deploy_that_fails_is_retried_under_a_fresh_commit(fork, new_day):
    main, pages = fork.commit("main"), fork.pages

    new_day("2026-10-07")
    pages.faults = ["ignored"]
    run = fork.publish()
    assert "The live site is stale" in run.log
    assert (run.error, run.jobs[-1], live_date(fork)) == (None, "retry", "2026-10-07")
    assert pages.commits[-2:] == [main, fork.commit("history")]

    # Both deploys time out, so Pages never takes either commit again. The day is recorded, but not live.
    new_day("2026-10-08")
    pages.faults = ["timeout", "timeout"]
    assert "stale: it is build" in fork.publish().error
    days = fork.history()
    assert (live_date(fork), "2026-10-08.json" in days) == ("2026-10-07", True)

    later = fork.publish()
    assert "The live site shows the dump of 2026-10-07" in later.log and "deploy-pages: cancelled" in later.log
    assert (later.error, live_date(fork), fork.history()) == (None, "2026-10-08", days)


@needs_git
def test_the_retry_is_an_ordinary_deploy_if_pages_refuses_the_fresh_commit(fork, new_day):
    new_day("2026-10-07")
    fork.pages.faults = ["refused", "refused"]
    run = fork.publish()
    assert "GitHub refused the second deploy: 404" in run.log
    assert (run.error, live_date(fork), fork.pages.commits[-1]) == (None, "2026-10-07", fork.commit("main"))


@needs_git
def test_trials_and_overrides_record_nothing(fork, small_dump, new_day):
    small_dump.write("ulist_vns", small_dump.read("ulist_vns")[:192])
    new_day("2026-10-07")
    state, days = fork.state(), fork.history()
    assert "accept_vote_loss" in fork.publish().error
    for trial in ({"accept_dump": True, "build_only": True}, {"accept_vote_loss": True, "branch": "experiment"}):
        run = fork.publish(**trial)
        assert (run.error, run.jobs) == (None, ["plan", "build"])
    assert fork.state() == state
    assert fork.publish(accept_vote_loss=True, min_votes="10", sample=False).error is None
    assert live_record(fork)["settings"]["min_votes"] == 10
    assert "The history has no day 2026-10-07" in fork.publish().log, "live is not enough"
    assert fork.history() == days


@needs_git
def test_an_accepted_dump_from_the_future_is_shown_but_not_recorded(fork, server, small_dump):
    small_dump.set_date("2062-10-07")
    server.body, days = small_dump.archive(), fork.history()
    assert fork.publish(accept_dump=True).error is None
    assert (live_date(fork), fork.history()) == ("2062-10-07", days)


@pytest.fixture
def remote(tmp_path):
    """The working folder becomes a repository with an empty origin, and has the folder `history`."""
    git("init", "--bare", tmp_path / "remote.git")
    git("init")
    git("remote", "add", "origin", tmp_path / "remote.git")
    Path("history").mkdir()


def write_day(day):
    Path("history", f"{day}.json").write_text(json.dumps(json.loads(STORED_DAY.read_text()) | {"date": str(day)}))


@needs_git
@pytest.mark.parametrize(
    ("live", "due"),
    [
        ('{"id": "a", "dump_timestamp": "2026-10-01T08:00:00+00:00", "sample": false}', "false"),
        ('{"id": "a", "dump_timestamp": "2026-10-01T08:00:00+00:00", "sample": true}', "true"),
        ("<html>", "true"),
        (None, "true"),
    ],
)
def test_a_recorded_day_is_built_again_unless_it_is_live(remote, monkeypatch, live, due):
    monkeypatch.setattr("vnrank.history.branch.today", lambda: date(2026, 10, 1))
    write_day("2026-10-01")
    succeeds("history", "push", "history")
    Path("data").mkdir()
    if live:
        Path("data/build.json").write_text(live)
    with static_host(Path.cwd(), "/") as url:
        assert f"due={due}\n" in succeeds("workflow", "plan", url, "--event", "schedule", "--output", "-")


@pytest.mark.parametrize(("method", "packages"), [("svd", "."), ("skipgram", ".[word2vec]"), ("cbow", ".[word2vec]")])
def test_gensim_is_installed_only_for_the_methods_that_use_it(method, packages):
    Path("vnrank.toml").write_text(f'[vectors]\nmethod = "{method}"')
    said = succeeds("workflow", "plan", "", "--event", "workflow_dispatch", "--output", "-")
    assert f"due=true\npackages={packages}\n" in said


@needs_git
@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("2026-10-01.json", 100),
        ("2026-10-02.json", None),
        ("notes.json", None),
        ("2026-10-01.JSON", None),
        ("2026-10-09.json", 0),
    ],
)
def test_a_damaged_empty_or_misnamed_file_is_not_pushed(remote, name, size):
    empty_day = b'{"format": 2, "date": "2026-10-09", "votes": 0, "settings": {}, "ids": [], "ranks": {}}'
    Path("history", name).write_bytes(STORED_DAY.read_bytes()[:size] or empty_day)
    assert name in fails("history", "push", "history")
    assert not git("ls-remote", "origin")


@needs_git
@pytest.mark.parametrize("days_ahead", [2, 13_000])
def test_a_day_in_the_future_is_not_pushed(remote, days_ahead):
    today = datetime.now(UTC).date()
    write_day(today)
    write_day(future := today + timedelta(days_ahead))
    assert f"{future}.json is dated in the future" in fails("history", "push", "history")
    assert not git("ls-remote", "origin")

    Path(f"history/{future}.json").unlink()
    assert f": {today}." in succeeds("history", "push", "history")
    tip = git("ls-remote", "origin")
    assert ": none." in succeeds("history", "push", "history")
    assert git("ls-remote", "origin") == tip


@needs_git
def test_a_first_run_that_records_nothing_leaves_a_branch_that_can_be_pulled(remote):
    succeeds("history", "pull", "history")
    succeeds("history", "push", "history", "--always-commit")
    assert git("ls-remote", "origin")
    assert "Days of history: 0." in succeeds("history", "pull", "elsewhere")


def test_the_live_check_waits_for_a_cache(tmp_path):
    (live := tmp_path / "data/build.json").parent.mkdir()
    live.write_text('{"id": "old", "dump_timestamp": "2026-10-05"}')
    (record := tmp_path / "build.json").write_text('{"id": "new", "dump_timestamp": "2026-10-06"}')
    with static_host(tmp_path, "/") as url:
        assert "stale: it is build old, of the dump of 2026-10-05" in fails("check-live", url, record, "--wait", 0)
        threading.Timer(0.1, shutil.copy, [record, live]).start()
        assert "serves this build" in succeeds("check-live", url, record, "--wait", 20)


def test_the_live_check_gives_up_on_a_dripping_server(tmp_path, monkeypatch):
    monkeypatch.setattr("vnrank.check.live.TIMEOUT_SECONDS", 0.5)
    (record := tmp_path / "build.json").write_text('{"id": "new", "dump_timestamp": "2026-10-06"}')
    with dump_server(record.read_bytes().ljust(300)) as server:
        server.faults = ["drip"]
        assert "did not answer" in fails("check-live", server.url, record, "--wait", 0)


@pytest.mark.parametrize("file", ["workflows/publish.yml", "workflows/test.yml", "actions/install/action.yml"])
def test_actions_are_pinned_and_nothing_is_pasted_into_a_shell(file):
    text = (GITHUB / file).read_text()
    assert all(re.fullmatch(r"\./\S+|\S+@[0-9a-f]{40}", action) for action in re.findall(r"uses: (\S+)", text))
    commands = re.findall(r"run: (.*)", text)
    assert commands and not any("${{" in command or command in ("|", ">") for command in commands)
    assert "secrets." not in text
    assert set(re.findall(r"runs-on: (.*)", text)) <= {"ubuntu-latest"}, "a numbered runner is retired in time"


def test_the_schedule_has_a_second_run_on_the_dumps_own_day():
    # YAML reads the key `on` as true.
    first, second = (int(entry["cron"].split()[1]) for entry in WORKFLOW[True]["schedule"])
    assert 8 < first < second - 4 < 16, "after VNDB's dump, hours apart, and with hours to spare before midnight"


def test_one_job_may_push_and_only_steps_that_reach_github_hold_the_token():
    jobs = WORKFLOW["jobs"]
    assert [name for name, job in jobs.items() if job["permissions"].get("contents") == "write"] == ["record"]
    holders = [step["run"] for job in jobs.values() for step in job["steps"] if "github.token" in str(step)]
    assert all(re.search("vnrank (history|workflow) ", command) for command in holders)
    assert len(holders) == str(WORKFLOW).count("github.token")


def test_all_that_is_installed_is_pinned_and_no_cache_passes_between_jobs():
    setup, install = yaml.safe_load((GITHUB / "actions/install/action.yml").read_text())["runs"]["steps"]
    assert (setup["with"]["version"], setup["with"]["enable-cache"]) == ("latest-known", False)
    assert "--constraints constraints.txt --build-constraints constraints.txt" in install["run"]
    assert "\nhatchling==" in (GITHUB.parent / "constraints.txt").read_text()
