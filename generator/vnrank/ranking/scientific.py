"""The scientific ranking: every ranker on every game score, over the largest connected group of titles."""

from collections.abc import Callable, Mapping

import numpy as np

from vnrank.ranking import rankers
from vnrank.ranking.games import Pairs
from vnrank.ranking.keys import GAME_SCORES, MERGES, RANKER_KEYS, scientific_keys
from vnrank.ranking.order import borda
from vnrank.settings.ranking import ScientificSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import in_threads

RANKERS: dict[str, rankers.Ranker] = {key: getattr(rankers, key) for key in RANKER_KEYS}


def scientific_scores(
    pairs: Pairs, scores_of: Callable[[str], tuple[Floats, Floats]], settings: ScientificSettings
) -> dict[str, Floats]:
    """The 40 scores by key, NaN outside the largest group. `scores_of` gives (h, v) for the name of a game score."""
    scores = {key: np.full(pairs.n_titles, np.nan) for key in scientific_keys()}
    member = pairs.largest_group()
    if not member.any():
        return scores
    inside = slice(None) if member[pairs.degree > 0].all() else member[pairs.first]
    index = np.cumsum(member, dtype=np.int32) - 1
    group = Pairs(int(member.sum()), index[pairs.first[inside]], index[pairs.second[inside]])

    def rate(name: str) -> None:
        h, v = (side[inside] for side in scores_of(name))
        results = in_threads(lambda ranker: ranker(group, h, v, settings), RANKERS.values())
        for ranker, result in zip(RANKERS, results, strict=True):
            scores[f"{ranker}_{name}"][member] = result

    for name in GAME_SCORES:  # One at a time: a game score is the largest thing in memory.
        rate(name)
    return scores


def merged(key: str, ranks: Mapping[str, Ints]) -> Floats:
    """The Borda count `key` of `MERGES`, from the ranks of the 40."""
    return borda(ranks[part] for part in scientific_keys(MERGES[key]))
