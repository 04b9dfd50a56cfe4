"""Threads for numba kernels, which release the GIL."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import numba
import scipy.linalg  # noqa: F401 (It loads the BLAS that `repeatable_sums` must find.)
from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

# Plain threads over `nogil` kernels compile several times faster than `parallel=True`, and a fresh install compiles.
kernel = numba.njit(nogil=True, cache=True)


def repeatable_sums() -> AbstractContextManager[Any]:
    """BLAS sums in another order for each thread count, so it gets one. The methods split their work themselves."""
    return threadpool_limits(1, "blas")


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
