"""Rehearses the publishing workflow: its own `run` lines, against a loopback server and a local git remote."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from itertools import count
from pathlib import Path

import pytest
import yaml

from tests.commands import digests
from tests.servers import dump_server

GITHUB = Path(__file__).parent.parent / ".github"
WORKFLOW = yaml.safe_load((GITHUB / "workflows/publish.yml").read_text())
BASE_URL = "https://example.org/fork"


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout


def evaluate(text, inputs):
    """The few forms of GitHub's expressions that the workflow uses."""
    context = {
        "steps.pages.outputs.base_url": BASE_URL,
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

    def __init__(self, folder, dump_url):
        self.folder, self.remote, self.live = folder, folder / "remote.git", folder / "live"
        self._numbers = count()
        git("init", "-b", "main", folder / "code")
        (folder / "code/vnrank.toml").write_text(f'[dump]\nurl = "{dump_url}"\n[evaluation]\nmax_splits = 1\n')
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
                    key: str(evaluate(text, inputs)).lower()
                    for key, text in (job.get("env", {}) | step.get("env", {})).items()
                }
                variables |= {"GITHUB_STEP_SUMMARY": str(self.summary), "VNRANK_CACHE": str(run / "cache")}
                variables["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
                before_step(step["run"], checkout)
                result = subprocess.run(
                    ["bash", "-ec", step["run"]],
                    cwd=checkout,
                    env=os.environ | variables,
                    capture_output=True,
                    text=True,
                )
                if result.returncode:
                    return result.stderr
            done.add(name)
        return None

    def _imitate(self, action, given, checkout, run):
        match action.removeprefix("actions/"):
            case "checkout":
                git("clone", "--depth=1", self.remote.as_uri(), checkout)
            case "upload-pages-artifact" | "upload-artifact":
                shutil.copytree(checkout / given["path"], run / "artifacts" / given.get("name", "pages"))
            case "download-artifact":
                shutil.copytree(run / "artifacts" / given["name"], checkout / given["path"])
            case "deploy-pages":
                shutil.rmtree(self.live, ignore_errors=True)
                shutil.copytree(run / "artifacts/pages", self.live)
            case other:
                assert other in ("configure-pages", "./.github/actions/install")

    def history(self):
        """File name -> the id of its content."""
        return {line.split()[3]: line.split()[2] for line in git("-C", self.remote, "ls-tree", "history").splitlines()}

    def state(self):
        return git("-C", self.remote, "show-ref"), digests(self.live)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("git"), reason="needs git and bash, as on the runner")
def test_three_days_of_publishing(small_dump, tmp_path):
    with dump_server(small_dump.archive()) as server:
        fork = Fork(tmp_path, server.url)

        # The first run finds no history branch. The build reuses the evaluation's download.
        assert fork.publish() is None
        first_day = fork.history()
        assert list(first_day) == ["2026-10-06.json", "README.md"]
        assert server.statuses == [200, 304]
        assert f"<loc>{BASE_URL}/v1/</loc>" in (fork.live / "sitemap.xml").read_text()
        assert re.search(
            r"2026-10-06.*240 votes.*\| 1 \| A title \| v6 .*\| Ranking \|", fork.summary.read_text(), re.DOTALL
        )

        state = fork.state()
        assert fork.publish() is None
        assert fork.state() == state, "a rerun changes nothing"

        # On the second day v1 is loved. But first the server is down, then its file is cut, then the check fails.
        small_dump.set_date("2026-10-07")
        small_dump.change("ulist_vns", {"vote": 100}, vid="v1")
        server.faults = [503] * 4
        assert "503" in fork.publish()
        server.body = small_dump.archive()[:-9]
        assert "cut short" in fork.publish()
        server.body = small_dump.archive()
        assert "not fit" in fork.publish(
            lambda command, at: "check" in command and (at / "site/v2/index.html").unlink()
        )
        assert fork.state() == state, "yesterday's site and history stand"

        server.faults = [503]
        assert fork.publish() is None
        assert "▲5" in (fork.live / "index.html").read_text("utf-8")
        second_day = fork.history()

        # The third day's dump has lost votes. Neither a trial nor a run with overrides records it.
        small_dump.set_date("2026-10-08")
        small_dump.write("ulist_vns", small_dump.read("ulist_vns")[:192])
        server.body = small_dump.archive()
        state = fork.state()
        assert "accept_vote_loss" in fork.publish()
        assert fork.publish(accept_vote_loss=True, build_only=True) is None
        assert fork.publish(accept_vote_loss=True, branch="experiment") is None
        assert fork.state() == state
        assert fork.publish(accept_vote_loss=True, min_votes="10", sample=False) is None
        assert json.loads((fork.live / "data/build.json").read_text())["settings"]["min_votes"] == 10
        assert fork.history() == second_day

        assert fork.publish(accept_vote_loss=True) is None
        assert first_day.items() < second_day.items() < fork.history().items()
        assert git("-C", fork.remote, "rev-list", "--count", "history").strip() == "3"
        assert (fork.live / "feed.xml").read_text("utf-8").count("<entry>") == 2


@pytest.mark.parametrize("file", ["workflows/publish.yml", "workflows/test.yml", "actions/install/action.yml"])
def test_actions_are_pinned_and_nothing_is_pasted_into_a_shell(file):
    text = (GITHUB / file).read_text()
    assert all(re.fullmatch(r"\./\S+|\S+@[0-9a-f]{40}", action) for action in re.findall(r"uses: (\S+)", text))
    commands = re.findall(r"run: (.*)", text)
    assert commands and not any("${{" in command or command in ("|", ">") for command in commands)
    assert "secrets." not in text
