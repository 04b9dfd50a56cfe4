"""Threads for numba kernels, which release the GIL."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

import numba
import scipy.linalg  # noqa: F401 (It loads the BLAS that `repeatable_sums` must find.)
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")


def kernel(function: Callable[..., Any]) -> Any:
    """Compiled to run in plain threads. That compiles several times faster than `parallel=True`."""
    try:
        return numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # No folder is writable, as in a read-only container. Each process then compiles afresh.
        return numba.njit(nogil=True)(function)


class _OneBlasThread:
    """The limit is the whole process's, so of calls that overlap, the first sets it and the last restores it."""

    def __init__(self) -> None:
        self._lock, self._callers, self._limit = Lock(), 0, ExitStack()

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController()

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._limit.enter_context(self._libraries.limit(limits=1, user_api="blas"))
            self._callers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                self._limit.close()


_ONE_BLAS_THREAD = _OneBlasThread()


def repeatable_sums() -> AbstractContextManager[None]:
    """BLAS sums in another order for each thread count, so it gets one. The methods split their work themselves."""
    return _ONE_BLAS_THREAD


def worker_count() -> int:
    """The usable cores, or NUMBA_NUM_THREADS."""
    return numba.config.NUMBA_NUM_THREADS


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work(item)` for each item, in order. Split the work without regard to the thread count, so sums repeat."""
    with ThreadPoolExecutor(worker_count()) as pool:
        return list(pool.map(work, items))


def both(first: Callable[[], Item], second: Callable[[], Result]) -> tuple[Item, Result]:
    """Runs the two at once, so that each uses the cores that the other leaves idle. Ctrl-C waits for `second`."""
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(second)
        return first(), pending.result()
