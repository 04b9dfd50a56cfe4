"""Swing, from Yang et al., "Large Scale Product Graph Construction for Recommendation in E-commerce" (2020).

    swing(i, j) = Σ over unordered pairs of voters u, v of both titles of  w_u · w_v / (α + |I_u ∩ I_v|)

where I_u is the set of u's titles and w_u = 1 / √|I_u|. Each pair of titles is summed once, from the voters of the
less-voted one. So no two threads add to one sum, and only a pair of two crowded titles ever needs a sample.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from pydantic import Field
from scipy import sparse

from vnrank.model.ratings import Ratings
from vnrank.recommend.cooccurrence import most_voted_first
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.support.settings_table import Section

# Two voters' overlap on the most-voted titles is counted from two 64-bit words, which is faster than walking lists.
HITS = 128
TITLES_A_TASK = 16


class SwingSettings(Section):
    alpha: float = Field(default=1.0, ge=0, le=1e6, description="Added to the number of titles that two voters share.")
    list_power: float = Field(
        default=0.5, ge=0, le=2, description="A voter weighs 1 / (their number of titles) to this power."
    )
    max_voters: int = Field(
        default=40_000, ge=2, description="A title with more voters is scored from a sample of this many."
    )
    seed: int = Field(default=0, ge=0, description="Seed of that sample.")


@dataclass(frozen=True)
class Swing:
    pairs: sparse.csr_array  # titles by titles, each pair once: in the row of its less-voted title
    sampled_titles: int

    def rows(self, rows: slice) -> Floats:
        """A run of rows of the whole symmetric matrix, dense."""
        block = self.pairs[rows].toarray()
        _copy_columns(self.pairs.indptr, self.pairs.indices, self.pairs.data, rows.start, block)
        return block

    def row_sums(self) -> Floats:
        ones = np.ones(self.pairs.shape[0])
        return self.pairs @ ones + ones @ self.pairs


class _Libraries(NamedTuple):
    """Each voter's titles, named by their place: 0 is the most voted. Unsigned, so numba skips its sign checks."""

    starts: Ints
    places: Ints  # ascending for each voter
    weight: Floats
    hits: Ints  # [2, voters]: a bit for each of the first HITS places


def swing_scores(ratings: Ratings, settings: SwingSettings) -> Swing:
    """Raw Swing of every pair of titles. It is 0 for a pair with fewer than two common voters."""
    n_titles = ratings.n_titles
    by_votes = most_voted_first(ratings)
    place = np.argsort(by_votes)
    voters_at = ratings.matrix(np.ones(len(ratings.title), np.int8)).T.tocsr()[by_votes]
    libraries = _libraries(voters_at.T.tocsr(), settings.list_power)
    room = voters_at.indptr.astype(np.uint32)

    def score_titles(first: int) -> sparse.csr_array:
        seen = np.empty(room[-1], np.uint32)
        places = place[first : first + TITLES_A_TASK]
        block = np.zeros((len(places), n_titles))
        for row, p in zip(block, places, strict=True):
            voters, scale = _sample(voters_at.indices[room[p] : room[p + 1]], ratings.ids[by_votes[p]], settings)
            _add_voter_pairs_of(row[:p], voters, libraries, settings.alpha, room, seen)
            row[:p] *= scale
        return _sparse(block.take(place, axis=1))

    pairs = sparse.vstack(in_threads(score_titles, range(0, n_titles, TITLES_A_TASK)), format="csr")
    # The most-voted title is never the less-voted one of a pair.
    return Swing(pairs, int((ratings.vote_counts[by_votes[1:]] > settings.max_voters).sum()))


def _libraries(voted: sparse.csr_array, list_power: float) -> _Libraries:
    on_hits = voted[:, :HITS]
    on_hits.resize(voted.shape[0], HITS)
    return _Libraries(
        starts=voted.indptr.astype(np.uint32),
        places=voted.indices.astype(np.uint32),
        weight=np.diff(voted.indptr).astype(np.float64) ** -list_power,
        hits=np.packbits(on_hits.toarray(), axis=1).view(np.uint64).T.copy(),
    )


def _sample(voters: Ints, title_id: int, settings: SwingSettings) -> tuple[Ints, float]:
    """(at most max_voters of `voters`, 1 / the chance that a given pair is among them), so sums stay unbiased."""
    n, kept = len(voters), settings.max_voters
    if n <= kept:
        return voters, 1.0
    drawn = np.random.default_rng([settings.seed, title_id]).choice(voters, kept, replace=False)
    return np.sort(drawn), n * (n - 1) / (kept * (kept - 1))


def _sparse(block: Floats) -> sparse.csr_array:
    """Several times faster than scipy's own conversion."""
    cells = np.flatnonzero(block > 0).astype(np.int32)
    starts = np.searchsorted(cells, np.arange(0, block.size + 1, block.shape[1])).astype(np.int32)
    return sparse.csr_array((block.ravel()[cells], cells % block.shape[1], starts), shape=block.shape)


def _add_voter_pairs_of(row: Floats, voters: Ints, libraries: _Libraries, alpha: float, room: Ints, seen: Ints) -> None:
    """Scores the title at place len(row) against each place before it."""
    starts, places, weight, hits = libraries
    voters = voters[places[starts[voters]] < len(row)]
    # All these voters share the title itself, which the kernel counts only if it is a hit.
    offset = float(alpha + (len(row) >= HITS))
    shared, term = np.zeros(len(voters), np.uint32), np.empty(len(voters))
    lists = (starts[voters], starts[voters + 1], places)
    _add_voter_pairs(
        row, *lists, weight[voters], hits[0][voters], hits[1][voters], offset, room, room.copy(), seen, shared, term
    )


@kernel
def _add_voter_pairs(
    row: Floats,
    first: Ints,
    last: Ints,
    places: Ints,
    weight: Floats,
    low_hits: Ints,
    high_hits: Ints,
    offset: float,
    room: Ints,
    filled: Ints,
    seen: Ints,
    shared: Ints,
    term: Floats,
) -> None:
    """Pairs each voter u with every voter v before. Those who voted on place q are `seen[room[q]:filled[q]]`."""
    own = len(row)
    for u in range(len(weight)):
        for entry in range(first[u], last[u]):
            q = places[entry]
            if q >= HITS and q != own:
                for slot in range(room[q], filled[q]):
                    shared[seen[slot]] += 1

        low, high = low_hits[u], high_hits[u]
        for v in range(u):
            overlap = np.int32(shared[v] + _bit_count(low & low_hits[v]) + _bit_count(high & high_hits[v]))
            # Unlike `/`, np.divide has no test for zero to keep the loop from being vectorised.
            term[v] = np.divide(weight[v], offset + overlap)
            shared[v] = 0

        for entry in range(first[u], last[u]):
            q = places[entry]
            if q < own:
                total = 0.0
                for slot in range(room[q], filled[q]):
                    total += term[seen[slot]]
                row[q] += weight[u] * total
            seen[filled[q]] = u
            filled[q] += 1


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
