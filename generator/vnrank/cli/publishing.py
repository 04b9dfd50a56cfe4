"""The commands that the daily workflow runs around a build."""

from pathlib import Path

import click

from vnrank.cli.options import FILE, FOLDER, with_variable
from vnrank.cli.workflow import workflow

EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("url")
@click.argument("record", type=FILE)
@with_variable("--wait", type=click.FloatRange(0), default=720, show_default=True, help="Seconds to keep asking.")
def check_live(url: str, record: Path, wait: float) -> None:
    """Say whether the site at URL is the build whose data/build.json is RECORD; exit 1 if not."""
    from vnrank.check.live import check_live

    click.echo(check_live(url, record, wait))


@click.group()
def history() -> None:
    """Keep the rank history on the branch `history` of the git remote `origin`."""


@history.command()
@click.argument("folder", type=FOLDER)
def pull(folder: Path) -> None:
    """Copy the branch's files into FOLDER."""
    from vnrank.history.branch import pull

    click.echo(f"Days of history: {pull(folder)}.")


@history.command()
@click.argument("folder", type=EXISTING_FOLDER)
@click.option("--always-commit", is_flag=True, help="Make an empty commit if there is no new day.")
def push(folder: Path, always_commit: bool) -> None:
    """Add FOLDER's new days to the branch. Nothing on it is changed or removed."""
    from vnrank.history.branch import push

    click.echo(f"Days added to the history: {', '.join(push(folder, always_commit)) or 'none'}.")


COMMANDS = [check_live, history, workflow]
