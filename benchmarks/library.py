"""Times the library beside implicit and evalica, each from the same frame to its answer, with their quality.

    python benchmarks/library.py [RATINGS]

RATINGS is a CSV or Parquet file whose first three columns are user, item and rating. Without it, the ratings are
simulated. They are timed as they are, and then ten times over. Compilation is not timed.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import evalica
import numpy as np
import polars as pl
from implicit.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

import vnrank

MIN_VOTES = 30
PICKS = 20
HIDDEN_SHARE = 0.2
JUDGES = 2000  # held-out users, whose preferences judge a ranking

Runner = Callable[[pl.DataFrame], pl.DataFrame]


def simulated(users: int = 6000, items: int = 2000) -> pl.DataFrame:
    """Long tails of list lengths and of fame, and tastes in eight dimensions."""
    rng = np.random.default_rng(0)
    taste = rng.normal(0, 0.6, (users, 8)) @ rng.normal(0, 0.6, (8, items))
    interest = np.exp(taste) / (np.arange(items) + 20.0)
    lengths = rng.lognormal(3.8, 0.9, (users, 1))
    user, item = np.nonzero(rng.random((users, items)) < lengths * interest / interest.sum(axis=1, keepdims=True))
    rating = rng.normal(rng.normal(6.5, 0.8, items)[item] + 0.6 * taste[user, item], 1).round().clip(1, 10)
    return pl.DataFrame({"user": user, "item": item, "rating": rating})


def tenfold(ratings: pl.DataFrame) -> pl.DataFrame:
    """Each user ten times under new ids. A copy knows its original's hidden ratings, so these are split first."""
    return pl.concat(ratings.with_columns(pl.col("user") * 10 + copy) for copy in range(10))


def our_picks(ratings: pl.DataFrame) -> pl.DataFrame:
    return vnrank.fit(ratings, min_votes=1).recommend(n=PICKS)


def implicit_picks(ratings: pl.DataFrame) -> pl.DataFrame:
    """With its defaults, the ratings as confidences, and BLAS on one thread as it advises."""
    user, item, rating = (ratings[column].to_numpy() for column in ("user", "item", "rating"))
    matrix = sparse.csr_matrix((rating.astype(np.float32), (user, item)))
    users = np.arange(matrix.shape[0])
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(random_state=0)
        model.fit(matrix, show_progress=False)
        items, _ = model.recommend(users, matrix, N=PICKS)
    return pl.DataFrame({"user": users.repeat(PICKS), "item": items.ravel().astype(np.int64)})


def recall(picks: pl.DataFrame, hidden: pl.DataFrame) -> str:
    """The share of a user's hidden items that their picks hold, averaged over users. Liked is above their own mean."""
    found = hidden.join(picks.select("user", "item", found=True), on=["user", "item"], how="left")
    shares = found.group_by("user", "is_liked").agg(pl.col("found").is_not_null().mean())
    liked, others = (shares.filter(is_liked=side)["found"].mean() for side in (True, False))
    return f"recall@{PICKS} of liked items {liked:.3f}, of the others {others:.3f}"


def our_scores(ratings: pl.DataFrame) -> pl.DataFrame:
    return vnrank.fit(ratings, min_votes=1).ranking().select("item", score="strength")


def preferences(ratings: pl.DataFrame) -> pl.LazyFrame:
    """winner, loser: each pair of items that one user rated differently."""
    rows = ratings.lazy().select("user", pl.col("item").cast(pl.Int32), pl.col("rating").cast(pl.Float32))
    pairs = rows.join(rows, on="user").filter(pl.col("rating") > pl.col("rating_right"))
    return pairs.select(winner="item", loser="item_right")


def pairs_by_join(ratings: pl.DataFrame) -> pl.DataFrame:
    """The usual way to evalica's input. Equal pairs become one with a weight, which saves it much time."""
    return preferences(ratings).group_by("winner", "loser").len().collect(engine="streaming")


def pairs_by_products(ratings: pl.DataFrame) -> pl.DataFrame:
    """The same counts as quickly as we can: for each rating, who gave it to an item times who gave less to another."""
    user, item, rating = (ratings[column].to_numpy() for column in ("user", "item", "rating"))
    shape = user.max() + 1, item.max() + 1
    lower, wins = np.zeros(shape, np.float32), np.zeros((shape[1], shape[1]), np.float32)
    for value in np.unique(rating):
        cells = user[rating == value], item[rating == value]
        wins += sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), shape).T @ lower
        lower[cells] = 1
    winner, loser = np.nonzero(wins)
    return pl.DataFrame({"winner": winner, "loser": loser, "len": wins[winner, loser]})


