"""What the terminal shows while a command runs."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    DownloadColumn,
    Progress,
    ProgressColumn,
    SpinnerColumn,
    TimeElapsedColumn,
    TransferSpeedColumn,
)

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


class Stages:
    """Announces each stage of a command, and keeps its time for the summary."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, name: str) -> Iterator[None]:
        if not console.is_terminal:
            console.print(f"{name}...")
        start = time.perf_counter()
        with _display(SpinnerColumn(), "{task.description}", TimeElapsedColumn()) as display:
            display.add_task(name)
            yield
        self.seconds[name] = time.perf_counter() - start


@contextmanager
def transfer(name: str, size: int | None) -> Iterator[Callable[[int], None]]:
    """A progress bar in bytes. Yields the function that advances it."""
    with _display(*Progress.get_default_columns(), DownloadColumn(), TransferSpeedColumn()) as display:
        task = display.add_task(name, total=size)
        yield lambda count: display.advance(task, count)


def _display(*columns: str | ProgressColumn) -> Progress:
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
