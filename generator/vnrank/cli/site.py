"""The commands that make a site and check it."""

from pathlib import Path
from typing import Any

import click

from vnrank.cli.options import (
    DEFAULT_SETTINGS,
    FILE,
    FOLDER,
    NEW_FILE,
    build_options,
    chosen_settings,
    config_option,
    dump_options,
    option_group,
    with_variable,
)

site_options = option_group(
    dump_options,
    with_variable("--base-url", metavar="URL", help="Where the site will be served."),
    click.option("--history", type=FOLDER, help="The folder of daily ranks."),
    with_variable("--accept-vote-loss", is_flag=True, help="Accept a dump with far fewer votes than the last."),
    with_variable("--accept-dump", is_flag=True, help="Accept that, a table that has emptied, and a wrong date."),
    click.option("--evaluate", is_flag=True, help="Also evaluate the methods, for the Methods page."),
    click.option("--evaluation", type=FILE, help="Or show the JSON of an earlier `vnrank evaluate` there."),
    click.option("--previous-vectors", type=FILE, help="An earlier data/vectors.txt for word2vec to continue from."),
)


@click.command()
@site_options
@click.option("--out", type=FOLDER, default="site", show_default=True, help="The folder of the site.")
@with_variable("--no-record", is_flag=True, help="Show the history, but add nothing to it.")
@click.option("--summary", type=NEW_FILE, help="Append a summary in Markdown to this file.")
def build(out: Path, no_record: bool, summary: Path | None, **options: Any) -> None:
    """Build the site from a dump."""
    from vnrank.build import build
    from vnrank.support.progress import Stages

    click.echo(build(build_options(**options), out, not no_record, summary, Stages()))


@click.command()
@site_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
def preview(port: int, **options: Any) -> None:
    """Serve the site on 127.0.0.1, and reload it when a template, a static file or a setting changes."""
    from vnrank.build import prepare
    from vnrank.site.preview import PreviewServer
    from vnrank.support.progress import Stages

    settings_file = options["config"] or DEFAULT_SETTINGS
    with PreviewServer(port) as server:
        server.show(lambda: prepare(build_options(**options), Stages()).site, settings_file, click.echo)


@click.command()
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
@config_option
def check(site: Path, config: Path | None) -> None:
    """Say whether SITE is fit to deploy; exit 1 if not."""
    from vnrank.check.site import check_site

    click.echo(check_site(site, chosen_settings(config).check))


@click.command()
def settings() -> None:
    """Print every setting as TOML, with its default and its meaning."""
    from vnrank.settings.document import settings_document

    click.echo(settings_document(), nl=False)
