"""Swing, from Yang et al., "Large Scale Product Graph Construction for Recommendation in E-commerce" (2020).

    swing(i, j) = Σ over unordered pairs of voters u, v of both titles of  w_u · w_v / (α + |I_u ∩ I_v|)

where I_u is the set of u's titles and w_u = 1 / √|I_u|. It is summed only for the pairs of titles that are asked for,
each once. A pair's *owner* is its less-voted title, so only a pair of two crowded titles ever needs a sample.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vnrank.settings.recommend import SwingSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.support.shortlists import PADDING
from vnrank.votes.cooccurrence import burst_say, most_voted_first
from vnrank.votes.ratings import Ratings

# One pass over all voters takes work in proportion to the sum of the squares of the titles' votes. This is nine times
# that of VNDB in 2026. Past it, each owner has a pass over its own voters, and no more than LARGE_DUMP_SAMPLE of them.
MOST_WORK = 5e10
LARGE_DUMP_SAMPLE = 1000
TASKS = 8


@dataclass(frozen=True)
class Swing:
    """The arrays have the shape of the lists. A pair with fewer than two common voters has 0."""

    raw: Floats  # as defined above
    trusted: Floats  # with each w_u multiplied by the voter's weight, and by the burst weights of their two votes
    sampled_titles: int


class _Pairs(NamedTuple):
    """Title i owns the pairs `starts[i]:starts[i + 1]`."""

    starts: Ints
    partner: Ints


class _Members(NamedTuple):
    """A matrix of voters by groups, both ways. The arrays are unsigned, as in `Walk`."""

    voter_starts: Ints
    group: Ints
    group_starts: Ints
    voter: Ints  # ascending within a group
    value: Floats  # beside `voter`

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "_Members":
        columns = matrix.tocsc()
        indices = matrix.indptr, matrix.indices, columns.indptr, columns.indices
        starts, group, group_starts, voter = (own.astype(np.int32, copy=False).view(np.uint32) for own in indices)
        return cls(starts, group, group_starts, voter, columns.data)


def swing_scores(ratings: Ratings, other: Ints, settings: SwingSettings) -> Swing:
    """Of each title with each title in its list, `other`."""
    n_titles, counts, walk = ratings.n_titles, ratings.vote_counts, ratings.walk
    place, (title, slot) = np.argsort(most_voted_first(ratings)), np.nonzero(other != PADDING)
    listed = other[title, slot].astype(np.int64)
    smaller = np.where(place[title] > place[listed], title, listed)
    keys, pair = np.unique(smaller * n_titles + (title + listed - smaller), return_inverse=True)
    owner, partner = np.divmod(keys, n_titles)

    is_large = np.sum(counts**2.0) > MOST_WORK
    # Whoever raises the setting accepts the work.
    is_capped = is_large and settings.max_voters <= SwingSettings().max_voters
    size = min(settings.max_voters, LARGE_DUMP_SAMPLE) if is_capped else settings.max_voters
    votes, sums = ratings.matrix(burst_say(ratings).astype(np.float32)), np.zeros((len(keys), 2))

    def sum_over(voters: Ints, chosen: Ints | slice, tasks: int) -> Floats:
        pairs = _Pairs(np.append(0, np.bincount(owner[chosen], minlength=n_titles).cumsum()), partner[chosen])
        return _sums(votes[voters], ratings.weight[voters], pairs, settings, tasks)

    def sum_apart(own: int) -> None:
        voters, scale = walk.voter[walk.title_starts[own] : walk.title_starts[own + 1]], 1.0
        if len(voters) > size:
            # 1 / the chance that a pair of its voters is drawn, so that the sums stay unbiased.
            scale = len(voters) * (len(voters) - 1) / (size * (size - 1))
            voters = np.random.default_rng((settings.seed, ratings.ids[own])).choice(voters, size, replace=False)
        owned = slice(*np.searchsorted(owner, [own, own + 1]))
        sums[owned] = scale * sum_over(voters, owned, 1)

    is_apart = is_large | (counts[owner] > size)
    in_threads(sum_apart, np.unique(owner[is_apart]).tolist())
    if not is_apart.all():
        # Long lists are visited most, and side by side they stay in the processor's cache.
        voters = np.argsort(-ratings.list_lengths, kind="stable")[: np.count_nonzero(ratings.list_lengths > 1)]
        sums[~is_apart] = sum_over(voters, np.flatnonzero(~is_apart), TASKS)
    scores = np.zeros((2, *other.shape))
    scores[:, title, slot] = sums[pair].T
    return Swing(scores[0], scores[1], len(np.unique(owner[counts[owner] > size])))


def _sums(votes: sparse.csr_array, weight: Floats, pairs: _Pairs, settings: SwingSettings, tasks: int) -> Floats:
    """[pairs, (raw, trusted)] over some voters. `votes` are their burst weights, voters by titles."""
    titles, starts = _Members.of(votes), np.zeros(len(weight) + 1, np.int32)
    pair, say = _find_pairs(titles, votes.data, weight, pairs, starts)
    common = _Members.of(sparse.csr_array((say, pair, starts), shape=(len(weight), len(pairs.partner))))
    list_weight = np.diff(votes.indptr).astype(np.float64) ** -settings.list_power
    worth = 1 / (settings.alpha + np.arange(np.diff(votes.indptr).max(initial=0) + 1).clip(1))

    def part(task: int) -> Floats:
        return _sum_voter_pairs(titles, common, list_weight, worth, np.arange(task, len(weight), tasks))

    return np.sum(in_threads(part, range(tasks)), axis=0) if tasks > 1 else part(0)


@kernel
def _find_pairs(titles: _Members, burst: Floats, weight: Floats, pairs: _Pairs, starts: Ints) -> tuple[Ints, Floats]:
    """The rows of a matrix of voters by the pairs that they have both titles of, with their say. Fills `starts`."""
    pair, say = np.empty(0, np.int32), np.empty(0, np.float32)
    for is_writing in (False, True):  # The first round only counts.
        entry_of, found = np.full(len(pairs.starts), -1), 0
        for u in range(len(weight)):
            first, end = np.int64(titles.voter_starts[u]), np.int64(titles.voter_starts[u + 1])
            for entry in range(first, end):
                entry_of[titles.group[entry]] = entry
            for entry in range(first, end):
                for own in range(pairs.starts[titles.group[entry]], pairs.starts[titles.group[entry] + 1]):
                    second = entry_of[pairs.partner[own]]
                    if is_writing and second >= first:
                        pair[found], say[found] = own, weight[u] * burst[entry] * burst[second]
                    found += second >= first
            starts[u + 1] = found
        if not is_writing:
            pair, say = np.empty(found, np.int32), np.empty(found, np.float32)
    return pair, say


@kernel
def _sum_voter_pairs(titles: _Members, common: _Members, list_weight: Floats, worth: Floats, voters: Ints) -> Floats:
    """Pairs each of `voters` with every voter before. `worth[k]` is 1 / (α + k)."""
    sums, shared = np.zeros((len(common.group_starts) - 1, 2)), np.zeros(len(list_weight), np.uint16)
    one = np.uint64(1)
    for u in voters:
        if common.voter_starts[u] == common.voter_starts[u + 1]:
            continue
        shared[:u] = 0
        for title in titles.group[titles.voter_starts[u] : titles.voter_starts[u + 1]]:
            slot = np.uint64(titles.group_starts[title])
            while titles.voter[slot] != u:
                shared[titles.voter[slot]] += 1
                slot += one
        for pair in common.group[common.voter_starts[u] : common.voter_starts[u + 1]]:
            slot, raw, trusted = np.uint64(common.group_starts[pair]), 0.0, 0.0
            while common.voter[slot] != u:
                term = list_weight[common.voter[slot]] * worth[shared[common.voter[slot]]]
                raw += term
                trusted += term * common.value[slot]
                slot += one
            sums[pair, 0] += list_weight[u] * raw
            sums[pair, 1] += list_weight[u] * common.value[slot] * trusted
    return sums
