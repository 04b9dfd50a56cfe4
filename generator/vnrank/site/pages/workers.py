"""Renders the pages in several processes, as Jinja holds the GIL."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path

from vnrank.site.pages.content import Content
from vnrank.site.pages.every_page import all_pages
from vnrank.support.errors import VnrankError

# A process costs about a second and 300 MB, which fewer titles than this do not repay.
TITLES_PER_PROCESS = 1000
MAX_PROCESSES = 4


def write_file(folder: Path, path: str, body: bytes) -> None:
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(body)


@contextmanager
def rendering_pages(content: Content, assets_folder: str, folder: Path, cores: int) -> Iterator[None]:
    """The pages are written while the block runs, and are all there when it ends."""
    shares = min(cores, MAX_PROCESSES, len(content.titles) // TITLES_PER_PROCESS + 1)
    parcel = pickle.dumps(content)
    # A fork would inherit the locks of polars' threads.
    with ProcessPoolExecutor(shares, multiprocessing.get_context("spawn"), initializer=_end_with_parent) as pool:
        try:
            with _ignoring_ctrl_c():
                jobs = [pool.submit(_write_share, parcel, assets_folder, folder, n, shares) for n in range(shares)]
            yield
            for job in jobs:
                job.result()
        except BrokenProcessPool as error:
            raise VnrankError("A rendering process was killed, probably for lack of memory. Free some.") from error
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it from its first moment, and so leaves it to the parent."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _end_with_parent() -> None:
    """Even if that is killed outright."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _write_share(parcel: bytes, assets_folder: str, folder: Path, share: int, shares: int) -> None:
    # Nearly everything made here lives to the end, so the collector would only scan it again and again.
    gc.disable()
    pages = list(all_pages(pickle.loads(parcel), assets_folder).items())
    # A run of pages, not every nth, so that a process fills the caches of as few languages as it can.
    for path, render in pages[len(pages) * share // shares : len(pages) * (share + 1) // shares]:
        write_file(folder, path, render().encode())
    gc.freeze()  # Nor need it on the way out.
