"""Times the library and `vnrank rank` on simulated ratings, few and many. Compilation is not timed."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import vnrank

SIZES = [(500, 100), (10_000, 2000), (100_000, 8000)]  # users and items


def simulated(users: int, items: int) -> pl.DataFrame:
    """About twenty ratings a user, with a long tail of both list lengths and items."""
    rng = np.random.default_rng(users)
    user = np.repeat(np.arange(users), np.minimum(rng.lognormal(2.4, 1.2, users), items / 2).astype(int) + 1)
    fame = 1 / (np.arange(items) + 20.0)
    item = rng.choice(items, len(user), p=fame / fame.sum())
    rating = np.clip(np.round(rng.normal(rng.normal(3.5, 0.5, items)[item], 0.8) * 2) / 2, 0.5, 5)
    columns = {"user": user, "item": item, "rating": rating, "date": rng.integers(15_000, 20_000, len(user))}
    return pl.DataFrame(columns).cast({"date": pl.Date}).unique(["user", "item"], maintain_order=True)


def seconds(work: Callable[[], object]) -> str:
    start = time.perf_counter()
    work()
    return f"{time.perf_counter() - start:.2f} s"


def python(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def main() -> None:
    print("Starting Python and importing vnrank:", seconds(partial(python, "-c", "import vnrank")))
    for number, size in enumerate([SIZES[0], *SIZES]):
        ratings = simulated(*size)
        calls = {name: partial(getattr(vnrank, name), ratings) for name in ("rank", "similar", "play_next")}
        calls["for_you, 100 lists"] = partial(vnrank.for_you, ratings, ratings.filter(pl.col("user") < 100), 20)
        with TemporaryDirectory() as folder:
            ratings.write_csv(file := Path(folder, "ratings.csv"))
            calls["vnrank rank"] = partial(python, "-m", "vnrank", "rank", file, "--out", folder)
            times = [f"{name} {seconds(call)}" for name, call in calls.items()]
        if number:
            print(f"{ratings.height:,} ratings: {'; '.join(times)}")


if __name__ == "__main__":
    main()
