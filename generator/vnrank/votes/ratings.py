"""The votes on ranked titles, as the integer-indexed arrays that every method reads."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import kernel
from vnrank.votes.bursts import burst_weights
from vnrank.votes.counted import Votes
from vnrank.votes.trust import latest_day, list_weight


class Walk(NamedTuple):
    """What a kernel needs to go from a title to its voters, and on to their other titles.

    The votes on title i are `entry[title_starts[i]:title_starts[i + 1]]`, by the voters at the same places of `voter`.
    The arrays are unsigned, which spares numba a test for negative indices in every inner loop.
    """

    title_starts: Ints
    entry: Ints  # positions in `Ratings.vote`
    voter: Ints
    voter_starts: Ints  # `Ratings.starts`
    title: Ints  # `Ratings.title`


@dataclass(frozen=True)
class Ratings:
    """Voter u's votes are entries `starts[u]:starts[u + 1]`, in title order. Every voter has at least one."""

    ids: Ints  # int32: the id of each title, ascending
    starts: Ints  # int64
    title: Ints  # int32
    vote: Floats  # float64, 1 to 10
    day: Ints  # int32: days since 1970, or NO_DAY
    trust: Floats  # of each voter's account
    _source: tuple[Votes, Bools] = field(repr=False)  # all votes, and which of them these are

    @classmethod
    def on_titles(cls, votes: Votes, ids: Ints) -> "Ratings":
        """The votes on the titles `ids` (ascending). Some of these titles may have none."""
        index = np.full(max(votes.title_id.max(initial=0), ids.max(initial=0)) + 1, -1, np.int32)
        index[ids] = np.arange(len(ids))
        title = index[votes.title_id]
        kept = title >= 0
        lengths = np.bincount(votes.voter[kept], minlength=len(votes.trust))
        return cls(
            ids=ids.astype(np.int32),
            starts=np.concatenate([[0], np.cumsum(lengths[lengths > 0])]).astype(np.int64),
            title=title[kept],
            vote=votes.vote[kept],
            day=votes.day[kept],
            trust=votes.trust[lengths > 0],
            _source=(votes, kept),
        )

    @classmethod
    def on_ranked_titles(cls, votes: Votes, min_votes: int) -> "Ratings":
        counts = np.bincount(votes.title_id)
        if counts.max(initial=0) < min_votes:
            raise VnrankError(
                f"No title has {min_votes} counted votes: the most is {counts.max(initial=0)}. "
                "Lower min_votes, or use more votes."
            )
        return cls.on_titles(votes, np.flatnonzero(counts >= min_votes))

    def undefended(self) -> "Ratings":
        """The same votes, taken at face value."""
        votes, kept = self._source
        return replace(self, trust=np.ones(self.n_voters), _source=(replace(votes, is_defended=False), kept))

    @property
    def n_titles(self) -> int:
        return len(self.ids)

    @property
    def n_voters(self) -> int:
        return len(self.starts) - 1

    @property
    def is_defended(self) -> bool:
        return self._source[0].is_defended

    @cached_property
    def list_lengths(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def voter(self) -> Ints:
        """The voter of each entry."""
        return np.repeat(np.arange(self.n_voters, dtype=np.int32), self.list_lengths)

    @cached_property
    def others(self) -> Floats:
        """For each entry, how many more its list has, as a divisor: 1 in a list of one."""
        return np.repeat(np.maximum(self.list_lengths - 1.0, 1), self.list_lengths)

    @cached_property
    def beaten(self) -> Floats:
        """`beaten_in_list` of the votes."""
        return beaten_in_list(self.starts, self.vote)

    @cached_property
    def vote_counts(self) -> Ints:
        return np.bincount(self.title, minlength=self.n_titles)

    @cached_property
    def weight(self) -> Floats:
        """What each voter's word counts, from 0 to 1: their account's trust, and less for a short list."""
        return self.trust * list_weight(self.list_lengths, self.is_defended)

    @cached_property
    def cast_day(self) -> Ints:
        """When the server took each vote, or NO_DAY. Unlike `day`, a voter cannot choose it."""
        votes, kept = self._source
        return votes.cast_day[kept]

    @cached_property
    def today(self) -> int:
        return latest_day(self.voter, self.cast_day)

    @cached_property
    def voter_means(self) -> Floats:
        return self.sum_by_voter(self.vote) / self.list_lengths

    @property
    def liking(self) -> Floats:
        """Each vote less the mean of its voter's."""
        return self.vote - np.repeat(self.voter_means, self.list_lengths)

    @cached_property
    def burst_weight(self) -> Floats:
        """For each entry: 1, or less if it is part of a burst that disagrees with its title's other votes."""
        if not self.is_defended:
            return np.ones(len(self.vote))
        return burst_weights(self.title, self.cast_day, self.liking, self.weight[self.voter], self.today)

    @cached_property
    def vote_weight(self) -> Floats:
        """What each entry counts, from 0 to 1. Every method that defends itself weighs votes by this."""
        return self.weight[self.voter] * self.burst_weight

    @cached_property
    def weighted_counts(self) -> Floats:
        """Each title's votes, counted by `vote_weight`."""
        return self.sum_by_title(self.vote_weight)

    @cached_property
    def percentile(self) -> Floats:
        """(lower + 0.5 × other equal + 1) / (n + 1) of each vote, among all n counted votes of its voter."""
        votes, kept = self._source
        lengths = np.bincount(votes.voter)
        beaten = beaten_in_list(np.concatenate([[0], np.cumsum(lengths)]), votes.vote)
        return ((beaten + 1) / (lengths[votes.voter] + 1))[kept]

    @cached_property
    def walk(self) -> Walk:
        columns = self.matrix(np.arange(len(self.title), dtype=np.uint32)).tocsc()
        return Walk(
            title_starts=columns.indptr.astype(np.uint64),
            entry=columns.data,
            voter=columns.indices.astype(np.uint32),
            voter_starts=self.starts.view(np.uint64),
            title=self.title.view(np.uint32),
        )

    def matrix(self, values: Floats | Ints) -> sparse.csr_array:
        """Voters by titles, with one of `values` for each entry."""
        # Row starts of the same type as `title` spare scipy a widened copy of it.
        starts = self.starts.astype(np.int32)
        return sparse.csr_array((values, self.title, starts), shape=(self.n_voters, self.n_titles))

    def sum_by_title(self, values: Floats) -> Floats:
        return np.ones(self.n_voters) @ self.matrix(values)

    def sum_by_voter(self, values: Floats) -> Floats:
        return self.matrix(values) @ np.ones(self.n_titles)


def beaten_in_list(starts: Ints, values: Floats) -> Floats:
    """For each entry, how many others of its list have lower `values`, equal ones counting half."""
    beaten = np.empty(len(values))
    _count_beaten(starts.astype(np.uint64), values.astype(np.float64, copy=False), beaten)
    return beaten


@kernel
def _count_beaten(starts: Ints, values: Floats, beaten: Floats) -> None:
    # Comparing every pair runs as vector instructions, and beats sorting at any real length of list.
    for u in range(len(starts) - 1):
        for a in range(starts[u], starts[u + 1]):
            halves = -1  # The entry equals itself.
            for b in range(starts[u], starts[u + 1]):
                halves += int(values[b] < values[a]) + int(values[b] <= values[a])
            beaten[a] = halves / 2
