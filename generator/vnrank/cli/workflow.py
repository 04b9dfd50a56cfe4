"""The steps that only make sense inside .github/workflows/publish.yml. They read the runner's variables."""

from pathlib import Path
from typing import TextIO

import click

from vnrank.cli.options import FOLDER, chosen_settings
from vnrank.support.errors import VnrankError

TIMEOUT_SECONDS = 60


@click.group(hidden=True)
def workflow() -> None:
    """Steps of the publishing workflow. They change with it."""


@workflow.command()
@click.argument("url")
@click.option("--event", envvar="GITHUB_EVENT_NAME", required=True)
@click.option("--output", envvar="GITHUB_OUTPUT", type=click.File("a"), default="-")
def plan(url: str, event: str, output: TextIO) -> None:
    """Say whether the site at URL is due a build, and what the build must install."""
    packages = "." if chosen_settings(None).vectors.method == "svd" else ".[word2vec]"
    reason = _reason_to_build(url) if event == "schedule" else "The run was started by hand."
    click.echo(reason or "Today's dump is live and recorded: there is nothing to do.")
    output.write(f"due={'true' if reason else 'false'}\npackages={packages}\n")


def _reason_to_build(url: str) -> str | None:
    from vnrank.check.live import live_build
    from vnrank.history import branch

    today = str(branch.today())
    if f"{today}.json" not in branch.files_on_branch():
        return f"The history has no day {today} yet."
    try:
        live = live_build(url)
    except VnrankError as error:
        return str(error)
    if live.sample or live.dump_date != today:
        return f"The live site shows {'the sample' if live.sample else f'the dump of {live.dump_date}'}."
    return None


@workflow.command()
@click.argument("history", type=FOLDER)
@click.argument("target", type=FOLDER)
def new_days(history: Path, target: Path) -> None:
    """Copy the days that HISTORY has and the branch lacks into TARGET, unless they are in the future."""
    from vnrank.history.branch import copy_new_days

    click.echo(f"Days to record: {', '.join(copy_new_days(history, target)) or 'none'}.")


@workflow.command()
@click.argument("artifact", type=int)
@click.option("--api", envvar="GITHUB_API_URL", required=True)
@click.option("--repository", envvar="GITHUB_REPOSITORY", required=True)
@click.option("--token", envvar="GITHUB_TOKEN", required=True)
@click.option("--identity-url", envvar="ACTIONS_ID_TOKEN_REQUEST_URL", required=True)
@click.option("--identity-token", envvar="ACTIONS_ID_TOKEN_REQUEST_TOKEN", required=True)
def redeploy(artifact: int, api: str, repository: str, token: str, identity_url: str, identity_token: str) -> None:
    """Ask Pages to deploy ARTIFACT under the last commit of the history branch. check-live tells whether it did."""
    import requests

    from vnrank.history.branch import remote_tip

    def ask(method: str, url: str, bearer: str, body: object = None) -> requests.Response:
        headers = {"Authorization": f"Bearer {bearer}"}
        reply = requests.request(method, url, headers=headers, json=body, timeout=TIMEOUT_SECONDS)
        if not reply.ok:
            raise VnrankError(f"GitHub refused the second deploy: {reply.status_code} {reply.text[:300]}")
        return reply

    commit = remote_tip()
    try:
        identity = ask("GET", identity_url, identity_token).json()["value"]
        deployment = {"artifact_id": artifact, "pages_build_version": commit, "oidc_token": identity}
        ask("POST", f"{api}/repos/{repository}/pages/deployments", token, deployment)
    except requests.RequestException as error:
        raise VnrankError(f"GitHub could not be asked for a second deploy: {error}.") from error
    click.echo(f"Pages is deploying the site again, under the commit {commit}.")
