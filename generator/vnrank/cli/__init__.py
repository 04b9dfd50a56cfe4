"""The command line. Each command imports what it needs itself, so that --help answers at once."""

import errno
import signal
from typing import Any

import click

from vnrank.cli import publishing, ratings, site
from vnrank.support.errors import VnrankError

COMMANDS = [site.build, site.preview, site.check, site.settings, ratings.evaluate, ratings.rank, *publishing.COMMANDS]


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


@click.group(
    cls=_Commands, commands=COMMANDS, context_settings={"max_content_width": 120, "help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="vnrank")
def main() -> None:
    """Rank visual novels by how the same people rated them, and publish the result as a static site."""
