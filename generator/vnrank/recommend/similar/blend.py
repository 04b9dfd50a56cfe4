"""Similar titles: Swing, normalised so that a niche title gets niche neighbours, with one entry a series."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from vnrank.model.ratings import Ratings
from vnrank.model.traits import Facts
from vnrank.recommend.common_voters import common_voters
from vnrank.recommend.shortlists import PADDING, Lists, at_slots, in_row_blocks, join_lists, top_k
from vnrank.recommend.similar.shared_tags import tag_likeness, tag_profiles, telling_tags
from vnrank.recommend.similar.swing import Swing, SwingSettings, swing_scores
from vnrank.support.arrays import Floats, Ints


class SimilarSettings(SwingSettings):
    length: int = Field(default=20, ge=1, le=100, description="Similar titles kept for a title.")
    runners_up: int = Field(
        default=20, ge=0, le=100, description="Titles past those that shared tags may lift into the list."
    )
    hit_damping: float = Field(
        default=0.5, ge=0, le=1, description="Swing is divided by both titles' row sums to this power."
    )
    tag_weight: float = Field(
        default=0.25, ge=0, le=100, description="The share that identical content tags add to a score."
    )
    cluster_neighbours: int = Field(
        default=10, ge=1, le=100, description="Neighbours of a title that decide its cluster."
    )


@dataclass(frozen=True)
class Similar:
    lists: Lists  # columns: swing (raw), common (voters), tag1 and tag2 (the most telling shared tags, or -1)
    neighbours: Lists  # by normalised Swing alone, own series included: what play next clusters the titles by
    sampled_titles: int


def similar_titles(ratings: Ratings, facts: Facts, settings: SimilarSettings) -> Similar:
    return similar_from(swing_scores(ratings, settings), ratings, facts, settings)


def similar_from(swing: Swing, ratings: Ratings, facts: Facts, settings: SimilarSettings) -> Similar:
    """score(i, j) = swing(i, j) / (row sum i × row sum j)^hit_damping × (1 + tag_weight × cosine of their tags)."""
    sums = swing.row_sums()
    damped = np.where(sums > 0, sums, 1) ** -settings.hit_damping
    profiles = tag_profiles(facts)

    def lists_of(rows: slice) -> tuple[Lists, Lists]:
        raw = swing.rows(rows)
        normalised = raw * np.outer(damped[rows], damped)
        neighbours = Lists(*top_k(normalised, settings.cluster_neighbours, above=0))
        _keep_best_of_other_series(normalised, facts.start[rows], facts.start)
        shortlist, score = top_k(normalised, settings.length + settings.runners_up, above=0)
        score *= 1 + settings.tag_weight * tag_likeness(profiles, rows, shortlist)
        slots, score = top_k(score, settings.length, above=0)
        other = at_slots(shortlist, slots, PADDING)
        tag1, tag2 = telling_tags(profiles, rows, other)
        common = common_voters(ratings, rows, other).counts()
        columns = {"swing": at_slots(raw, other), "common": common, "tag1": tag1, "tag2": tag2}
        return Lists(other, score, columns), neighbours

    lists, neighbours = zip(*in_row_blocks(lists_of, ratings.n_titles, ratings.n_titles), strict=True)
    return Similar(join_lists(lists), join_lists(neighbours), swing.sampled_titles)


def _keep_best_of_other_series(scores: Floats, own_series: Ints, series: Ints) -> None:
    """Zeroes each row's own series, and in every other series all but the first of its highest scores."""
    members = np.flatnonzero(np.bincount(series)[series] > 1)
    members = members[np.argsort(series[members], kind="stable")]
    names, heads, sizes = np.unique(series[members], return_index=True, return_counts=True)
    theirs = scores.take(members, axis=1)
    best = np.maximum.reduceat(theirs, heads, axis=1)
    winners = np.minimum.reduceat(np.where(theirs == best.repeat(sizes, axis=1), members, len(series)), heads, axis=1)
    scores[:, members] = 0
    np.put_along_axis(scores, winners, best * (names != own_series[:, None]), axis=1)