def evalica_scores(pairs_of: Runner, ratings: pl.DataFrame) -> pl.DataFrame:
    winners, losers, weights = (column.to_list() for column in pairs_of(ratings))
    scores = evalica.bradley_terry(winners, losers, [evalica.Winner.X] * len(winners), weights=weights).scores
    return pl.DataFrame({"item": scores.index.to_numpy(), "score": scores.to_numpy()})


def accuracy(scores: pl.DataFrame, judges: pl.DataFrame) -> str:
    score = dict(scores.drop_nulls().rows())
    pairs = preferences(judges).select(pl.all().replace_strict(score, default=None)).drop_nulls().collect()
    return f"{(pairs['winner'] > pairs['loser']).mean():.4f} of held-out users' preferences"


def race(
    runners: dict[str, Runner],
    ratings: pl.DataFrame,
    quality: Callable[[pl.DataFrame], str],
    repeats: int,
) -> None:
    """The runners take turns, so that a busy machine slows them alike."""
    walls, cpus, results = {name: [] for name in runners}, {name: [] for name in runners}, {}
    for _ in range(repeats):
        for name, run in runners.items():
            wall, cpu = time.perf_counter(), time.process_time()
            results[name] = run(ratings)
            walls[name].append(time.perf_counter() - wall)
            cpus[name].append(time.process_time() - cpu)
    for name, result in results.items():
        wall, cpu = (median(times[name]) for times in (walls, cpus))
        clock = f"{wall:6.2f} s ({wall / median(walls['vnrank']):4.1f} times ours)"
        print(f"  {name:27}{clock}, CPU {cpu:6.2f} s ({cpu / median(cpus['vnrank']):4.1f}); {quality(result)}")


def read(path: Path | None) -> pl.DataFrame:
    """On the items with MIN_VOTES alone, and numbered from 0, so that every runner has the same work."""
    given = simulated() if path is None else pl.read_parquet(path) if path.suffix == ".parquet" else pl.read_csv(path)
    ratings = given.select(user=pl.nth(0), item=pl.nth(1), rating=pl.nth(2))
    ratings = ratings.filter(pl.len().over("item") >= MIN_VOTES)
    # Ratings out of 100 would be confidences far above those that implicit's defaults suit.
    return ratings.with_columns(
        pl.col("user", "item").rank("dense").cast(pl.Int64) - 1, pl.col("rating") * 10 / pl.max("rating")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ratings", type=Path, nargs="?")
    parser.add_argument("--repeats", type=int, default=3, help="The median of so many runs is printed.")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", vnrank.VnrankWarning)

    ratings, rng = read(arguments.ratings), np.random.default_rng(0)
    ratings = ratings.with_columns(is_liked=pl.col("rating") > pl.col("rating").mean().over("user"))
    is_hidden = pl.Series(rng.random(ratings.height) < HIDDEN_SHARE)
    users = ratings["user"].max() + 1
    is_judge = pl.Series((rng.random(users) < min(HIDDEN_SHARE, JUDGES / users))[ratings["user"]])
    pickers = {"vnrank": our_picks, "implicit's ALS": implicit_picks}
    rankers = {
        "vnrank": our_scores,
        "evalica, pairs by a join": partial(evalica_scores, pairs_by_join),
        "evalica, pairs by products": partial(evalica_scores, pairs_by_products),
    }
    for run in (*pickers.values(), *rankers.values()):
        run(ratings.filter(pl.col("user") < 300))

    print(f"{ratings.height:,} {'' if arguments.ratings else 'simulated '}ratings; a fifth is held out to judge by")
    for grow in (pl.DataFrame.clone, tenfold):
        shown, hidden = grow(ratings.filter(~is_hidden)), grow(ratings.filter(is_hidden))
        print(f"Fitting {shown.height:,} ratings, and {PICKS} picks for each of {shown['user'].n_unique():,} users")
        race(pickers, shown, lambda picks, hidden=hidden: recall(picks, hidden), arguments.repeats)

        shown = grow(ratings.filter(~is_judge))
        print(f"Ranking {shown['item'].n_unique():,} items from {shown.height:,} ratings")
        race(rankers, shown, lambda scores: accuracy(scores, ratings.filter(is_judge)), arguments.repeats)


if __name__ == "__main__":
    main()
