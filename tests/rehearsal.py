"""Runs .github/workflows/publish.yml against a private GitHub on loopback.

The workflow's own commands, conditions, variables and outputs are used as written. Others' actions are imitated.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from base64 import b64encode
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from itertools import count
from pathlib import Path
from string import Template

import yaml
from click.testing import CliRunner

from tests.commands import digests
from tests.servers import serving, static_host
from vnrank.cli import main

GITHUB = Path(__file__).parent.parent / ".github"
WORKFLOW = yaml.safe_load((GITHUB / "workflows/publish.yml").read_text())
TOKEN, IDENTITY_KEY, IDENTITY, ARTIFACT_ID = "the-token", "the-key-to-the-identity", "the-identity", 7
GIT_LOGIN = "Basic " + b64encode(f"x-access-token:{TOKEN}".encode()).decode()
# Neither the developer's own git settings nor a prompt may take part.
PLAIN_GIT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": ""}


def git(*arguments):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True, env=os.environ | PLAIN_GIT).stdout


def evaluate(text, context):
    """The few forms of GitHub's expressions that the workflow uses. An unknown name is empty, as it is there."""

    def value(found):
        expression = re.sub(r"!(?!=)", "not ", found[1]).replace("||", "or").replace("&&", "and")
        result = eval(re.sub(r"\w+(\.\w+)+", lambda name: repr(context.get(name[0], "")), expression))
        return json.dumps(result) if isinstance(result, bool) else str(result)

    return re.sub(r"\$\{\{ (.*?) \}\}", value, str(text))


class StepFailed(Exception):
    pass


@dataclass
class Run:
    """Each job has a folder of its name in `folder`."""

    folder: Path
    jobs: list = field(default_factory=list)
    installed: dict = field(default_factory=dict)
    log: str = ""
    error: str | None = None


class Pages:
    """At its reported worst: it takes only real commits, and never again one whose deploy timed out.

    Each of `faults` spoils one deploy: "timeout", "ignored" (reported as done), or "refused".
    """

    def __init__(self, remote, live):
        self.remote, self.live, self.artifact = remote, live, None
        self.faults, self.commits, self.cancelled = [], [], set()

    def deploy(self, commit):
        self.commits.append(commit)
        if commit in self.cancelled:
            return "cancelled"
        is_real = commit in git("-C", self.remote, "rev-list", "--all").split()
        fault = "refused" if not is_real else self.faults.pop(0) if self.faults else None
        if fault == "timeout":
            self.cancelled.add(commit)
        if not fault:
            shutil.rmtree(self.live, ignore_errors=True)
            shutil.copytree(self.artifact, self.live)
        return fault


