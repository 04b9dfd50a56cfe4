"""How many voters two titles share, a block of rows at a time so that memory stays bounded."""

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.votes.ratings import Ratings, Walk


def most_voted_first(ratings: Ratings) -> Ints:
    return np.argsort(-ratings.vote_counts, kind="stable")


def cooccurrence(ratings: Ratings, rows: Ints, voter_weight: Floats) -> Floats:
    """float32 [rows, all titles]: the summed weight of the voters who voted on both titles."""
    sums = np.zeros((len(rows), ratings.n_titles), np.float32)
    _sum_voters(ratings.walk, voter_weight.astype(np.float32), rows, sums)
    return sums


@kernel
def _sum_voters(walk: Walk, voter_weight: Floats, rows: Ints, sums: Floats) -> None:
    title_starts, _, voter, voter_starts, title = walk
    for i in range(len(rows)):
        row = sums[i]
        for u in voter[title_starts[rows[i]] : title_starts[rows[i] + 1]]:
            weight = voter_weight[u]
            for entry in range(voter_starts[u], voter_starts[u + 1]):
                row[title[entry]] += weight
