"""Similar titles: those that go together among voters for no other reason, with like tags and a high Swing."""

from dataclasses import dataclass

import numpy as np

from vnrank.catalogue.tags import TitleTags
from vnrank.recommend.common_voters import common_voters
from vnrank.recommend.similar.shared_tags import shared_tags
from vnrank.recommend.similar.swing import swing_scores
from vnrank.settings.recommend import SimilarSettings
from vnrank.support.shortlists import Shortlists
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import TRUST_TO_RECOMMEND, floored

# Swing grows with the square of the common voters, and would drown the rest at a higher power.
SWING_POWER = 0.25
# Related series beyond the candidates, which shared tags may lift among them.
SPARE = 60


@dataclass(frozen=True)
class Similar:
    """The columns of `lists` are the reasons for each entry.

    swing       raw
    common      voters of both
    lift        the share of the title's voters who voted on the listed one, over the share of all voters who did
    tag1, tag2  the most telling shared tags, or -1
    """

    lists: Shortlists
    sampled_titles: int


def related_needed(settings: SimilarSettings) -> int:
    return settings.length + settings.runners_up + SPARE


def similar_titles(ratings: Ratings, tags: TitleTags, related: Shortlists, settings: SimilarSettings) -> Similar:
    """score = correlation × (1 + tag_weight × cosine of the tags) × (trusted Swing / (both votes)^hit_damping)^¼

    The first two terms choose the candidates, and only those are worth the work of Swing.
    """
    likeness, (tag1, tag2) = shared_tags(tags, related.other)
    voters = common_voters(ratings, related.other)
    score = related.score * (1 + settings.tag_weight * likeness)
    score *= (voters.common > 1) & (voters.trust >= TRUST_TO_RECOMMEND)
    candidates = related.best_by(
        score, settings.length + settings.runners_up, common=voters.common, tag1=tag1, tag2=tag2
    )

    swing, other = swing_scores(ratings, candidates.other, settings), candidates.other
    damped, counts = floored(ratings.weighted_counts) ** -settings.hit_damping, np.maximum(ratings.vote_counts, 1)
    score = candidates.score * (swing.trusted * damped[:, None] * damped[other]) ** SWING_POWER
    lift = candidates.columns["common"] / counts[:, None] / (counts[other] / max(ratings.n_voters, 1))
    return Similar(candidates.best_by(score, settings.length, swing=swing.raw, lift=lift), swing.sampled_titles)
