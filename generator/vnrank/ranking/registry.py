"""Every ranking method, by key. Pages, exports and the evaluation all iterate over `METHODS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from vnrank.model.ratings import Ratings
from vnrank.ranking.averages import mean_percentile, ponet_percentage, ponet_simple, ponet_total
from vnrank.ranking.games import Games, find_games, game_scores
from vnrank.ranking.intervals import rank_intervals
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.scientific import RANKERS, merged, scientific_keys, scientific_scores
from vnrank.ranking.settings import RankingSettings
from vnrank.ranking.strength import Strength, fit_strength
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import both

__all__ = ["METHODS", "RANKERS", "Inputs", "Rankings", "rank_titles", "score_titles"]


@dataclass(frozen=True)
class Inputs:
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


def _scientific_part(key: str, inputs: Inputs) -> Floats:
    return inputs.scientific[key]


# A method gives one score a title: higher is better, and NaN means that it cannot rank the title.
METHODS: dict[str, Callable[[Inputs], Floats]] = {
    "strength": lambda inputs: inputs.strength.score,
    "ponet_total": lambda inputs: ponet_total(inputs.games),
    "ponet_percentage": lambda inputs: ponet_percentage(inputs.games),
    "ponet_simple": lambda inputs: ponet_simple(inputs.games),
    "scientific": lambda inputs: merged("scientific", inputs.scientific_ranks),
    "scientific_percentile": lambda inputs: merged("scientific_percentile", inputs.scientific_ranks),
    "percentile": lambda inputs: mean_percentile(inputs.ratings),
    "vndb": lambda inputs: inputs.reference,
    **{key: partial(_scientific_part, key) for key in scientific_keys()},
}


@dataclass(frozen=True)
class Rankings:
    games: Games
    scores: dict[str, Floats]  # float64, NaN where unranked
    ranks: dict[str, Ints]  # int32, 0 where unranked; ties share the lowest number
    strength_rank_low: Ints  # int32: the better end of the 90% interval, 0 where unranked
    strength_rank_high: Ints
    strength_prior: float  # the precision of Strength's prior


def score_titles(inputs: Inputs) -> dict[str, Floats]:
    """The published scores of every method."""
    both(lambda: inputs.scientific, lambda: inputs.strength)
    scores = {key: method(inputs) for key, method in METHODS.items()}
    for key, values in scores.items():
        if np.isinf(values).any():
            raise VnrankError(f"The ranking {key} gave an infinite score. Try the default settings under [ranking].")
    return {key: settled(values) for key, values in scores.items()}


def rank_titles(ratings: Ratings, reference: Floats, settings: RankingSettings) -> Rankings:
    inputs = Inputs(ratings, reference, settings)
    games = inputs.games  # First, so that too many games are refused before any other work.
    scores = score_titles(inputs)
    ranks = {key: ranks_of(values) for key, values in scores.items()}
    low, high = rank_intervals(ranks["strength"], inputs.strength, settings.strength)
    return Rankings(games, scores, ranks, low, high, inputs.strength.prior)
