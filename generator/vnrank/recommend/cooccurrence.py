"""How many voters two titles share, a block of rows at a time so that memory stays bounded."""

import numpy as np

from vnrank.model.ratings import Ratings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel


def most_voted_first(ratings: Ratings) -> Ints:
    return np.argsort(-ratings.vote_counts, kind="stable")


def cooccurrence(ratings: Ratings, rows: Ints, columns: Ints, voter_weight: Floats) -> Floats:
    """float32 [rows, columns]: the summed weight of the voters who voted on both titles."""
    sums = np.empty((len(rows), len(columns)), np.float32)
    by_title = ratings.by_title
    row = np.empty(ratings.n_titles)
    _sum_voters(by_title.starts, by_title.voter, ratings.starts, ratings.title, voter_weight, rows, columns, row, sums)
    return sums


@kernel
def _sum_voters(
    title_starts: Ints,
    voter: Ints,
    voter_starts: Ints,
    title: Ints,
    voter_weight: Floats,
    rows: Ints,
    columns: Ints,
    row: Floats,
    sums: Floats,
) -> None:
    for i in range(len(rows)):
        for j in range(len(row)):
            row[j] = 0.0
        for u in voter[title_starts[rows[i]] : title_starts[rows[i] + 1]]:
            weight = voter_weight[u]
            for j in title[voter_starts[u] : voter_starts[u + 1]]:
                row[j] += weight
        for j in range(len(columns)):
            sums[i, j] = row[columns[j]]
