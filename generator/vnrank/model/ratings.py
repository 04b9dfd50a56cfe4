"""The votes on ranked titles, as the integer-indexed arrays that every method reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vnrank.sources.vndb.votes import Votes
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError


class ByTitle(NamedTuple):
    """The votes on title i are `entry[starts[i]:starts[i + 1]]`, in voter order: positions in `Ratings.vote`."""

    starts: Ints
    entry: Ints
    voter: Ints


@dataclass(frozen=True)
class Ratings:
    """Voter u's votes are entries `starts[u]:starts[u + 1]`, in title order. Every voter has at least one."""

    ids: Ints  # int32: VNDB's number of each title index, ascending
    starts: Ints  # int64
    title: Ints  # int32
    vote: Ints  # int16, 10 to 100
    percentile: Floats  # float64
    day: Ints  # int32: days since 1970, or NO_DAY

    @classmethod
    def on_titles(cls, votes: Votes, ids: Ints) -> "Ratings":
        """The votes on the titles `ids` (ascending). Some of these titles may have none."""
        index = np.full(max(votes.title.max(initial=0), ids.max(initial=0)) + 1, -1, np.int32)
        index[ids] = np.arange(len(ids))
        title = index[votes.title]
        kept = title >= 0
        lengths = np.bincount(votes.voter[kept])
        return cls(
            ids=ids.astype(np.int32),
            starts=np.concatenate([[0], np.cumsum(lengths[lengths > 0])]).astype(np.int64),
            title=title[kept],
            vote=votes.vote[kept],
            percentile=sample_percentiles(votes)[kept],
            day=votes.day[kept],
        )

    @classmethod
    def on_ranked_titles(cls, votes: Votes, min_votes: int) -> "Ratings":
        counts = np.bincount(votes.title)
        if counts.max(initial=0) < min_votes:
            raise VnrankError(
                f"No title has {min_votes} counted votes: the most is {counts.max(initial=0)}. "
                "Lower --min-votes, or use a fuller dump."
            )
        return cls.on_titles(votes, np.flatnonzero(counts >= min_votes))

    @property
    def n_titles(self) -> int:
        return len(self.ids)

    @property
    def n_voters(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def list_lengths(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def vote_counts(self) -> Ints:
        return np.bincount(self.title, minlength=self.n_titles)

    @cached_property
    def voter(self) -> Ints:
        """The voter of each entry."""
        return np.repeat(np.arange(self.n_voters, dtype=np.int32), self.list_lengths)

    @cached_property
    def by_title(self) -> ByTitle:
        columns = self.matrix(np.arange(len(self.title), dtype=np.int32)).tocsc()
        return ByTitle(columns.indptr.astype(np.int64), columns.data, columns.indices.astype(np.int32))

    def matrix(self, values: Floats | Ints) -> sparse.csr_array:
        """Voters by titles, with one of `values` for each entry."""
        return sparse.csr_array((values, self.title, self.starts), shape=(self.n_voters, self.n_titles))


def sample_percentiles(votes: Votes) -> Floats:
    """(lower + 0.5 × other equal + 1) / (n + 1) of each vote, among all n counted votes of its voter."""
    _, group, equal = np.unique(
        votes.voter.astype(np.int64) * 128 + votes.vote, return_inverse=True, return_counts=True
    )
    lengths = np.bincount(votes.voter)
    lower = (np.cumsum(equal) - equal)[group] - (np.cumsum(lengths) - lengths)[votes.voter]
    return (lower + 0.5 * (equal[group] - 1) + 1) / (lengths[votes.voter] + 1)
