"""What the library owes the process that it runs in."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from vnrank.support.errors import VnrankError
from vnrank.support.parallel import repeatable_sums


@cache
def _first_caller() -> int:
    """A forked process inherits the answer."""
    return os.getpid()


@contextmanager
def as_guest() -> Iterator[None]:
    """Around every public call."""
    if os.getpid() != _first_caller():
        raise VnrankError(
            "This process was forked after a call to vnrank, and would hang: polars's threads do not survive a fork. "
            'Start workers with multiprocessing.get_context("spawn"), or use threads.'
        )
    with repeatable_sums():
        yield
