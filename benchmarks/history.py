"""Fills a history folder with three years of simulated days before its one real file, for timing a build."""

from datetime import timedelta
from pathlib import Path

import click
import numpy as np
from msgspec.structs import replace

from vnrank.history.files import read_snapshot, record


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    files = list(folder.glob("*.json"))
    if len(files) != 1:
        raise click.UsageError("Give a scratch folder with exactly one day in it, so that no real history is mixed up.")
    today, rng = read_snapshot(files[0]), np.random.default_rng(0)
    drift = np.zeros(len(today.ids))
    for back in range(1, 3 * 365 + 1):
        drift += rng.normal(0, 0.004, len(drift))
        order = {key: np.argsort(np.array(ranks) * np.exp(drift)) for key, ranks in today.ranks.items()}
        ranks = {key: (np.argsort(titles) + 1).tolist() for key, titles in order.items()}
        record(folder, replace(today, date=today.date - timedelta(back), ranks=ranks))


if __name__ == "__main__":
    main()
