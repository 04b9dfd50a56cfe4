"""Renders the pages in several processes, as Jinja holds the GIL."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path

import msgspec

from vnrank.site.pages.every_page import page_groups
from vnrank.site.pages.frame import Frame
from vnrank.site.pages.views import Content
from vnrank.support.errors import VnrankError

RUNS_A_GROUP = 100


def write_file(folder: Path, path: str, body: bytes) -> None:
    # Plain strings, as Path objects would cost as much as the writing.
    name = f"{folder}/{path}"
    os.makedirs(name.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
    with open(name, "wb") as file:  # noqa: PTH123
        file.write(body)


class _Writer:
    """Writes runs of pages. It holds one group at a time, since what a language remembers is large."""

    def __init__(self, content: Content, frame: Frame, folder: Path) -> None:
        self.groups, self.folder, self.group = page_groups(content, frame), folder, -1
        self.pages: list[tuple[str, Callable[[], str]]] = []
        self.runs = range(len(self.groups) * RUNS_A_GROUP)
        gc.freeze()  # What is there by now lives to the end, so the collector need not look through it.

    def write(self, run: int) -> None:
        group, part = divmod(run, RUNS_A_GROUP)
        if group != self.group:
            self.pages.clear()
            gc.collect()
            self.group, self.pages = group, list(self.groups[group]().items())
        start, end = (len(self.pages) * edge // RUNS_A_GROUP for edge in (part, part + 1))
        gc.disable()  # What a page leaves behind is remembered, so the collector would only scan it again and again.
        try:
            for path, render in self.pages[start:end]:
                write_file(self.folder, path, render().encode())
        finally:
            gc.enable()


_workers_writer: _Writer


@contextmanager
def rendering_pages(content: Content, frame: Frame, folder: Path, workers: int) -> Iterator[None]:
    """Workers write pages from the first on while the block runs. Then this process joins in, from the last back."""
    writer = _Writer(content, frame, folder)
    given = msgspec.msgpack.encode(content) if workers else b"", frame, folder
    # A fork would inherit the locks of polars' threads.
    with ProcessPoolExecutor(workers or 1, multiprocessing.get_context("spawn"), _start_worker, given) as pool:
        try:
            with _ignoring_ctrl_c():
                jobs = {run: pool.submit(_write_in_worker, run) for run in writer.runs if workers}
            yield
            for run in reversed(writer.runs):
                if run not in jobs or jobs[run].cancel():
                    writer.write(run)
                else:
                    jobs[run].result()
        except BrokenProcessPool as error:
            raise VnrankError("A rendering process was killed, probably for lack of memory. Free some.") from error
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.kill()
                worker.join()
            raise


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it from its first moment, and so leaves it to the parent."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(packed_content: bytes, frame: Frame, folder: Path) -> None:
    global _workers_writer
    atexit.register(gc.freeze)  # Nothing is worth collecting on the way out.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _workers_writer = _Writer(msgspec.msgpack.decode(packed_content, type=Content), frame, folder)


def _write_in_worker(run: int) -> None:
    _workers_writer.write(run)


def _end_with_parent() -> None:
    """Even if that is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
