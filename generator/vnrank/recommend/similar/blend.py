"""Similar titles: Swing, corrected so that a title's neighbours resemble it and are not merely as famous."""

from dataclasses import dataclass

import numpy as np

from vnrank.catalogue.traits import Traits
from vnrank.recommend.common_voters import common_voters
from vnrank.recommend.similar.shared_tags import tag_likeness, tag_profiles, telling_tags
from vnrank.recommend.similar.swing import Swing
from vnrank.recommend.variety import is_first_of_its_kind
from vnrank.settings.recommend import SimilarSettings
from vnrank.support.arrays import Floats
from vnrank.support.shortlists import PADDING, TOP, Shortlists, at_slots, in_row_blocks, join_lists, top_k
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import TRUST_TO_RECOMMEND, floored

# Swing grows with the square of the common voters, so the vectors need a high power to be heard beside it. Without
# them the biggest hit is in most of the other hits' lists.
VECTOR_POWER = 3
# Where there are too few titles for vectors to mean anything, Swing still gives an order.
_LEAST_COSINE = 0.01


@dataclass(frozen=True)
class Similar:
    lists: Shortlists  # columns: swing (raw), common (voters), tag1 and tag2 (the most telling shared tags, or -1)
    by_votes_alone: Shortlists  # the candidates, before tags reorder them
    by_raw_swing: Shortlists  # with no correction at all, as a baseline
    neighbours: Shortlists  # before tags and series: what play next clusters the titles by
    sampled_titles: int


def similar_titles(
    ratings: Ratings, traits: Traits, swing: Swing, vectors: Floats, settings: SimilarSettings
) -> Similar:
    """score = trusted Swing / (both row sums)^hit_damping × (cosine of the vectors)³ × (1 + tag_weight × that of tags).

    A list holds the best way in to each other series.
    """
    damped = (floored(swing.trusted.row_sums()) ** -settings.hit_damping).astype(np.float32)
    profiles, standings = tag_profiles(traits.tags), traits.series.standings

    def lists_of(rows: slice) -> tuple[Shortlists, ...]:
        scores = swing.trusted.rows(rows) * damped * damped[rows, None]
        cosine = np.maximum(vectors[rows] @ vectors.T, _LEAST_COSINE)
        for _ in range(VECTOR_POWER):  # Many times faster than `**`.
            scores *= cosine
        neighbours = Shortlists(*top_k(scores, settings.cluster_neighbours, above=0))
        scores *= standings.is_way_in & (standings.series != standings.series[rows, None])
        candidates, by_votes = top_k(scores, settings.length + settings.runners_up, above=0)
        voters = common_voters(ratings, rows, candidates)
        by_votes *= is_first_of_its_kind(standings.series[candidates]) & (voters.trust >= TRUST_TO_RECOMMEND)

        def best(score: Floats) -> Shortlists:
            slots, score = top_k(score, settings.length, above=0)
            return Shortlists(at_slots(candidates, slots, PADDING), score, {"common": at_slots(voters.common, slots)})

        shown = best(by_votes * (1 + settings.tag_weight * tag_likeness(profiles, rows, candidates)))
        tag1, tag2 = telling_tags(profiles, rows, shown.other)
        raw = swing.raw.rows(rows)
        columns = {**shown.columns, "swing": at_slots(raw, shown.other), "tag1": tag1, "tag2": tag2}
        return (
            Shortlists(shown.other, shown.score, columns),
            best(by_votes),
            Shortlists(*top_k(raw, TOP, above=0)),
            neighbours,
        )

    blocks = in_row_blocks(lists_of, ratings.n_titles, ratings.n_titles)
    lists, alone, by_raw_swing, neighbours = map(join_lists, zip(*blocks, strict=True))
    return Similar(lists, alone, by_raw_swing, neighbours, swing.sampled_titles)
