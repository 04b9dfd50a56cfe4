"""Swing, from Yang et al., "Large Scale Product Graph Construction for Recommendation in E-commerce" (2020).

    swing(i, j) = Σ over unordered pairs of voters u, v of both titles of  w_u · w_v / (α + |I_u ∩ I_v|)

where I_u is the set of u's titles and w_u = 1 / √|I_u|. Each pair of titles is summed once, from the voters of the
less-voted one. So no two threads add to one sum, and only a pair of two crowded titles ever needs a sample.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from vnrank.settings.recommend import SwingSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.votes.cooccurrence import most_voted_first
from vnrank.votes.ratings import Ratings

# Two voters' overlap on the most-voted titles is counted from two 64-bit words, which is faster than walking lists.
HITS = 128
TITLES_A_TASK = 16
# Work grows with the squares of the titles' voters. Their sum is held to this, nine times that of VNDB in 2026.
MOST_WORK = 5e10


@dataclass(frozen=True)
class PairScores:
    """A symmetric matrix of titles by titles, which holds each pair once: in the row of its less-voted title."""

    pairs: sparse.csr_array

    def rows(self, rows: slice) -> Floats:
        """A run of rows of the whole matrix, dense."""
        block = self.pairs[rows].toarray()
        _copy_columns(self.pairs.indptr, self.pairs.indices, self.pairs.data, rows.start, block)
        return block

    def row_sums(self) -> Floats:
        ones = np.ones(self.pairs.shape[0], self.pairs.dtype)
        return self.pairs @ ones + ones @ self.pairs


@dataclass(frozen=True)
class Swing:
    raw: PairScores  # as defined above
    trusted: PairScores  # with each w_u multiplied by the voter's `Ratings.weight`
    sampled_titles: int


class _Voters(NamedTuple):
    """Voter u's titles are `places[first[u]:last[u]]`, ascending. Place 0 is that of the most-voted title."""

    first: Ints
    last: Ints
    places: Ints
    weight: Floats  # w_u
    trust: Floats
    low_hits: Ints  # a bit for each of the first 64 places
    high_hits: Ints  # and for each of the next 64

    def only(self, chosen: Ints) -> "_Voters":
        columns: list[Any] = [values if values is self.places else values[chosen] for values in self]
        return _Voters(*columns)


class _Register(NamedTuple):
    """Of the voters gone through so far, those who have the title at place q are `voter[start[q]:end[q]]`."""

    start: Ints
    end: Ints
    voter: Ints


def swing_scores(ratings: Ratings, settings: SwingSettings) -> Swing:
    """Swing of every pair of titles. It is 0 for a pair with fewer than two common voters."""
    n_titles = ratings.n_titles
    by_votes = most_voted_first(ratings)
    place = np.argsort(by_votes)
    voters_at = ratings.matrix(np.ones(len(ratings.title), np.int8)).T.tocsr()[by_votes]
    everyone = _all_voters(voters_at.T.tocsr(), ratings.weight, settings.list_power)
    room, most = voters_at.indptr.astype(np.uint32), sample_size(ratings.vote_counts, settings.max_voters)

    def score_titles(first: int) -> tuple[sparse.csr_array, sparse.csr_array]:
        scratch = np.empty(room[-1], np.uint32)
        places = place[first : first + TITLES_A_TASK]
        block = np.zeros((len(places), n_titles, 2))
        for row, own in zip(block, places, strict=True):
            seed = settings.seed, ratings.ids[by_votes[own]]
            chosen, scale = _sample(voters_at.indices[room[own] : room[own + 1]], most, seed)
            voters = everyone.only(chosen[everyone.places[everyone.first[chosen]] < own])
            # All these voters share the title itself, which the kernel counts only if it is a hit.
            offset = float(settings.alpha + (own >= HITS))
            _add_voter_pairs(row[:own], voters, _Register(room, room.copy(), scratch), offset, scale)
        return _sparse(block, place)

    raw, trusted = zip(*in_threads(score_titles, range(0, n_titles, TITLES_A_TASK)), strict=True)
    # The most-voted title is never the less-voted one of a pair.
    sampled = int((ratings.vote_counts[by_votes[1:]] > most).sum())
    return Swing(PairScores(sparse.vstack(raw, "csr")), PairScores(sparse.vstack(trusted, "csr")), sampled)


