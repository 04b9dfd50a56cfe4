"""What to play next, in stages: a score, the rules of series, the candidates' support, variety, and the reasons."""

import numpy as np
from scipy import sparse

from vnrank.catalogue.series import Series
from vnrank.catalogue.traits import Traits
from vnrank.recommend.common_voters import common_voters
from vnrank.recommend.next.categories import title_categories
from vnrank.recommend.next.clusters import title_clusters
from vnrank.recommend.next.levels import scored_steps
from vnrank.recommend.next.surprise import damping, s1_rows
from vnrank.recommend.next.timeline import Timeline
from vnrank.recommend.next.variety import is_first_of_its_kind, is_surplus_repeat, with_room_for_the_unlisted
from vnrank.settings.recommend import NextSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import PADDING, TOP, Shortlists, in_row_blocks
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import TRUST_TO_RECOMMEND

# Candidates beyond the length of a list, for those that then fail for want of support.
SPARE = 20


def play_next(
    ratings: Ratings, traits: Traits, similar: Shortlists, neighbours: Shortlists, settings: NextSettings
) -> Shortlists:
    """The columns are s1, s2, common (voters), followers (those who came later) and days (their median gap, or -1).

    What follows a title in its series is first, whatever the votes say. Without votes on different days, it is alone.
    """
    cluster = title_clusters(neighbours, settings)
    steps = scored_steps(ratings, title_categories(traits.tags), cluster, settings)
    steps, sequel = _kept_to_series(steps, traits.series)
    is_surplus = is_surplus_repeat(steps, similar.other[:, :TOP], settings.max_repeats)
    candidates = steps.best_by(steps.score * ~is_surplus, settings.length + SPARE)

    other, voters = candidates.other, common_voters(ratings, candidates.other)
    is_sequel = other == sequel[:, None]
    is_supported = (voters.common > settings.support) & (voters.follower_trust >= TRUST_TO_RECOMMEND)
    # The next part leaves room for one extra of its own series.
    series = traits.series.standings.series
    kind = np.where(is_sequel & (series[other] == series[:, None]) | ~(is_supported | is_sequel), -1, series[other])
    damped = damping(ratings.vote_counts, settings.power)
    lists = candidates.best_by(
        candidates.score * (is_sequel | is_supported & is_first_of_its_kind(kind)),
        other.shape[1],
        s1=voters.closeness * damped[:, None] * damped[other],
        s2=_s2(ratings, cluster, other, settings.power),
        common=voters.common,
        followers=voters.followers,
        days=voters.median_days,
    )
    return with_room_for_the_unlisted(lists).head(settings.length)


def _kept_to_series(steps: Shortlists, series: Series) -> tuple[Shortlists, Ints]:
    """(the ways in to other series and what continues a title's own; each title's sequel, or PADDING).

    The sequel is the next part or, where the line ends, the next title of its family. It outscores the rest.
    """
    standings, other = series.standings, steps.other
    is_allowed = standings.is_way_in[other] & (standings.series[other] != standings.series[:, None])
    index, sequel = {id: title for title, id in enumerate(series.ids.tolist())}, np.full(len(other), PADDING, np.int32)
    for id, title in index.items():
        if place := series.places.get(id):
            # Whoever has read an extra knows its parent.
            for continuing in series.continuations([id, *series.lines[place.line].parent_ids[:1]]):
                for own_id in continuing:
                    is_allowed[title] |= other[title] == index[own_id]
            if step := series.step_after(id):
                sequel[title] = index.get(step.ids[0], PADDING)
    score = steps.score * is_allowed
    lead = np.where(score.any(axis=1), 2 * score.max(axis=1), 1) * (sequel != PADDING)
    score[other == sequel[:, None]] = 0
    return Shortlists(np.column_stack([sequel, other]), np.column_stack([lead, score])), sequel


def _s2(ratings: Ratings, cluster: Ints, other: Ints, power: float) -> Floats:
    clusters = Timeline.of(ratings, cluster)
    blocks = in_row_blocks(lambda rows: sparse.csr_array(s1_rows(clusters, power, rows)), *[clusters.n_items] * 2)
    source, target = (own.ravel() for own in np.broadcast_arrays(cluster[:, None], cluster[other]))
    return sparse.vstack(blocks, "csr")[source, target].reshape(other.shape)
