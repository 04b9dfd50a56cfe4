"""Renders the pages in several processes, as Jinja holds the GIL.

Workers take the titles' pages and the parent all others, so that few of the pieces which pages share are made twice.
If the parent is done first, it takes batches of titles from the same queue.
"""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import msgspec

from vnrank.site.checksums import Written, write_file
from vnrank.site.render.pages import TITLE_TEMPLATE, Page
from vnrank.site.render.renderer import Renderer
from vnrank.site.views.site import Resources, SiteView
from vnrank.support.errors import VnrankError

BATCHES = 100

# A worker's.
_renderer: Renderer
_next_batch: "Synchronized[int]"


@contextmanager
def written_pages(view: SiteView, resources: Resources, folder: Path, workers: int) -> Iterator[Iterator[Written]]:
    """Workers write their pages while the block runs. The others are written as the block asks for them."""
    if not workers:
        renderer = Renderer(view, resources)
        yield _write(renderer, renderer.pages, folder)
        return
    # A fork would inherit the locks of polars' threads.
    context = multiprocessing.get_context("spawn")
    next_batch = context.Value("i", 0)
    given = msgspec.msgpack.encode(view), resources, next_batch
    with ProcessPoolExecutor(workers, context, _start_worker, given) as pool:
        try:
            with _ignoring_ctrl_c():
                theirs = pool.map(_write_in_worker, [folder] * workers)
            renderer = Renderer(view, resources)
            own = (page for page in renderer.pages if page.template != TITLE_TEMPLATE)
            yield chain(
                _write(renderer, chain(own, _titles(renderer, next_batch)), folder), chain.from_iterable(theirs)
            )
        except BrokenProcessPool as error:
            raise VnrankError("A rendering process was killed, probably for lack of memory. Free some.") from error
        finally:
            next_batch.value = BATCHES  # After an error, this ends the workers' work.


def _titles(renderer: Renderer, next_batch: "Synchronized[int]") -> Iterator[Page]:
    """Those of the batches that this process comes to first."""
    titles = [page for page in renderer.pages if page.template == TITLE_TEMPLATE]
    while True:
        with next_batch.get_lock():
            batch, next_batch.value = next_batch.value, next_batch.value + 1
        if batch >= BATCHES:
            return
        yield from titles[batch::BATCHES]


def _write(renderer: Renderer, pages: Iterable[Page], folder: Path) -> Iterator[Written]:
    return (write_file(folder, *file) for page in pages for file in renderer.files(page).items())


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it from its first moment, and so leaves it to the parent."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(packed_view: bytes, resources: Resources, next_batch: "Synchronized[int]") -> None:
    global _renderer, _next_batch
    # It ends as a forked worker would. Freeing its pieces one by one would keep the parent waiting for a second or two.
    atexit.register(os._exit, 0)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _renderer, _next_batch = Renderer(msgspec.msgpack.decode(packed_view, type=SiteView), resources), next_batch


def _write_in_worker(folder: Path) -> list[Written]:
    return list(_write(_renderer, _titles(_renderer, _next_batch), folder))


def _end_with_parent() -> None:
    """Even if that is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
