"""The classic ways to list a title's neighbours, which ours are measured against."""

import numpy as np
from scipy import sparse

from vnrank.model.ratings import Ratings
from vnrank.recommend.shortlists import TOP, Lists, in_row_blocks, join_lists, top_k
from vnrank.support.arrays import Floats

# A correlation over n common voters is multiplied by n / (n + SHRINKAGE), or pairs with two voters would lead.
SHRINKAGE = 50


def baseline_lists(ratings: Ratings, length: int = TOP) -> dict[str, Lists]:
    """Each title's best others by each baseline, among those that score above 0.

    Cosine and Jaccard compare sets of voters. Pearson correlates the common voters' votes. Centred cosine compares
    whole columns of votes, each less its voter's mean.
    """
    counts = ratings.vote_counts.astype(np.float64)
    votes = ratings.vote.astype(np.float64)
    deviations = votes - (np.bincount(ratings.voter, votes) / ratings.list_lengths)[ratings.voter]
    deviation_squares = np.bincount(ratings.title, deviations**2, ratings.n_titles)
    voted, vote, square, deviation = map(ratings.matrix, (np.ones(len(votes)), votes, votes**2, deviations))

    def lists_of(rows: slice) -> dict[str, Lists]:
        def summed(own: sparse.csr_array, theirs: sparse.csr_array) -> Floats:
            return (own[:, rows].T.tocsr() @ theirs).toarray()

        n, x, y = summed(voted, voted), summed(vote, voted), summed(voted, vote)
        variances = (n * summed(square, voted) - x * x) * (n * summed(voted, square) - y * y)
        trust = n / (n + SHRINKAGE)
        lengths = np.sqrt(np.outer(deviation_squares[rows], deviation_squares))
        scores = {
            "most_voted": np.tile(counts, (len(n), 1)),
            "cosine": _ratio(n, np.sqrt(np.outer(counts[rows], counts))),
            "jaccard": _ratio(n, counts[rows, None] + counts - n),
            "pearson": trust * _ratio(n * summed(vote, vote) - x * y, np.sqrt(variances)),
            "centred_cosine": trust * _ratio(summed(deviation, deviation), lengths),
        }
        for block in scores.values():
            np.fill_diagonal(block[:, rows], 0)
        return {name: Lists(*top_k(block, length, above=0)) for name, block in scores.items()}

    blocks = in_row_blocks(lists_of, ratings.n_titles, ratings.n_titles)
    return {name: join_lists([block[name] for block in blocks]) for name in blocks[0]}


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.inf)
