"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from vnrank.build import BuildOptions
    from vnrank.settings.load import Settings

DEFAULT_SETTINGS = Path("vnrank.toml")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)

Command = Callable[..., None]


def option_group(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def with_variable(flag: str, **details: Any) -> Callable[[Command], Command]:
    """An option that a workflow can also set through the environment, where an empty value means unset."""
    return click.option(flag, envvar="VNRANK" + flag[1:].upper().replace("-", "_"), show_envvar=True, **details)


config_option = click.option("--config", type=FILE, help=f"A TOML file of settings. [default: {DEFAULT_SETTINGS}]")
limit_options = option_group(
    config_option,
    with_variable("--min-votes", type=COUNT, help="Votes that a title needs to be ranked. [default: 30]"),
    with_variable("--min-common-votes", type=COUNT, help="Common voters that a pair needs. [default: 5]"),
)
dump_options = option_group(
    with_variable("--dump", metavar="PATH|URL", help="An archive, an unpacked folder or a URL. [default: VNDB's]"),
    with_variable("--sample", is_flag=True, help="Use the built-in sample of invented titles."),
    limit_options,
)


def chosen_settings(
    config: Path | None, min_votes: int | None = None, min_common_votes: int | None = None, base_url: str | None = None
) -> "Settings":
    from vnrank.settings.load import load_settings

    if not config and DEFAULT_SETTINGS.is_file():
        config = DEFAULT_SETTINGS
        click.echo(f"Using the settings in {config}.", err=True)
    flags = {"min_votes": min_votes, "ranking.min_common_votes": min_common_votes, "site.base_url": base_url}
    return load_settings(config, flags)


def build_options(
    config: Path | None, min_votes: int | None, min_common_votes: int | None, base_url: str | None = None, **rest: Any
) -> "BuildOptions":
    from vnrank.build import BuildOptions
    from vnrank.support.parallel import repeatable_sums

    if rest["sample"] and rest["dump"]:
        raise click.UsageError("Give either --sample or --dump, not both.")
    if rest.get("evaluate") and rest.get("evaluation"):
        raise click.UsageError("Give either --evaluate or --evaluation, not both.")
    click.get_current_context().with_resource(repeatable_sums())
    return BuildOptions(chosen_settings(config, min_votes, min_common_votes, base_url), **rest)
