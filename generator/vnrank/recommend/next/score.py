"""What to play next: Surprise, with the evidence that a backlog entered in one day would otherwise hide."""

import numpy as np
from pydantic import Field

from vnrank.model.ratings import Ratings
from vnrank.model.traits import Facts
from vnrank.recommend.common_voters import common_voters
from vnrank.recommend.next.categories import title_categories
from vnrank.recommend.next.clusters import ClusterSettings, title_clusters
from vnrank.recommend.next.surprise import cluster_scores, damping, related_categories
from vnrank.recommend.next.timeline import Timeline
from vnrank.recommend.shortlists import PADDING, TOP, Lists, at_slots, in_row_blocks, join_lists, top_k
from vnrank.recommend.similar.blend import Similar
from vnrank.support.arrays import Bools, Floats, Ints


class NextSettings(ClusterSettings):
    length: int = Field(default=20, ge=1, le=100, description="Titles kept in a play-next list.")
    power: float = Field(
        default=0.5, ge=0, le=2, description="p: scores are divided by both voter counts to this power."
    )
    support: int = Field(default=2, ge=0, description="γ: more voters than this must have gone on to a title.")
    cluster_weight: float = Field(default=0.2, ge=0, le=1, description="The weight of s2; s1 has the rest.")
    unrelated_weight: float = Field(
        default=0.9, ge=0, le=1, description="Multiplies a score outside the related categories."
    )
    backlog_weight: float = Field(
        default=0.35, ge=0, le=100, description="The weight of s0, which counts same-day votes too."
    )
    fame_power: float = Field(default=0.75, ge=0, le=2, description="How strongly s0 favours well-known titles.")
    fame_quantile: float = Field(
        default=0.98, ge=0, le=1, description="The quantile of vote counts past which fame is equal."
    )
    max_repeats: int = Field(
        default=4, ge=1, le=TOP, description="How many of a title's ten most similar may be listed."
    )


def play_next(ratings: Ratings, facts: Facts, similar: Similar, settings: NextSettings) -> Lists:
    """score = ((1 − ω) s1 + ω s2 + backlog_weight × fame(j) × s0) × the weight of the two categories.

    ω is cluster_weight. s0 counts the voters who came to j on the same day or later, divided as s1 is. The columns are
    s1, s2, followers, days (their median gap) and common. Without votes on different days, every list is empty.
    """
    category = title_categories(facts)
    category_weight = np.where(related_categories(ratings, category), 1, settings.unrelated_weight)
    cluster = title_clusters(similar.neighbours, settings)
    between_clusters = cluster_scores(ratings, cluster, settings.power)
    timeline = Timeline.of(ratings, np.arange(ratings.n_titles))
    damped = damping(timeline, settings.power)
    famous = max(1.0, float(np.quantile(ratings.vote_counts, settings.fame_quantile)))
    fame = np.minimum(ratings.vote_counts / famous, 1) ** settings.fame_power

    def lists_of(rows: slice) -> Lists:
        followers, closeness, same_day = timeline.successions(rows)
        s2 = between_clusters[cluster[rows]].toarray()
        row, j = np.divmod(np.flatnonzero(followers > settings.support), ratings.n_titles)
        i = row + rows.start
        title_level = (1 - settings.cluster_weight) * closeness[row, j]
        title_level += settings.backlog_weight * fame[j] * (followers[row, j] + same_day[row, j])
        blend = title_level * damped[i] * damped[j] + settings.cluster_weight * s2[row, cluster[j]]
        scores = np.zeros(followers.shape)
        scores[row, j] = blend * category_weight[category[i], category[j]] * _may_follow(facts, i, j)
        _limit_repeats(scores, similar.lists.other[rows, :TOP], settings.max_repeats)

        other, score = top_k(scores, settings.length, above=0)
        common = common_voters(ratings, rows, other)
        columns = {
            "s1": at_slots(closeness, other) * damped[rows, None] * damped[other],
            "s2": at_slots(s2, np.where(other < 0, other, cluster[other])),
            "followers": at_slots(followers, other),
            "days": common.median_days(),
            "common": common.counts(),
        }
        return Lists(other, score, columns)

    return join_lists(in_row_blocks(lists_of, ratings.n_titles, ratings.n_titles))


def _may_follow(facts: Facts, i: Ints, j: Ints) -> Bools:
    """Whether j is a later part of i's series or the start of another."""
    return np.where(facts.start[i] == facts.start[j], facts.part[j] > facts.part[i], facts.start[j] == j)


def _limit_repeats(scores: Floats, similar: Ints, limit: int) -> None:
    """Zeroes all but the `limit` best of each row's `similar` titles. Without this, a hit's two lists are one."""
    best_first, _ = top_k(at_slots(scores, similar), similar.shape[1], above=0)
    surplus = at_slots(similar, best_first[:, limit:], PADDING)
    row, slot = np.nonzero(surplus != PADDING)
    scores[row, surplus[row, slot]] = 0
