"""The pair network: which titles share enough voters, and how those voters rated them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import in_threads, kernel
from vnrank.votes.ratings import Ratings, Walk

_TITLES_PER_TASK = 128


@dataclass(frozen=True)
class Pairs:
    """Pairs of titles with `first < second`, sorted by first and then second."""

    n_titles: int
    first: Ints  # int32
    second: Ints  # int32

    @cached_property
    def starts(self) -> Ints:
        """The pairs whose first title is i are `starts[i]:starts[i + 1]`."""
        return np.searchsorted(self.first, np.arange(self.n_titles + 1, dtype=np.int32))

    @property
    def rows(self) -> tuple[Ints, Ints]:
        """(starts, second) for a kernel. Unsigned indices spare numba a test for negative ones."""
        return self.starts.view(np.uint64), self.second.view(np.uint32)

    @cached_property
    def degree(self) -> Ints:
        """The number of pairs that each title is in."""
        return np.diff(self.starts) + np.bincount(self.second, minlength=self.n_titles)

    def net(self, margin: Floats | Ints) -> Floats:
        """Each title's sum of `margin`, which counts for the first title of a pair and against the second."""
        matrix, ones = self._matrix(margin.astype(np.float64, copy=False)), np.ones(self.n_titles)
        return matrix @ ones - ones @ matrix

    def largest_group(self) -> Bools:
        """Which titles form the largest connected group: of equal groups, the one with the lowest title."""
        _, group = connected_components(self._matrix(np.ones(len(self.first))), directed=False)
        return (group == group[np.argmax(np.bincount(group)[group])]) & (self.degree > 0)

    def _matrix(self, values: Floats) -> sparse.csr_array:
        # Row starts of the same type as `second` spare scipy a widened copy of it.
        return sparse.csr_array((values, self.second, self.starts.astype(np.int32)), shape=(self.n_titles,) * 2)


@dataclass(frozen=True)
class Games(Pairs):
    """Of the n common voters of a game, x rated the first title higher and y the second."""

    n: Ints  # int32
    x: Ints  # int32
    y: Ints  # int32

    def among(self, titles: Bools) -> "Games":
        """The games between two of `titles`, which keep their indices."""
        return self.where(titles[self.first] & titles[self.second])

    def where(self, kept: Bools) -> "Games":
        return Games(self.n_titles, self.first[kept], self.second[kept], self.n[kept], self.x[kept], self.y[kept])


def find_games(ratings: Ratings, min_common_votes: int, max_games: int) -> Games:
    _refuse_too_many(ratings, min_common_votes, max_games)
    walk = ratings.walk

    def games_of(titles: range) -> Ints:
        # Room for every possible pair; the pages that stay unwritten cost no memory.
        found = np.empty((5, len(titles) * (ratings.n_titles - titles.start)), np.int32)
        count = _count_pairs(titles.start, titles.stop, walk, ratings.vote, min_common_votes, found)
        return found[:, :count].copy()

    return Games(ratings.n_titles, *np.concatenate(in_threads(games_of, _tasks(ratings)), axis=1))


def _refuse_too_many(ratings: Ratings, min_common_votes: int, max_games: int) -> None:
    """Where there could be too many games, counts them without keeping any."""
    pairs_in_lists = np.sum(ratings.list_lengths * (ratings.list_lengths - 1) // 2)
    if min(math.comb(ratings.n_titles, 2), pairs_in_lists // min_common_votes) <= max_games:
        return
    walk, no_room = ratings.walk, np.empty((5, 0), np.int32)
    counts: list[int] = []

    def count(titles: range) -> None:
        counts.append(_count_pairs(titles.start, titles.stop, walk, ratings.vote, min_common_votes, no_room))
        if sum(counts) > max_games:
            raise VnrankError(
                f"The votes make more than {max_games:,} games, which may not fit in memory. "
                "Raise min_common_votes or min_votes, or in a command's settings, max_games under [ranking]."
            )

    in_threads(count, _tasks(ratings))


def game_scores(ratings: Ratings, games: Games, name: str) -> tuple[Floats, Floats]:
    """(h, v): the scores of the first and second title of each game, over its common voters."""
    if name == "preference":
        return games.x / games.n, games.y / games.n
    values = ratings.percentile if name.endswith("percentile") else ratings.vote
    geometric = name.startswith("geo")
    terms = np.log(values) if geometric else values
    walk, starts = ratings.walk, games.starts
    h, v = np.empty(len(games.n)), np.empty(len(games.n))

    def score(titles: range) -> None:
        _sum_pairs(titles.start, titles.stop, walk, terms, games.rows, (h, v))
        part = slice(starts[titles.start], starts[titles.stop])
        for side in (h[part], v[part]):
            side /= games.n[part]
            if geometric:
                np.exp(side, out=side)

    in_threads(score, _tasks(ratings))
    return h, v


def _tasks(ratings: Ratings) -> list[range]:
    titles = range(ratings.n_titles)
    return [titles[start : start + _TITLES_PER_TASK] for start in titles[::_TITLES_PER_TASK]]


@kernel
def _count_pairs(start: int, stop: int, walk: Walk, vote: Floats, min_common_votes: int, found: Ints) -> int:
    """Counts the games whose first title is in start:stop, and writes those that fit into the columns of `found`."""
    title_starts, entry, voter, voter_starts, title = walk
    tally, count = np.zeros((len(title_starts) - 1, 3), np.int32), 0
    for i in range(start, stop):
        for k in range(title_starts[i], title_starts[i + 1]):
            own = vote[entry[k]]
            for later in range(np.uint64(entry[k] + 1), voter_starts[voter[k] + 1]):
                j, other = title[later], vote[later]
                tally[j, 0] += 1
                tally[j, 1] += own > other
                tally[j, 2] += own < other
        for j in range(i + 1, len(tally)):
            if tally[j, 0] >= min_common_votes:
                if count < found.shape[1]:
                    found[0, count], found[1, count] = i, j
                    found[2, count], found[3, count], found[4, count] = tally[j, 0], tally[j, 1], tally[j, 2]
                count += 1
            tally[j, 0] = tally[j, 1] = tally[j, 2] = 0
    return count


@kernel
def _sum_pairs(
    start: int, stop: int, walk: Walk, terms: Floats, rows: tuple[Ints, Ints], sides: tuple[Floats, Floats]
) -> None:
    """Sums each side's `terms` over the common voters of the games whose first title is in start:stop."""
    title_starts, entry, voter, voter_starts, title = walk
    (game_starts, second), (h, v) = rows, sides
    sums = np.zeros((len(title_starts) - 1, 2))
    for i in range(start, stop):
        if game_starts[i] == game_starts[i + 1]:
            continue
        # Only the cells of this title's games are read, so only they are cleared.
        for game in range(game_starts[i], game_starts[i + 1]):
            sums[second[game], 0] = sums[second[game], 1] = 0.0
        for k in range(title_starts[i], title_starts[i + 1]):
            own = terms[entry[k]]
            for later in range(np.uint64(entry[k] + 1), voter_starts[voter[k] + 1]):
                j = title[later]
                sums[j, 0] += own
                sums[j, 1] += terms[later]
        for game in range(game_starts[i], game_starts[i + 1]):
            h[game], v[game] = sums[second[game], 0], sums[second[game], 1]
