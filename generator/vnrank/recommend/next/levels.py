"""The score of play next, from Surprise's three levels: titles, clusters and categories."""

import numpy as np
from scipy import sparse

from vnrank.recommend.next.surprise import related_categories
from vnrank.recommend.next.timeline import Timeline
from vnrank.settings.recommend import NextSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.support.shortlists import PADDING, Shortlists, at_slots, in_row_blocks, join_lists, top_k
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import floored

# Of the titles' level, this much goes to where voters went two steps on. Few steps leave any one title, and those that
# leave its successors fill the gaps.
SECOND_STEP = 0.4
# Candidates beyond the length of a list, for those that the rules of series or a want of support then remove.
SPARE = 80


def scored_steps(ratings: Ratings, category: Ints, cluster: Ints, settings: NextSettings) -> Shortlists:
    """The titles that each title's voters went on to most, in no order.

        score(i, j) = ((1 − ω) × titles + ω × clusters) × categories × appeal(j), where ω is cluster_weight

    titles      the share of the steps from i that lead to j, mixed with the share that leads there in two steps
    clusters    the share of the steps from i's cluster that lead to j's, times j's share of that cluster's votes
    categories  1 if voters go on from i's category to j's, else unrelated_weight
    appeal      j's votes to the power of fame_power − 1, which holds back the titles that follow everything
    """
    votes = floored(ratings.weighted_counts)
    famous = np.quantile(votes, settings.fame_quantile)
    appeal = np.minimum(votes / famous, 1) ** settings.fame_power * famous / votes
    steps = _leading_steps(ratings, appeal.astype(np.float32), settings)
    other, totals = steps.other, steps.columns["total"]
    first = steps.score / np.where(totals > 0, totals, 1)
    second = np.zeros(other.shape)
    _add_second_steps(other, first, second)

    omega, titles = settings.cluster_weight, (1 - SECOND_STEP) * first + SECOND_STEP * second
    clusters = _cluster_shares(steps, cluster) * (votes / np.bincount(cluster, votes)[cluster])[other]
    is_related = related_categories(ratings, category)[category[:, None], category[other]]
    score = ((1 - omega) * titles + omega * clusters) * np.where(is_related, 1, settings.unrelated_weight)
    return Shortlists(other, score * appeal[other] * (other != PADDING))


def _leading_steps(ratings: Ratings, appeal: Floats, settings: NextSettings) -> Shortlists:
    """The score is the steps to each title, and the column `total` is all the steps from the row's."""
    timeline = Timeline.of(ratings, np.arange(ratings.n_titles))

    def leading(rows: slice) -> Shortlists:
        steps = timeline.steps(rows, settings.backlog_weight)
        other, _ = top_k(steps * appeal, settings.length + SPARE, above=0)
        return Shortlists(other, at_slots(steps, other).astype(float), {"total": steps.sum(axis=1, keepdims=True)})

    return join_lists(in_row_blocks(leading, ratings.n_titles, ratings.n_titles))


def _cluster_shares(steps: Shortlists, cluster: Ints) -> Floats:
    """For each entry, the share of the steps from its title's cluster that lead to the listed title's."""
    source, target = (own.ravel() for own in np.broadcast_arrays(cluster[:, None], cluster[steps.other]))
    between = sparse.csr_array((steps.score.ravel(), (source, target)))[source, target].reshape(steps.other.shape)
    totals = np.bincount(cluster, steps.columns["total"][:, 0])[cluster, None]
    return between / np.where(totals > 0, totals, 1)


@kernel
def _add_second_steps(other: Ints, share: Floats, second: Floats) -> None:
    """The square of the matrix of shares, at the entries that it has itself. PADDING has a share of 0."""
    reached = np.zeros(len(other))
    for title in range(len(other)):
        reached[:] = 0
        for slot in range(other.shape[1]):
            between = other[title, slot]
            for onward in range(other.shape[1]):
                reached[other[between, onward]] += share[title, slot] * share[between, onward]
        for slot in range(other.shape[1]):
            second[title, slot] = reached[other[title, slot]]
