"""A title's close rivals: titles with the same readers, who are split over which is better."""

import numpy as np

from vnrank.ranking.games import Games
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.support.shortlists import PADDING, Shortlists

# A game of a few voters is close by luck as often as not, so its overlap is multiplied by n / (n + this).
_SHRINKAGE = 20


def close_rivals(games: Games, vote_counts: Ints, count: int) -> Shortlists:
    """By n / √(votes of one × votes of the other) × (1 − |x − y| / n)⁴. The columns are wins, losses and ties."""
    chosen = np.full((games.n_titles, count), PADDING, np.int32)
    score = np.zeros(chosen.shape)
    _keep_closest(games.first, games.second, (games.n, games.x, games.y), np.sqrt(vote_counts), chosen, score)
    title, slot = np.nonzero(chosen != PADDING)
    game = chosen[title, slot]
    is_first = games.first[game] == title
    other, (wins, losses, ties) = chosen.copy(), np.zeros((3, *chosen.shape), np.int32)
    other[title, slot] = np.where(is_first, games.second[game], games.first[game])
    wins[title, slot] = np.where(is_first, games.x[game], games.y[game])
    losses[title, slot] = np.where(is_first, games.y[game], games.x[game])
    ties[title, slot] = games.n[game] - games.x[game] - games.y[game]
    return Shortlists(other, score, {"wins": wins, "losses": losses, "ties": ties})


@kernel
def _keep_closest(
    first: Ints, second: Ints, results: tuple[Ints, Ints, Ints], root_votes: Floats, chosen: Ints, best: Floats
) -> None:
    """Offers each game to both its titles, whose rows of `chosen` stay sorted by `best`."""
    n, x, y = results
    for game in range(len(n)):
        overlap = n[game] / (root_votes[first[game]] * root_votes[second[game]]) * n[game] / (n[game] + _SHRINKAGE)
        score = overlap * (1 - abs(x[game] - y[game]) / n[game]) ** 4
        for title in (first[game], second[game]):
            slot = chosen.shape[1]
            while slot > 0 and best[title, slot - 1] < score:
                slot -= 1
                if slot + 1 < chosen.shape[1]:
                    best[title, slot + 1], chosen[title, slot + 1] = best[title, slot], chosen[title, slot]
                best[title, slot], chosen[title, slot] = score, game
