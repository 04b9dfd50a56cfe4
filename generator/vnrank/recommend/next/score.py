"""What to play next, in four stages: a score, the rules of series, the candidates' support, and their reasons."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from vnrank.catalogue.series import Series
from vnrank.catalogue.traits import Traits
from vnrank.recommend.common_voters import common_voters
from vnrank.recommend.next.categories import title_categories
from vnrank.recommend.next.clusters import title_clusters
from vnrank.recommend.next.surprise import damping, related_categories, s1_rows
from vnrank.recommend.next.timeline import Timeline
from vnrank.recommend.similar.blend import Similar
from vnrank.recommend.variety import is_first_of_its_kind
from vnrank.settings.recommend import NextSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import PADDING, TOP, Shortlists, at_slots, in_row_blocks, join_lists, top_k
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import TRUST_TO_RECOMMEND, floored

# Candidates beyond the length of a list, for those that then fail for want of support.
SPARE = 20


@dataclass(frozen=True)
class Levels:
    """Surprise's three levels, which together score every pair of titles."""

    titles: Timeline
    cluster: Ints
    cluster_steps: sparse.csr_array
    s2: sparse.csr_array
    share_of_cluster: Floats
    category: Ints
    category_weight: Floats
    appeal: Floats
    settings: NextSettings

    @classmethod
    def of(cls, ratings: Ratings, traits: Traits, similar: Similar, settings: NextSettings) -> "Levels":
        category, cluster = title_categories(traits.tags), title_clusters(similar.neighbours, settings)
        titles, clusters = Timeline.of(ratings, np.arange(ratings.n_titles)), Timeline.of(ratings, cluster)
        members = sparse.csr_array((np.ones(len(cluster), np.float32), (cluster, np.arange(len(cluster)))))

        def steps_to_clusters(rows: slice) -> sparse.csr_array:
            return sparse.csr_array((members @ titles.steps(rows, settings.backlog_weight).T).T)

        def s2(rows: slice) -> sparse.csr_array:
            return sparse.csr_array(s1_rows(clusters, settings.power, rows))

        votes = floored(ratings.weighted_counts)
        famous = np.quantile(votes, settings.fame_quantile)
        return cls(
            titles=titles,
            cluster=cluster,
            cluster_steps=members @ sparse.vstack(in_row_blocks(steps_to_clusters, len(cluster), len(cluster)), "csr"),
            s2=sparse.vstack(in_row_blocks(s2, clusters.n_items, clusters.n_items), "csr"),
            share_of_cluster=(votes / np.bincount(cluster, votes)[cluster]).astype(np.float32),
            category=category,
            category_weight=np.where(related_categories(ratings, category), 1, settings.unrelated_weight).astype("f4"),
            appeal=(np.minimum(votes / famous, 1) ** settings.fame_power * famous / votes).astype(np.float32),
            settings=settings,
        )

    def scores(self, rows: slice) -> Floats:
        """score(i, j) = ((1 − ω) × titles + ω × clusters) × categories × appeal(j), where ω is cluster_weight.

        titles      the share of the steps from i that lead to j
        clusters    the share of the steps from i's cluster that lead to j's, times j's share of that cluster's votes
        categories  1 if voters go on from i's category to j's, else unrelated_weight
        appeal      fame / votes. Dividing by votes leaves what is particular to i, and fame gives most of that back.
        """
        steps = self.titles.steps(rows, self.settings.backlog_weight)
        to_clusters = _shares(self.cluster_steps[self.cluster[rows]].toarray())
        by_cluster = to_clusters.take(self.cluster, axis=1) * self.share_of_cluster
        omega = self.settings.cluster_weight
        scores = ((1 - omega) * _shares(steps) + omega * by_cluster) * (steps > 0)
        return scores * self.category_weight[self.category[rows]].take(self.category, axis=1) * self.appeal


def play_next(ratings: Ratings, traits: Traits, similar: Similar, settings: NextSettings) -> Shortlists:
    """The columns are s1, s2, common (voters), followers (those who came later) and days (their median gap).

    Without votes on different days, every list is empty.
    """
    levels = Levels.of(ratings, traits, similar, settings)
    damped, series = damping(levels.titles, settings.power), traits.series.standings.series

    def lists_of(rows: slice) -> Shortlists:
        scores = levels.scores(rows)
        next_part = _keep_to_series(scores, rows, traits.series)
        _limit_repeats(scores, similar.lists.other[rows, :TOP], settings.max_repeats)
        candidates, score = top_k(scores, settings.length + SPARE, above=0)

        voters = common_voters(ratings, rows, candidates)
        is_supported = (voters.common > settings.support) & (voters.follower_trust >= TRUST_TO_RECOMMEND)
        # The next part leaves room for one extra of its series.
        kind = np.where(is_supported & (candidates != next_part[:, None]), series[candidates], -1)
        slots, score = top_k(score * is_supported * ((kind < 0) | is_first_of_its_kind(kind)), settings.length, above=0)

        other = at_slots(candidates, slots, PADDING)
        columns = {
            "s1": at_slots(voters.closeness(), slots) * damped[rows, None] * damped[other],
            "s2": at_slots(
                levels.s2[levels.cluster[rows]].toarray(), np.where(other < 0, other, levels.cluster[other])
            ),
            "common": at_slots(voters.common, slots),
            "followers": at_slots(voters.followers(), slots),
            "days": at_slots(voters.median_days(), slots, -1),
        }
        return Shortlists(other, score, columns)

    return join_lists(in_row_blocks(lists_of, ratings.n_titles, ratings.n_titles))


def _shares(steps: Floats) -> Floats:
    totals = steps.sum(axis=1, keepdims=True)
    return steps / np.where(totals > 0, totals, 1)


def _keep_to_series(scores: Floats, rows: slice, series: Series) -> Ints:
    """Keeps the ways in to other series, and what continues a title's own. Returns each row's next part, or PADDING.

    The next part gains the row's best score, and so comes first.
    """
    standings = series.standings
    allowed = standings.is_way_in & (standings.series != standings.series[rows, None])
    next_part = np.full(len(scores), PADDING)
    for row, id in enumerate(series.ids[rows].tolist()):
        if place := series.places.get(id):
            # Whoever has read an extra knows its parent.
            parts, extras = series.continuations([id, *series.lines[place.line].parent_ids[:1]])
            allowed[row, np.searchsorted(series.ids, [*parts, *extras])] = True
            if parts:
                next_part[row] = np.searchsorted(series.ids, parts[0])
    scores *= allowed
    continued = np.flatnonzero(next_part != PADDING)
    scores[continued, next_part[continued]] += scores[continued].max(axis=1, initial=0)
    return next_part


def _limit_repeats(scores: Floats, similar: Ints, limit: int) -> None:
    """Zeroes all but the `limit` best of each row's `similar` titles. Without this, a title's two lists can be one."""
    best_first, _ = top_k(at_slots(scores, similar), similar.shape[1], above=0)
    surplus = at_slots(similar, best_first[:, limit:], PADDING)
    row, slot = np.nonzero(surplus != PADDING)
    scores[row, surplus[row, slot]] = 0
