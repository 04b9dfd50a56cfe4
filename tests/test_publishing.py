"""Rehearses the publishing workflow: its own `run` lines, against a loopback server and a local git remote."""

import json
import re
import shlex
import shutil
import subprocess
import threading
from contextlib import chdir
from itertools import count
from pathlib import Path
from string import Template

import pytest
import yaml
from click.testing import CliRunner

from tests.commands import digests, fails, succeeds
from tests.servers import dump_server, static_host
from vnrank.cli import main

GITHUB = Path(__file__).parent.parent / ".github"
WORKFLOW = yaml.safe_load((GITHUB / "workflows/publish.yml").read_text())
BASE_URL = "https://example.org/fork"
ONE_LANGUAGE = "[site]\nlanguages = []"


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout


def evaluate(text, inputs, live_url=""):
    """The few forms of GitHub's expressions that the workflow uses."""
    context = {
        "steps.pages.outputs.base_url": BASE_URL,
        "needs.deploy.outputs.url": live_url,
        "github.event_name": "workflow_dispatch" if inputs else "schedule",
        "github.ref_name": inputs.get("branch", "main"),
        # A scheduled run may know nothing of the repository.
        "github.event.repository.default_branch": "main" if inputs else "",
        **{f"inputs.{name}": value for name, value in inputs.items()},
    }
    expression = re.sub(r"!(?!=)", "not ", re.fullmatch(r"\$\{\{ (.*) \}\}", text)[1])
    expression = expression.replace("||", "or").replace("&&", "and")
    return eval(re.sub(r"\w+(\.\w+)+", lambda name: repr(context.get(name[0], "")), expression))


class Fork:
    """A repository with Pages on. Each job gets a fresh, shallow checkout, and actions are imitated."""

    def __init__(self, folder, dump_url, live_url):
        self.live_url, self.deploys = live_url, True
        self.folder, self.remote, self.live = folder, folder / "remote.git", folder / "live"
        self._numbers = count()
        git("init", "-b", "main", folder / "code")
        (folder / "code/vnrank.toml").write_text(
            f'[dump]\nurl = "{dump_url}"\n[evaluation]\nmax_splits = 1\n{ONE_LANGUAGE}'
        )
        git("-C", folder / "code", "add", ".")
        git("-C", folder / "code", "commit", "-m", "Start")
        git("clone", "--bare", folder / "code", self.remote)

    def publish(self, before_step=lambda command, checkout: None, **inputs):
        """Runs the jobs in order. Returns the output of the step that failed, or None."""
        run = self.folder / f"run-{next(self._numbers)}"
        self.summary, done = run / "summary.md", {None}
        for name, job in WORKFLOW["jobs"].items():
            if job.get("needs") not in done or not evaluate(job.get("if", "${{ True }}"), inputs):
                continue
            checkout = run / name
            for step in job["steps"]:
                if "uses" in step:
                    self._imitate(step["uses"].split("@")[0], step.get("with", {}), checkout, run)
                    continue
                variables = {
                    key: str(evaluate(text, inputs, self.live_url)).lower()
                    for key, text in (job.get("env", {}) | step.get("env", {})).items()
                }
                variables |= {"GITHUB_STEP_SUMMARY": str(self.summary), "VNRANK_CACHE": str(run / "cache")}
                variables["VNRANK_WAIT"] = "0.3"
                before_step(step["run"], checkout)
                program, *arguments = (Template(word).substitute(variables) for word in shlex.split(step["run"]))
                assert program == "vnrank"
                with chdir(checkout):
                    result = CliRunner().invoke(main, arguments, env=variables, catch_exceptions=False)
                if result.exit_code:
                    return result.stderr
            done.add(name)
        return None

    def _imitate(self, action, given, checkout, run):
        match action.removeprefix("actions/"):
            case "checkout":
                git("clone", "--depth=1", self.remote.as_uri(), checkout)
            case "upload-pages-artifact" | "upload-artifact":
                source, target = checkout / given["path"], run / "artifacts" / given.get("name", "pages")
                target.mkdir(parents=True)
                shutil.copy(source, target) if source.is_file() else shutil.copytree(source, target, dirs_exist_ok=True)
            case "download-artifact":
                shutil.copytree(run / "artifacts" / given["name"], checkout / given["path"])
            case "deploy-pages" if self.deploys:
                shutil.rmtree(self.live, ignore_errors=True)
                shutil.copytree(run / "artifacts/pages", self.live)
            case other:
                assert other in ("configure-pages", "deploy-pages", "./.github/actions/install")

    def history(self):
        """File name -> the id of its content."""
        return {line.split()[3]: line.split()[2] for line in git("-C", self.remote, "ls-tree", "history").splitlines()}

    def state(self):
        return git("-C", self.remote, "show-ref"), digests(self.live)


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.fixture
def server(small_dump):
    with dump_server(small_dump.archive()) as server:
        yield server


