"""The command line. Each command imports what it needs itself, so that --help answers at once."""

import errno
import signal
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from vnrank.build import Inputs

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)

Command = Callable[..., None]


def _options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _with_variable(flag: str, **details: Any) -> Callable[[Command], Command]:
    """An option that a workflow can also set through the environment, where an empty value means unset."""
    return click.option(flag, envvar="VNRANK" + flag[1:].upper().replace("-", "_"), show_envvar=True, **details)


config_option = click.option("--config", type=FILE, help="A TOML file of settings.")
input_options = _options(
    _with_variable("--dump", metavar="PATH|URL", help="An archive, an unpacked folder or a URL. [default: VNDB's]"),
    _with_variable("--sample", is_flag=True, help="Use the built-in sample of invented titles."),
    config_option,
    _with_variable("--min-votes", type=COUNT, help="Votes that a title needs to be ranked. [default: 30]"),
    _with_variable("--min-common-votes", type=COUNT, help="Common voters that a pair needs. [default: 5]"),
)
site_options = _options(
    _with_variable("--base-url", metavar="URL", help="Where the site will be served."),
    click.option("--history", type=FOLDER, help="The folder of daily ranks."),
    _with_variable("--accept-vote-loss", is_flag=True, help="Accept a dump with far fewer votes than the last."),
    click.option("--evaluation", type=FILE, help="The JSON of `vnrank evaluate`, for the Methods page."),
    click.option("--previous-vectors", type=FILE, help="An earlier data/vectors.txt for word2vec to continue from."),
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Expected failures end in one message. A kill unwinds like Ctrl-C, so that nothing half-made stays."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return super().invoke(ctx)
        except VnrankError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("Out of memory. Free some, or raise --min-votes.") from error
        except OSError as error:
            place = f" ({error.filename})" if error.filename else ""
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise click.ClickException(
                    f"The disk is full{place}. Free some space beside the site and in the temporary folder."
                ) from error
            raise click.ClickException(f"{error.strerror or error}{place}.") from error


@click.group(cls=_Commands, context_settings={"max_content_width": 120, "help_option_names": ["-h", "--help"]})
@click.version_option(package_name="vnrank")
def main() -> None:
    """Rank visual novels by how the same people rated them, and publish the result as a static site."""


@main.command()
@input_options
@site_options
@click.option("--out", type=FOLDER, default="site", show_default=True, help="The folder of the site.")
@_with_variable("--no-record", is_flag=True, help="Show the history, but add nothing to it.")
@click.option("--summary", type=NEW_FILE, help="Append a summary in Markdown to this file.")
def build(out: Path, no_record: bool, summary: Path | None, **options: Any) -> None:
    """Build the site from a dump."""
    from vnrank.build import build
    from vnrank.support.progress import Stages

    click.echo(build(_inputs(**options), out, not no_record, summary, Stages()))


@main.command()
@input_options
@site_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
def preview(port: int, **options: Any) -> None:
    """Serve the site on 127.0.0.1, and reload it when a template or static file changes."""
    from vnrank.build import prepare
    from vnrank.site.preview import PreviewServer
    from vnrank.support.progress import Stages

    inputs = _inputs(**options)
    with PreviewServer(port) as server:
        server.show(prepare(inputs, Stages()), click.echo)


@main.command()
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
@config_option
def check(site: Path, config: Path | None) -> None:
    """Say whether SITE is fit to deploy; exit 1 if not."""
    from vnrank.check.site import check_site
    from vnrank.settings import load_settings

    click.echo(check_site(site, load_settings(config).check))


@main.command()
@input_options
@click.option("--json", "json_file", type=NEW_FILE, help="Write the result here, for `vnrank build --evaluation`.")
def evaluate(json_file: Path | None, **options: Any) -> None:
    """Score every ranking and recommender on held-out voters."""
    from vnrank.build import read_dump
    from vnrank.evaluate.report import print_evaluation
    from vnrank.evaluate.run import evaluate_all
    from vnrank.support.progress import Stages

    inputs, stages = _inputs(**options), Stages()
    evaluation = evaluate_all(read_dump(inputs, stages), inputs.settings, stages)
    print_evaluation(evaluation)
    if json_file:
        json_file.parent.mkdir(parents=True, exist_ok=True)
        json_file.write_text(evaluation.model_dump_json(indent=1) + "\n", "utf-8")


@main.group()
def history() -> None:
    """Keep the rank history on the branch `history` of the git remote `origin`."""


@history.command()
@click.argument("folder", type=FOLDER)
def pull(folder: Path) -> None:
    """Copy the branch's files into FOLDER."""
    from vnrank.history.branch import pull

    click.echo(f"Days of history: {pull(folder)}.")


@history.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def push(folder: Path) -> None:
    """Add FOLDER's new days to the branch. Nothing on it is changed or removed."""
    from vnrank.history.branch import push

    click.echo(f"Days added to the history: {', '.join(push(folder)) or 'none'}.")


def _inputs(
    config: Path | None, min_votes: int | None, min_common_votes: int | None, base_url: str | None = None, **rest: Any
) -> "Inputs":
    if rest["sample"] and rest["dump"]:
        raise click.UsageError("Give either --sample or --dump, not both.")

    from threadpoolctl import threadpool_limits

    from vnrank.build import Inputs
    from vnrank.settings import load_settings

    # BLAS sums in another order for each thread count. The methods split their work among threads themselves.
    threadpool_limits(1, "blas")
    flags = {"min_votes": min_votes, "ranking.min_common_votes": min_common_votes, "site.base_url": base_url}
    return Inputs(load_settings(config, flags), **rest)
