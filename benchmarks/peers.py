"""Our rankers beside rankit on the same votes, or Strength alone. Compilation is not timed."""

import time
from collections.abc import Callable
from functools import partial

import click
import numpy as np
import pandas as pd
from rankit import Ranker
from rankit.Table import Table
from threadpoolctl import threadpool_limits

from vnrank.ranking.games import find_games, game_scores
from vnrank.ranking.intervals import rank_intervals
from vnrank.ranking.keys import GAME_SCORES
from vnrank.ranking.scientific import scientific_scores
from vnrank.ranking.strength import fit_strength
from vnrank.settings.load import Settings
from vnrank.sources.vndb.load import load_dump
from vnrank.votes.ratings import Ratings

SETTINGS = Settings()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ours(work: Callable[[], object]) -> float:
    with threadpool_limits(1, "blas"):
        work()
        return float(np.median([seconds(work) for _ in range(3)]))


def rankers(ratings: Ratings) -> None:
    ranking = SETTINGS.ranking
    games = find_games(ratings, ranking.min_common_votes, ranking.max_games)
    own = ours(lambda: scientific_scores(games, partial(game_scores, ratings, games), ranking.scientific))
    h, v = game_scores(ratings, games, "mean")

    def table(host: np.ndarray, visit: np.ndarray) -> Table:
        return Table(pd.DataFrame({"host": games.first, "visit": games.second, "hscore": host, "vscore": visit}))

    def with_rankit() -> None:
        start = time.perf_counter()

        def rank(name: str, scores: Table) -> None:
            getattr(Ranker, f"{name}Ranker")().rank(scores)
            print(f"  rankit, up to {name}: {time.perf_counter() - start:.0f} s", flush=True)

        won, lost = np.maximum(h - v, 0), np.maximum(v - h, 0)
        for scores in ((h / (h + v), v / (h + v)), (won / (h + v), lost / (h + v)), (won, lost)):
            rank("Markov", table(*scores))
        plain = table(h, v)
        # Colley is last, since its dense solver may crash on a large dump.
        for name in ("Massey", "Keener", "OD", "Difference", "Colley"):
            rank(name, plain)

    theirs = seconds(with_rankit) * len(GAME_SCORES)
    print(f"The 40 rankings: ours {own:.2f} s, rankit {theirs:.0f} s (one game score × 5): {theirs / own:.0f} times")


def alone(ratings: Ratings) -> None:
    strength = SETTINGS.ranking.strength

    def with_intervals() -> None:
        rank_intervals(fit_strength(ratings, strength), strength)

    print(f"Strength with its intervals: {ours(with_intervals):.2f} s")


BENCHMARKS = {"rankit": rankers, "none": alone}


@click.command(help=__doc__)
@click.argument("peer", type=click.Choice(list(BENCHMARKS)))
@click.argument("dump")
def main(peer: str, dump: str) -> None:
    BENCHMARKS[peer](Ratings.on_ranked_titles(load_dump(dump).votes, SETTINGS.min_votes))


if __name__ == "__main__":
    main()
