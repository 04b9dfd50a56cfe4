"""Swing, from Yang et al., "Large Scale Product Graph Construction for Recommendation in E-commerce" (2020).

    swing(i, j) = Σ over unordered pairs of voters u, v of both titles of  w_u · w_v / (α + |I_u ∩ I_v|)

where I_u is the set of u's titles and w_u = 1 / √|I_u|. It is summed only for the pairs of titles that are asked for,
each once, from the voters of the less-voted one. So only a pair of two crowded titles ever needs a sample.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vnrank.settings.recommend import SwingSettings
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.support.shortlists import PADDING
from vnrank.votes.cooccurrence import most_voted_first
from vnrank.votes.ratings import Ratings, Walk

# Two voters' overlap on the most-voted titles is counted from bits, which is faster than walking their lists.
HITS = 8 * 64
TASKS = 32
# Work grows with the squares of the titles' voters. Their sum is held to this, nine times that of VNDB in 2026.
MOST_WORK = 5e10


@dataclass(frozen=True)
class Swing:
    """The arrays have the shape of the lists. A pair with fewer than two common voters has 0."""

    raw: Floats  # as defined above
    trusted: Floats  # with each w_u multiplied by the voter's weight, and by the burst weights of their two votes
    sampled_titles: int


class _Voters(NamedTuple):
    list_weight: Floats  # w_u
    weight: Floats  # `Ratings.weight`
    hits: Ints  # [voters, words]: a bit for each hit
    burst_weight: Floats  # of each entry
    is_drawn: Bools  # of each visit of the walk


class _Pairs(NamedTuple):
    """Title i is the less-voted one of the pairs `starts[i]:starts[i + 1]`."""

    starts: Ints
    partner: Ints
    sums: Floats  # [pairs, (raw, trusted)]


def swing_scores(ratings: Ratings, other: Ints, settings: SwingSettings) -> Swing:
    """Of each title with each title in its list, `other`."""
    n_titles, by_votes = ratings.n_titles, most_voted_first(ratings)
    place, (title, slot) = np.argsort(by_votes), np.nonzero(other != PADDING)
    listed = other[title, slot].astype(np.int64)
    smaller = np.where(place[title] > place[listed], title, listed)
    keys, pair = np.unique(smaller * n_titles + (title + listed - smaller), return_inverse=True)
    owner, partner = np.divmod(keys, n_titles)
    pairs = _Pairs(np.searchsorted(owner, np.arange(n_titles + 1)), partner, np.zeros((len(keys), 2)))

    is_drawn, scale = _samples(ratings, np.unique(owner), settings)
    list_weight = ratings.list_lengths.astype(np.float64) ** -settings.list_power
    voters = _Voters(list_weight, ratings.weight, _hit_bits(ratings, place), ratings.burst_weight, is_drawn)
    walk, is_hit, alpha = ratings.walk, place < HITS, float(settings.alpha)
    in_threads(lambda task: _sum_pairs(walk, voters, is_hit, by_votes[task::TASKS].copy(), alpha, pairs), range(TASKS))
    sums = np.zeros((2, *other.shape))
    sums[:, title, slot] = (pairs.sums * scale[owner, None])[pair].T
    return Swing(sums[0], sums[1], int((scale > 1).sum()))


def sample_size(vote_counts: Ints, max_voters: int) -> int:
    """`max_voters`, or fewer if that would be too much work. Whoever raises the setting accepts the work."""
    size = max_voters
    while size <= SwingSettings().max_voters and np.sum(np.minimum(vote_counts, size) ** 2.0) > MOST_WORK:
        size = int(0.95 * size)
    return size


def _samples(ratings: Ratings, titles: Ints, settings: SwingSettings) -> tuple[Bools, Floats]:
    """(which visits are drawn, for each title 1 / the chance that a pair of its voters is), so sums stay unbiased."""
    counts, kept = ratings.vote_counts, sample_size(ratings.vote_counts, settings.max_voters)
    is_drawn, scale = np.ones(len(ratings.title), bool), np.ones(ratings.n_titles)
    for title in titles[counts[titles] > kept]:
        n, rng = int(counts[title]), np.random.default_rng((settings.seed, ratings.ids[title]))
        is_drawn[int(ratings.walk.title_starts[title]) + rng.choice(n, n - kept, replace=False)] = False
        scale[title] = n * (n - 1) / (kept * (kept - 1))
    return is_drawn, scale


def _hit_bits(ratings: Ratings, place: Ints) -> Ints:
    bits, places = np.zeros((ratings.n_voters, HITS // 64), np.uint64), place[ratings.title]
    word, bit = np.divmod(places[places < HITS], 64)
    np.add.at(bits.reshape(-1), ratings.voter[places < HITS] * bits.shape[1] + word, np.uint64(1) << bit.astype("u8"))
    return bits


@kernel
def _sum_pairs(walk: Walk, voters: _Voters, is_hit: Bools, titles: Ints, alpha: float, pairs: _Pairs) -> None:
    """For each of `titles`, pairs each of its voters u with every voter v before."""
    start, own_entry, voter, voter_starts, title = walk
    pair_of = np.full(len(is_hit), -1)
    # Of the voters gone through so far, those who have title q are `seen[start[q]:end[q]]`.
    seen, say, end = np.empty(len(title), np.uint32), np.empty(len(title)), start.copy()
    for own in titles:
        for pair in range(pairs.starts[own], pairs.starts[own + 1]):
            pair_of[pairs.partner[pair]] = pair
        room = np.int64(start[own + 1] - start[own])
        hits, list_weight = np.empty((HITS // 64, room), np.uint64), np.empty(room)
        shared, term, count = np.zeros(room, np.uint32), np.empty(room), 0
        # All these voters share the title itself, which the bits count only if it is a hit.
        offset = alpha + (not is_hit[own])
        for visit in range(start[own], start[own + 1]):
            u, is_needed = voter[visit], False
            for entry in range(voter_starts[u], voter_starts[u + 1]):
                is_needed |= pair_of[title[entry]] >= 0
            if not (is_needed and voters.is_drawn[visit]):
                continue

            # Count the titles that u shares with each v, and so find what the pair is worth.
            for entry in range(voter_starts[u], voter_starts[u + 1]):
                q = title[entry]
                if not is_hit[q] and q != own:
                    for slot in range(start[q], end[q]):
                        shared[seen[slot]] += 1
            for word in range(len(hits)):
                bits = hits[word, count] = voters.hits[u, word]
                if bits:
                    for v in range(count):
                        shared[v] += _bit_count(bits & hits[word, v])
            for v in range(count):
                # Unlike `/`, np.divide has no test for zero to keep the loop from being vectorised.
                term[v], shared[v] = np.divide(list_weight[v], offset + shared[v]), 0

            # Credit it to each partner that they share, and enter u among those seen.
            list_weight[count] = voters.list_weight[u]
            for entry in range(voter_starts[u], voter_starts[u + 1]):
                q = title[entry]
                if pair_of[q] >= 0:
                    raw = trusted = 0.0
                    for slot in range(start[q], end[q]):
                        raw += term[seen[slot]]
                        trusted += term[seen[slot]] * say[slot]
                    say[end[q]] = voters.weight[u] * voters.burst_weight[own_entry[visit]] * voters.burst_weight[entry]
                    pairs.sums[pair_of[q], 0] += list_weight[count] * raw
                    pairs.sums[pair_of[q], 1] += list_weight[count] * say[end[q]] * trusted
                seen[end[q]] = count
                end[q] += 1
            count += 1
        for q in range(len(pair_of)):
            pair_of[q], end[q] = -1, start[q]


@kernel
def _bit_count(word: np.uint64) -> np.uint64:
    """The compiler knows this idiom, and uses the processor's own instruction for it."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)
