"""Renders the pages in several processes, as Jinja holds the GIL.

Workers take the titles' pages and the parent all others, so that few of the pieces which pages share are made twice.
If the parent is done first, it takes its turn at the batches of titles that are still waiting.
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
from pathlib import Path

import msgspec

from vnrank.site.checksums import Written, write_file
from vnrank.site.render.pages import TITLE_TEMPLATE, Page
from vnrank.site.render.renderer import Renderer
from vnrank.site.views.site import Resources, SiteView
from vnrank.support.errors import VnrankError

BATCHES = 100

_renderer: Renderer  # a worker's


@contextmanager
def written_pages(view: SiteView, resources: Resources, folder: Path, workers: int) -> Iterator[Iterator[Written]]:
    """Workers write their pages while the block runs. The others are written as the block asks for them."""
    if not workers:
        renderer = Renderer(view, resources)
        yield _write(renderer, renderer.pages, folder)
        return
    # A fork would inherit the locks of polars' threads.
    context, given = multiprocessing.get_context("spawn"), (msgspec.msgpack.encode(view), resources)
    with ProcessPoolExecutor(workers, context, _start_worker, given) as pool:
        try:
            with _ignoring_ctrl_c():
                batches = [pool.submit(_write_in_worker, folder, batch) for batch in range(BATCHES)]
            renderer = Renderer(view, resources)
            own = (page for page in renderer.pages if page.template != TITLE_TEMPLATE)
            waiting = (page for at, batch in enumerate(batches) if batch.cancel() for page in _titles(renderer, at))
            theirs = (file for batch in batches if not batch.cancelled() for file in batch.result())
            yield chain(_write(renderer, chain(own, waiting), folder), theirs)
        except BrokenProcessPool as error:
            raise VnrankError("A rendering process was killed, probably for lack of memory. Free some.") from error
        finally:
            pool.shutdown(cancel_futures=True)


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


def _start_worker(packed_view: bytes, resources: Resources) -> None:
    global _renderer
    # It ends as a forked worker would. Freeing its pieces one by one would keep the parent waiting for a second or two.
    atexit.register(os._exit, 0)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _renderer = Renderer(msgspec.msgpack.decode(packed_view, type=SiteView), resources)


def _write_in_worker(folder: Path, batch: int) -> list[Written]:
    return list(_write(_renderer, _titles(_renderer, batch), folder))


def _titles(renderer: Renderer, batch: int) -> list[Page]:
    return [page for page in renderer.pages if page.template == TITLE_TEMPLATE][batch::BATCHES]


def _end_with_parent() -> None:
    """Even if that is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
