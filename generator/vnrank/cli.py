"""The command line. Each command imports what it needs itself, so that --help answers at once."""

import errno
import signal
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from vnrank.build import BuildOptions
    from vnrank.library.study import Study
    from vnrank.settings.load import Settings

DEFAULT_SETTINGS = Path("vnrank.toml")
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


config_option = click.option("--config", type=FILE, help=f"A TOML file of settings. [default: {DEFAULT_SETTINGS}]")
limit_options = _options(
    config_option,
    _with_variable("--min-votes", type=COUNT, help="Votes that a title needs to be ranked. [default: 30]"),
    _with_variable("--min-common-votes", type=COUNT, help="Common voters that a pair needs. [default: 5]"),
)
dump_options = _options(
    _with_variable("--dump", metavar="PATH|URL", help="An archive, an unpacked folder or a URL. [default: VNDB's]"),
    _with_variable("--sample", is_flag=True, help="Use the built-in sample of invented titles."),
    limit_options,
)
site_options = _options(
    dump_options,
    _with_variable("--base-url", metavar="URL", help="Where the site will be served."),
    click.option("--history", type=FOLDER, help="The folder of daily ranks."),
    _with_variable("--accept-vote-loss", is_flag=True, help="Accept a dump with far fewer votes than the last."),
    _with_variable("--accept-dump", is_flag=True, help="Accept that, a table that has emptied, and a wrong date."),
    click.option("--evaluate", is_flag=True, help="Also evaluate the methods, for the Methods page."),
    click.option("--evaluation", type=FILE, help="Or show the JSON of an earlier `vnrank evaluate` there."),
    click.option("--previous-vectors", type=FILE, help="An earlier data/vectors.txt for word2vec to continue from."),
)
table_options = _options(
    click.option("--titles", type=FILE, help="A CSV file of the items' names and genres."),
    *(
        click.option(f"--{role}-column", metavar="NAME", help=f"The column of the {role}, if its name is unusual.")
        for role in ("user", "item", "rating", "date")
    ),
    click.option("--separator", metavar="CHARACTER", help="Between fields. [default: a comma, semicolon, tab or bar]"),
    click.option("--encoding", default="utf-8", show_default=True, help="Of the CSV files."),
    click.option("--date-format", metavar="FORMAT", help="Such as %d/%m/%Y. [default: year first, or Unix time]"),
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
@site_options
@click.option("--out", type=FOLDER, default="site", show_default=True, help="The folder of the site.")
@_with_variable("--no-record", is_flag=True, help="Show the history, but add nothing to it.")
@click.option("--summary", type=NEW_FILE, help="Append a summary in Markdown to this file.")
def build(out: Path, no_record: bool, summary: Path | None, **options: Any) -> None:
    """Build the site from a dump."""
    from vnrank.build import build
    from vnrank.support.progress import Stages

    click.echo(build(_build_options(**options), out, not no_record, summary, Stages()))


@main.command()
@site_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
def preview(port: int, **options: Any) -> None:
    """Serve the site on 127.0.0.1, and reload it when a template, a static file or a setting changes."""
    from vnrank.build import prepare
    from vnrank.site.preview import PreviewServer
    from vnrank.support.progress import Stages

    settings_file = options["config"] or DEFAULT_SETTINGS
    with PreviewServer(port) as server:
        server.show(lambda: prepare(_build_options(**options), Stages()).site, settings_file, click.echo)


@main.command()
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
@config_option
def check(site: Path, config: Path | None) -> None:
    """Say whether SITE is fit to deploy; exit 1 if not."""
    from vnrank.check.site import check_site

    click.echo(check_site(site, _settings(config).check))


@main.command()
@click.argument("url")
@click.argument("record", type=FILE)
@_with_variable("--wait", type=click.FloatRange(0), default=720, show_default=True, help="Seconds to keep asking.")
def check_live(url: str, record: Path, wait: float) -> None:
    """Say whether the site at URL is the build whose data/build.json is RECORD; exit 1 if not."""
    from vnrank.check.live import check_live

    click.echo(check_live(url, record, wait))


@main.command()
@dump_options
@click.option("--ratings", type=FILE, help="A CSV file of ratings, in place of a dump.")
@table_options
@click.option("--word2vec", is_flag=True, help="Compare all three kinds of title vector. It needs gensim.")
@click.option("--json", "json_file", type=NEW_FILE, help="Write the result here, for `vnrank build --evaluation`.")
def evaluate(
    dump: str | None, sample: bool, ratings: Path | None, word2vec: bool, json_file: Path | None, **options: Any
) -> None:
    """Score every ranking and recommender on held-out voters, and try to cheat them."""
    from vnrank.build import evaluate_dump, read_dump
    from vnrank.evaluate.report import print_evaluation
    from vnrank.support.progress import Stages

    if ratings and (dump or sample):
        raise click.UsageError("Give either --ratings or a dump, not both.")
    if ratings:
        evaluation = _study(ratings, **options).evaluation(Stages(), word2vec)
    elif options["titles"]:
        raise click.UsageError("--titles goes with --ratings.")
    else:
        limits = {name: options[name] for name in ("config", "min_votes", "min_common_votes")}
        chosen, stages = _build_options(**limits, dump=dump, sample=sample), Stages()
        evaluation = evaluate_dump(read_dump(chosen, stages), chosen.settings, stages, word2vec)
    print_evaluation(evaluation)
    if json_file:
        json_file.parent.mkdir(parents=True, exist_ok=True)
        json_file.write_text(evaluation.model_dump_json(indent=1) + "\n", "utf-8")


@main.command()
@click.argument("ratings", type=FILE)
@click.option("--out", type=FOLDER, required=True, help="The folder for rankings.csv, similar.csv and next.csv.")
@table_options
@limit_options
def rank(ratings: Path, out: Path, **options: Any) -> None:
    """Rank the items of any CSV file of RATINGS, and find what is similar and what comes next."""
    from vnrank.library.csv_results import write_results

    click.echo(write_results(_study(ratings, **options), out, keep=[ratings, options["titles"]]))


@main.command()
def settings() -> None:
    """Print every setting as TOML, with its default and its meaning."""
    from vnrank.settings.document import settings_document

    click.echo(settings_document(), nl=False)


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


def _settings(
    config: Path | None, min_votes: int | None = None, min_common_votes: int | None = None, base_url: str | None = None
) -> "Settings":
    from vnrank.settings.load import load_settings

    if not config and DEFAULT_SETTINGS.is_file():
        config = DEFAULT_SETTINGS
        click.echo(f"Using the settings in {config}.", err=True)
    flags = {"min_votes": min_votes, "ranking.min_common_votes": min_common_votes, "site.base_url": base_url}
    return load_settings(config, flags)


def _build_options(
    config: Path | None, min_votes: int | None, min_common_votes: int | None, base_url: str | None = None, **rest: Any
) -> "BuildOptions":
    from vnrank.build import BuildOptions
    from vnrank.support.parallel import repeatable_sums

    if rest["sample"] and rest["dump"]:
        raise click.UsageError("Give either --sample or --dump, not both.")
    if rest.get("evaluate") and rest.get("evaluation"):
        raise click.UsageError("Give either --evaluate or --evaluation, not both.")
    click.get_current_context().with_resource(repeatable_sums())
    return BuildOptions(_settings(config, min_votes, min_common_votes, base_url), **rest)


def _study(
    ratings: Path, titles: Path | None, separator: str | None, encoding: str, date_format: str | None, **rest: Any
) -> "Study":
    from vnrank.library.opening import study_of_files
    from vnrank.sources.table.csv_file import CsvOptions
    from vnrank.support.parallel import repeatable_sums

    separator = "\t" if separator in ("tab", "\\t") else separator
    if separator and len(separator.encode()) != 1:
        raise click.UsageError("--separator must be one ASCII character, or the word tab.")
    columns = {
        name.removesuffix("_column"): value for name, value in rest.items() if name.endswith("_column") and value
    }
    click.get_current_context().with_resource(repeatable_sums())
    settings = _settings(rest["config"], rest["min_votes"], rest["min_common_votes"])
    return study_of_files(ratings, titles, CsvOptions(columns, separator, encoding), date_format, settings)
