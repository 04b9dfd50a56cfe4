"""The library in someone else's process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import vnrank
from tests.library.tables import stars
from vnrank.support.parallel import repeatable_sums


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_overlapping_calls_give_blas_its_threads_back():
    with threadpool_limits(2, "blas"):
        first, second = repeatable_sums(), repeatable_sums()
        first.__enter__()
        second.__enter__()
        vnrank.fit(stars()).ranking()
        first.__exit__(None, None, None)
        assert blas_threads() == {1}
        second.__exit__(None, None, None)
        assert blas_threads() == {2}


def printed_by(script, **environment):
    Path("script.py").write_text(script)
    command = [sys.executable, "script.py"]
    return subprocess.check_output(command, env=os.environ | environment, text=True, timeout=120).strip()


def test_a_kernel_needs_no_writable_folder():
    # Not even root can make a folder where a file stands.
    for name in ("__pycache__", "home"):
        Path(name).touch()
    script = "from vnrank.support.parallel import kernel\n@kernel\ndef twice(x): return 2 * x\nprint(twice(21))"
    assert printed_by(script, HOME="home", XDG_CACHE_HOME="home", NUMBA_CACHE_DIR="home") == "42"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks.")
def test_a_forked_pool_fails_with_the_remedy():
    stars().write_csv("ratings.csv")
    script = """
import multiprocessing, polars, vnrank
def votes(min_votes):
    return vnrank.fit(ratings, min_votes=min_votes).scale.highest
ratings = polars.read_csv("ratings.csv")
votes(5)
with multiprocessing.get_context("fork").Pool(1) as pool:
    try:
        pool.map(votes, [5])
    except vnrank.VnrankError as error:
        print(error)
"""
    assert 'multiprocessing.get_context("spawn")' in printed_by(script)
