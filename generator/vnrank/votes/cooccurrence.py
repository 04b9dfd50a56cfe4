"""How many voters two titles share, a block of rows at a time so that memory stays bounded."""

from dataclasses import dataclass

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.votes.ratings import Ratings, Walk


def most_voted_first(ratings: Ratings) -> Ints:
    return np.argsort(-ratings.vote_counts, kind="stable")


def burst_say(ratings: Ratings) -> Floats:
    """For each entry, what a burst leaves of its say about which titles go together: its burst weight, squared.

    A burst keeps the weight of an ordinary month. That is harmless in a mean, but here all of it may point at one hit.
    """
    return ratings.burst_weight**2


@dataclass(frozen=True)
class Cooccurrence:
    """XᵀX, for a matrix X of voters by titles. Rows and columns are *places*: place 0 is the most-voted title's."""

    titles: Ints  # the title at each place
    _walk: Walk  # with places for its titles
    _values: Floats

    @classmethod
    def of(cls, ratings: Ratings, values: Floats) -> "Cooccurrence":
        """`values` are X, one for each entry."""
        titles = most_voted_first(ratings)
        places = np.argsort(titles).astype(np.uint32)[ratings.title]
        return cls(titles, ratings.walk._replace(title=places), values.astype(np.float32))

    def rows(self, places: Ints | slice) -> Floats:
        """float32 [places, all places]"""
        titles = self.titles[places]
        sums = np.zeros((len(titles), len(self.titles)), np.float32)
        _sum_voters(self._walk, self._values, titles, sums)
        return sums


@kernel
def _sum_voters(walk: Walk, values: Floats, titles: Ints, sums: Floats) -> None:
    title_starts, entry, voter, voter_starts, place = walk
    for i in range(len(titles)):
        row = sums[i]
        for visit in range(title_starts[titles[i]], title_starts[titles[i] + 1]):
            own = values[entry[visit]]
            for other in range(voter_starts[voter[visit]], voter_starts[voter[visit] + 1]):
                row[place[other]] += own * values[other]