class _GitHub(BaseHTTPRequestHandler):
    """The repository, the service that vouches for a job, and the API of Pages. Each wants its own credential."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        match self.command, self.path.split("/")[1:], self.headers.get("Authorization", "").removeprefix("Bearer "):
            case _, ["remote.git", *_], login if login == GIT_LOGIN:
                self._git(body)
            case "GET", ["identity"], key if key == IDENTITY_KEY:
                self._reply(200, json.dumps({"value": IDENTITY}).encode())
            case "POST", ["repos", "owner", "fork", "pages", "deployments"], token if token == TOKEN:
                asked = json.loads(body)
                is_sound = (asked["artifact_id"], asked["oidc_token"]) == (ARTIFACT_ID, IDENTITY)
                is_taken = is_sound and self.server.pages.deploy(asked["pages_build_version"]) != "refused"
                self._reply(200 if is_taken else 404, b"{}" if is_taken else b'{"message": "Not Found"}')
            case _:
                self._reply(401, b"", ["WWW-Authenticate: Basic"])

    do_POST = do_GET

    def _git(self, body):
        path, _, query = self.path.partition("?")
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.pages.remote.parent),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "REQUEST_METHOD": self.command,
            "REMOTE_USER": "runner",
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        done = subprocess.run(["git", "http-backend"], input=body, capture_output=True, env=os.environ | variables)
        head, _, content = done.stdout.partition(b"\r\n\r\n")
        self._reply(200, content, head.decode().splitlines())

    def _reply(self, status, body, headers=()):
        self.send_response(status)
        for header in [f"Content-Length: {len(body)}", *headers]:
            self.send_header(*header.split(": ", 1))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def forked(folder, settings):
    """A repository with Pages on, whose vnrank.toml is `settings`."""
    git("init", "-b", "main", folder / "code")
    (folder / "code/vnrank.toml").write_text(settings)
    git("-C", folder / "code", "add", ".")
    git("-C", folder / "code", "commit", "-m", "Start")
    git("clone", "--bare", folder / "code", folder / "remote.git")
    git("-C", folder / "remote.git", "config", "uploadpack.allowFilter", "true")
    with static_host(folder / "live", "/fork/") as live_url, serving(_GitHub) as github:
        github.pages = Pages(folder / "remote.git", folder / "live")
        yield Fork(github.url.removesuffix("/"), live_url.removesuffix("/"), github.pages)


class Fork:
    def __init__(self, github_url, live_url, pages):
        self.github_url, self.live_url, self.pages = github_url, live_url, pages
        self.remote, self.live, self._numbers = pages.remote, pages.live, count()

    def history(self):
        """File name -> the id of its content."""
        return {line.split()[3]: line.split()[2] for line in git("-C", self.remote, "ls-tree", "history").splitlines()}

    def state(self):
        return git("-C", self.remote, "show-ref"), digests(self.live)

    def commit(self, branch):
        return git("-C", self.remote, "rev-parse", branch).strip()

    def publish(self, before_step=lambda command, checkout: None, **inputs):
        """A scheduled run, or with `inputs` a manual one."""
        run = Run(self.remote.parent / f"run-{next(self._numbers)}")
        run.folder.mkdir()
        context = {
            "github.event_name": "workflow_dispatch" if inputs else "schedule",
            "github.ref_name": inputs.get("branch", "main"),
            # A scheduled run may know nothing of the repository.
            "github.event.repository.default_branch": "main" if inputs else "",
            "github.server_url": self.github_url,
            "github.token": TOKEN,
            **{f"inputs.{name}": value for name, value in inputs.items()},
        }
        for name, job in WORKFLOW["jobs"].items():
            needs = job.get("needs", [])
            if set([needs] if isinstance(needs, str) else needs) <= set(run.jobs) and _is_wanted(job, context):
                run.jobs.append(name)
                try:
                    outputs = self._job(job, dict(context), run, before_step)
                except StepFailed as error:
                    run.error = str(error)
                    break
                context |= {f"needs.{name}.outputs.{key}": value for key, value in outputs.items()}
        return run

    def _job(self, job, context, run, before_step):
        checkout = run.folder / run.jobs[-1]
        for step in job["steps"]:
            outputs, outcome = {}, "skipped"
            try:
                if _is_wanted(step, context):
                    before_step(step.get("run", ""), checkout)
                    if "uses" in step:
                        outputs = self._imitate(step["uses"], _filled(step.get("with", {}), context), checkout, run)
                    else:
                        own = _filled(WORKFLOW["env"] | job.get("env", {}) | step.get("env", {}), context)
                        outputs = _command(step["run"], self._variables(job, context, run) | own, checkout, run)
                    outcome = "success"
            except StepFailed as error:
                run.log, outcome = f"{run.log}{error}\n", "failure"
                if not step.get("continue-on-error"):
                    raise
            context[f"steps.{step.get('id')}.outcome"] = outcome
            context |= {f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()}
        return _filled(job.get("outputs", {}), context)

    def _variables(self, job, context, run):
        """What the runner sets. One that is None is unset, also when the tests themselves run on GitHub."""
        has_identity = job["permissions"].get("id-token") == "write"
        return PLAIN_GIT | {
            "ACTIONS_ID_TOKEN_REQUEST_URL": f"{self.github_url}/identity" if has_identity else None,
            "ACTIONS_ID_TOKEN_REQUEST_TOKEN": IDENTITY_KEY if has_identity else None,
            "GITHUB_API_URL": self.github_url,
            "GITHUB_EVENT_NAME": context["github.event_name"],
            "GITHUB_OUTPUT": str(run.folder / "output"),
            "GITHUB_REPOSITORY": "owner/fork",
            "GITHUB_STEP_SUMMARY": str(run.folder / "summary.md"),
            "GITHUB_TOKEN": None,
            "VNRANK_CACHE": str(run.folder / "cache"),
        }

    def _imitate(self, action, given, checkout, run):
        match action.split("@")[0].removeprefix("actions/"):
            case "checkout":
                assert given["persist-credentials"] == "false"
                partial = [f"--filter={given['filter']}"] if "filter" in given else []
                login = f"http.extraHeader=Authorization: {GIT_LOGIN}"
                git("-c", login, "clone", "--depth=1", *partial, f"{self.github_url}/remote.git", checkout)
            case "./.github/actions/install":
                run.installed[run.jobs[-1]] = given.get("packages", ".")
            case "configure-pages":
                return {"base_url": self.live_url}
            case "upload-pages-artifact":
                self.pages.artifact = checkout / given["path"]
                return {"artifact_id": ARTIFACT_ID}
            case "upload-artifact":
                source, target = checkout / given["path"], run.folder / "artifacts" / given["name"]
                target.mkdir(parents=True)
                assert [shutil.copy(file, target) for file in ([source] if source.is_file() else source.iterdir())]
            case "download-artifact":
                shutil.copytree(run.folder / "artifacts" / given["name"], checkout / given["path"])
            case other:
                assert other == "deploy-pages"
                if (fault := self.pages.deploy(self.commit("main"))) not in (None, "ignored"):
                    raise StepFailed(f"deploy-pages: {fault}")
        return {}


def _is_wanted(job_or_step, context):
    return evaluate(job_or_step.get("if", "${{ True }}"), context) == "true"


def _filled(texts, context):
    return {key: evaluate(json.dumps(text) if text is False else text, context) for key, text in texts.items()}


def _command(line, variables, checkout, run):
    """Runs in this process, which spares the imports, and waits for no cache. Returns the step's outputs."""
    words = shlex.split(line.removeprefix("python -m "))
    program, *arguments = (Template(word).substitute(variables) for word in words)
    assert program == "vnrank"
    (output := Path(variables["GITHUB_OUTPUT"])).write_text("")
    with chdir(checkout):
        result = CliRunner().invoke(main, arguments, env=variables | {"VNRANK_WAIT": "0"}, catch_exceptions=False)
    if result.exit_code:
        raise StepFailed(result.stderr)
    run.log += result.output
    return dict(line.split("=", 1) for line in output.read_text().splitlines())