@pytest.fixture
def fork(server, tmp_path):
    """After its first run, which finds no history branch."""
    with static_host(tmp_path / "live", "/fork/") as live_url:
        fork = Fork(tmp_path, server.url, live_url)
        assert fork.publish() is None
        yield fork


@needs_git
def test_a_second_day_and_what_may_go_wrong_on_it(fork, server, small_dump):
    first_day, state = fork.history(), fork.state()
    assert (list(first_day), server.statuses) == (["2026-10-06.json", "README.md"], [200])
    assert f"<loc>{BASE_URL}/v1/</loc>" in (fork.live / "sitemap.xml").read_text()
    assert re.search(
        r"2026-10-06.*240 votes.*\| 1 \| A title \| v6 .*\| Ranking \|", fork.summary.read_text(), re.DOTALL
    )

    # Now v1 is loved. But first the file is cut, then the check fails, then the host keeps the old site.
    small_dump.set_date("2026-10-07")
    small_dump.change("ulist_vns", {"vote": 100}, vid="v1")
    server.body = small_dump.archive()[:-9]
    assert "cut short" in fork.publish()
    server.body = small_dump.archive()
    assert "not fit" in fork.publish(lambda command, at: "check " in command and (at / "site/v2/index.html").unlink())
    assert fork.state() == state, "yesterday's site and history stand"
    fork.deploys = False
    assert "The live site is stale" in fork.publish()
    second_day, fork.deploys = fork.history(), True

    assert fork.publish() is None
    assert "▲5" in (fork.live / "index.html").read_text("utf-8")
    assert first_day.items() < second_day.items() == fork.history().items(), "a rerun adds nothing"
    assert git("-C", fork.remote, "rev-list", "--count", "history").strip() == "2"


@needs_git
def test_trials_and_overrides_record_nothing(fork, server, small_dump):
    small_dump.set_date("2026-10-07")
    small_dump.write("ulist_vns", small_dump.read("ulist_vns")[:192])
    server.body = small_dump.archive()
    state = fork.state()
    assert "accept_vote_loss" in fork.publish()
    assert fork.publish(accept_dump=True, build_only=True) is None
    assert fork.publish(accept_vote_loss=True, branch="experiment") is None
    assert fork.state() == state
    assert fork.publish(accept_vote_loss=True, min_votes="10", sample=False) is None
    assert json.loads((fork.live / "data/build.json").read_text())["settings"]["min_votes"] == 10
    assert fork.state()[0] == state[0]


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
def test_a_damaged_empty_or_misnamed_file_is_not_pushed(tmp_path, name, size):
    git("init", "--bare", tmp_path / "remote.git")
    git("init")
    git("remote", "add", "origin", tmp_path / "remote.git")
    Path("history").mkdir()
    empty_day = b'{"format": 2, "date": "2026-10-09", "votes": 0, "settings": {}, "ids": [], "ranks": {}}'
    day = (GITHUB.parent / "tests/fixtures/history/2026-10-01.json").read_bytes()
    Path("history", name).write_bytes(day[:size] or empty_day)
    assert name in fails("history", "push", "history")
    assert not git("ls-remote", "origin")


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
