"""The part of the day's games that is published, so that `vnrank check` can hold the rankers to rankit on it."""

import numpy as np

from vnrank.ranking.games import Games, game_scores
from vnrank.ranking.keys import GAME_SCORES
from vnrank.support.arrays import Floats, Ints
from vnrank.votes.ratings import Ratings

# An exact mean and geometric mean of a few votes would give those votes away. Many sets of this many votes share the
# same figures to this many places.
MIN_VOTERS = 30
DECIMALS = 2


def audit_games(ratings: Ratings, games: Games, size: int = 200) -> dict[str, Floats | Ints]:
    """Columns a, b, and h_NAME, v_NAME for each game score: the well-attended games among at most `size` titles.

    The titles are the one with the most such games and its opponents, evenly spread from the most voted to the least.
    """
    games = games.where(games.n >= MIN_VOTERS)
    hub = np.argmax(games.degree)
    opponents = np.concatenate([games.first[games.second == hub], games.second[games.first == hub]])
    by_votes = opponents[np.argsort(-ratings.vote_counts[opponents], kind="stable")]
    chosen = np.zeros(games.n_titles, bool)
    chosen[hub] = True
    chosen[by_votes[np.linspace(0, len(by_votes) - 1, min(size - 1, len(by_votes))).round().astype(int)]] = True
    part = games.among(chosen)
    columns: dict[str, Floats | Ints] = {"a": part.first, "b": part.second}
    for name in GAME_SCORES:
        columns[f"h_{name}"], columns[f"v_{name}"] = np.round(game_scores(ratings, part, name), DECIMALS)
    return columns
