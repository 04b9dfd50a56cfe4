"""The classic ways to list a title's neighbours, which ours are measured against."""

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.support.shortlists import Shortlists, in_row_blocks, join_lists, top_k
from vnrank.votes.ratings import Ratings, Walk

NAMES = ("most_voted", "cosine", "jaccard", "pearson", "centred_cosine")
NEIGHBOURS = 50  # Lists are judged on their first ten, and personal picks are made from all of these.
# A correlation over n common voters is multiplied by n / (n + SHRINKAGE), or pairs with two voters would lead.
SHRINKAGE = 50


def baseline_lists(ratings: Ratings) -> dict[str, Shortlists]:
    """Each title's best others by each baseline, among those that score above 0.

    Cosine and Jaccard compare sets of voters. Pearson correlates the common voters' votes. Centred cosine compares
    whole columns of votes, each less its voter's mean.
    """
    deviation = ratings.vote - (ratings.sum_by_voter(ratings.vote) / ratings.list_lengths)[ratings.voter]
    titles = ratings.vote_counts, ratings.sum_by_title(deviation**2)

    def lists_of(rows: slice) -> list[Shortlists]:
        scores = np.zeros((len(NAMES), rows.stop - rows.start, ratings.n_titles), np.float32)
        _score_rows(ratings.walk, (ratings.vote, deviation), titles, rows.start, scores)
        return [Shortlists(*top_k(block, NEIGHBOURS, above=0)) for block in scores]

    blocks = in_row_blocks(lists_of, ratings.n_titles, ratings.n_titles)
    return dict(zip(NAMES, map(join_lists, zip(*blocks, strict=True)), strict=True))


@kernel
def _score_rows(
    walk: Walk, entries: tuple[Floats, Floats], titles: tuple[Ints, Floats], first_title: int, scores: Floats
) -> None:
    title_starts, entry, voter, voter_starts, title = walk
    (vote, deviation), (counts, deviation_squares) = entries, titles
    sums = np.empty((len(counts), 7))
    for row in range(scores.shape[1]):
        i = first_title + row
        sums[:] = 0
        for visit in range(title_starts[i], title_starts[i + 1]):
            x, own_deviation = vote[entry[visit]], deviation[entry[visit]]
            for other in range(voter_starts[voter[visit]], voter_starts[voter[visit] + 1]):
                j, y = title[other], vote[other]
                sums[j, 0] += 1
                sums[j, 1] += x
                sums[j, 2] += y
                sums[j, 3] += x * x
                sums[j, 4] += y * y
                sums[j, 5] += x * y
                sums[j, 6] += own_deviation * deviation[other]
        for j in range(len(counts)):
            scores[0, row, j] = counts[j] * (j != i)
            n = sums[j, 0]
            if n == 0 or j == i:
                continue
            x, y, shrunk = sums[j, 1], sums[j, 2], n / (n + SHRINKAGE)
            x_spread, y_spread = n * sums[j, 3] - x * x, n * sums[j, 4] - y * y
            scores[1, row, j] = n / np.sqrt(counts[i] * counts[j])
            scores[2, row, j] = n / (counts[i] + counts[j] - n)
            if min(x_spread, y_spread) > 1e-6:
                scores[3, row, j] = shrunk * (n * sums[j, 5] - x * y) / np.sqrt(x_spread * y_spread)
            if min(deviation_squares[i], deviation_squares[j]) > 1e-9:
                scores[4, row, j] = shrunk * sums[j, 6] / np.sqrt(deviation_squares[i] * deviation_squares[j])