def _all_voters(voted: sparse.csr_array, trust: Floats, list_power: float) -> _Voters:
    on_hits = voted[:, :HITS]
    on_hits.resize(voted.shape[0], HITS)
    low_hits, high_hits = np.packbits(on_hits.toarray(), axis=1).view(np.uint64).T.copy()
    # Unsigned indices spare numba a test for negative ones in the inner loops.
    starts, weight = voted.indptr.astype(np.uint32), np.diff(voted.indptr).astype(np.float64) ** -list_power
    return _Voters(starts[:-1], starts[1:], voted.indices.astype(np.uint32), weight, trust, low_hits, high_hits)


def sample_size(vote_counts: Ints, max_voters: int) -> int:
    """`max_voters`, or fewer if that would be too much work. Whoever raises the setting accepts the work."""
    size = max_voters
    while size <= SwingSettings().max_voters and np.sum(np.minimum(vote_counts, size) ** 2.0) > MOST_WORK:
        size = int(0.95 * size)
    return size


def _sample(voters: Ints, kept: int, seed: tuple[int, int]) -> tuple[Ints, float]:
    """(at most `kept` of `voters`, 1 / the chance that a given pair is among them), so sums stay unbiased."""
    n = len(voters)
    if n <= kept:
        return voters, 1.0
    drawn = np.random.default_rng(seed).choice(voters, kept, replace=False)
    return np.sort(drawn), n * (n - 1) / (kept * (kept - 1))


def _sparse(block: Floats, place: Ints) -> tuple[sparse.csr_array, sparse.csr_array]:
    """(raw, trusted) with columns in title order, from rows of [place, 2]. Several times faster than scipy's way."""
    shape = block.shape[:2]
    row, column = np.divmod(np.flatnonzero((block[:, :, 0] > 0).take(place, axis=1)).astype(np.int32), shape[1])
    raw, trusted = block.reshape(-1, 2).take(row * shape[1] + place.take(column), axis=0).T
    structure = column, np.searchsorted(row, np.arange(shape[0] + 1)).astype(np.int32)
    raw, trusted = (sparse.csr_array((values, *structure), shape) for values in (raw.copy(), trusted.astype("f4")))
    return raw, trusted


@kernel
def _add_voter_pairs(row: Floats, voters: _Voters, seen: _Register, offset: float, scale: float) -> None:
    """Adds to `row` the raw and trusted Swing of the title at place len(row) with each place before it.

    Each voter u is paired with every voter v before.
    """
    own, count = len(row), len(voters.weight)
    first, last, places, weight, trust, low_hits, high_hits = voters
    start, end, voter = seen
    shared, term = np.zeros(count, np.uint32), np.empty((count, 2))
    for u in range(count):
        # Count the titles that u shares with each v, apart from the hits.
        for q in places[first[u] : last[u]]:
            if q >= HITS and q != own:
                for slot in range(start[q], end[q]):
                    shared[voter[slot]] += 1

        # Add the hits, and so find what the pair (u, v) is worth.
        low, high = low_hits[u], high_hits[u]
        for v in range(u):
            overlap = np.int32(shared[v] + _bit_count(low & low_hits[v]) + _bit_count(high & high_hits[v]))
            # Unlike `/`, np.divide has no test for zero to keep the loop from being vectorised.
            worth = np.divide(weight[v], offset + overlap)
            term[v, 0], term[v, 1], shared[v] = worth, worth * trust[v], 0

        # Credit it to each more-voted title that they share, and enter u in the register.
        for q in places[first[u] : last[u]]:
            if q < own:
                raw = trusted = 0.0
                for slot in range(start[q], end[q]):
                    raw += term[voter[slot], 0]
                    trusted += term[voter[slot], 1]
                row[q, 0] += scale * weight[u] * raw
                row[q, 1] += scale * weight[u] * trust[u] * trusted
            voter[end[q]] = u
            end[q] += 1


@kernel
def _bit_count(word: np.uint64) -> np.uint64:
    """The compiler knows this idiom, and uses the processor's own instruction for it."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)


@kernel
def _copy_columns(starts: Ints, column: Ints, value: Floats, first: int, block: Floats) -> None:
    """Writes a sparse matrix's columns from `first` on into the rows of `block`. scipy would scan the whole matrix."""
    for row in range(len(starts) - 1):
        entry, end = starts[row], starts[row + 1]
        while entry < end:
            middle = entry + (end - entry) // 2
            if column[middle] < first:
                entry = middle + 1
            else:
                end = middle
        while entry < starts[row + 1] and column[entry] < first + len(block):
            block[column[entry] - first, row] = value[entry]
            entry += 1
