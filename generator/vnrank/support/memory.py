"""Memory that the methods have finished with."""

import ctypes
import platform


def return_freed_memory() -> None:
    """glibc keeps what each thread has freed, where Python's objects and other processes cannot use it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
