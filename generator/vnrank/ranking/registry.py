"""Every ranking method, by key. Pages, exports and the evaluation all iterate over `METHODS`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from vnrank.ranking import averages
from vnrank.ranking.games import Games, find_games, game_scores
from vnrank.ranking.intervals import rank_intervals
from vnrank.ranking.keys import MAIN_KEY, MERGES, PONET_KEYS, scientific_keys
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.scientific import merged, scientific_scores
from vnrank.ranking.strength import Strength, fit_strength
from vnrank.settings.ranking import RankingSettings
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import both
from vnrank.votes.ratings import Ratings


@dataclass(frozen=True)
class Evidence:
    """What a method may read. Work that several methods share is done once, when first asked for."""

    ratings: Ratings
    reference: Floats  # VNDB's rating of each title, or NaN
    settings: RankingSettings

    @cached_property
    def games(self) -> Games:
        return find_games(self.ratings, self.settings.min_common_votes, self.settings.max_games)

    @cached_property
    def strength(self) -> Strength:
        return fit_strength(self.ratings, self.settings.strength)

    @cached_property
    def scientific(self) -> dict[str, Floats]:
        return scientific_scores(self.games, partial(game_scores, self.ratings, self.games), self.settings.scientific)

    @cached_property
    def scientific_ranks(self) -> dict[str, Ints]:
        return {key: ranks_of(settled(scores)) for key, scores in self.scientific.items()}


def _ponet(key: str, evidence: Evidence) -> Floats:
    return getattr(averages, key)(evidence.games)


def _merge(key: str, evidence: Evidence) -> Floats:
    return merged(key, evidence.scientific_ranks)


def _scientific_part(key: str, evidence: Evidence) -> Floats:
    return evidence.scientific[key]


# A method gives one score a title: higher is better, and NaN means that it cannot rank the title.
METHODS: dict[str, Callable[[Evidence], Floats]] = {
    "strength": lambda evidence: evidence.strength.score,
    **{key: partial(_ponet, key) for key in PONET_KEYS},
    **{key: partial(_merge, key) for key in MERGES},
    "percentile": lambda evidence: averages.mean_percentile(evidence.ratings),
    "vndb": lambda evidence: evidence.reference,
    **{key: partial(_scientific_part, key) for key in scientific_keys()},
}


@dataclass(frozen=True)
class Rankings:
    """Each method's one list of all the titles."""

    games: Games
    scores: dict[str, Floats]  # float64, NaN where unranked
    ranks: dict[str, Ints]  # int32, 0 where unranked; ties share the lowest number
    strength_rank_low: Ints  # int32: the better end of the 90% interval, 0 where unranked
    strength_rank_high: Ints
    strength_prior: float  # the precision of Strength's prior
    is_provisional: Bools  # Strength's: see `Doubts`. Also outside the largest group, where the range is the whole list


def score_titles(evidence: Evidence) -> dict[str, Floats]:
    """The published scores of every method."""
    both(lambda: evidence.scientific, lambda: evidence.strength)
    scores = {key: method(evidence) for key, method in METHODS.items()}
    for key, values in scores.items():
        if np.isinf(values).any():
            raise VnrankError(f"The ranking {key} gave an infinite score. Try the default settings under [ranking].")
    return {key: settled(values) for key, values in scores.items()}


def rank_titles(ratings: Ratings, reference: Floats, settings: RankingSettings) -> Rankings:
    return rankings_of(Evidence(ratings, reference, settings))


def rankings_of(evidence: Evidence) -> Rankings:
    games = evidence.games  # First, so that too many games are refused before any other work.
    scores = score_titles(evidence)
    ranks = {key: ranks_of(values) for key, values in scores.items()}
    strength = evidence.strength
    low, high = rank_intervals(replace(strength, group=np.minimum(strength.group, 0)), evidence.settings.strength)
    # No voter links these titles to the rest, so they could stand anywhere.
    is_apart = strength.group > 0
    low[is_apart], high[is_apart] = 1, np.count_nonzero(ranks[MAIN_KEY])
    return Rankings(games, scores, ranks, low, high, strength.prior_precision, strength.is_provisional | is_apart)
