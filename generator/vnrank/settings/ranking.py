"""The constants of the ranking methods."""

from typing import Self

from pydantic import Field, model_validator

from vnrank.settings.table import SettingsTable


class ScientificSettings(SettingsTable):
    """The defaults are rankit's, except that the solvers run to convergence."""

    draw_margin: float = Field(default=1e-9, gt=0, le=1, description="Game scores closer than this are a draw.")
    epsilon: float = Field(
        default=1e-4,
        ge=1e-5,
        le=1,
        description="What Keener and offence-defence add to the score of every pair of titles.",
    )
    restart: float = Field(
        default=0.3, ge=0.01, lt=1, description="The chance that the Markov walk jumps to a random title."
    )
    tolerance: float = Field(
        default=1e-9, ge=1e-13, le=1e-4, description="The relative change that ends Keener, offence-defence and Markov."
    )
    max_iterations: int = Field(
        default=5_000_000,
        ge=1,
        le=10**9,
        description="A solver that needs more steps fails. Tiny networks need the most.",
    )


class StrengthSettings(SettingsTable):
    caution: float = Field(
        default=1.0, ge=1, le=100, description="How many times firmer the prior is than the one that fits the data."
    )
    min_prior: float = Field(default=0.05, ge=0.01, le=100, description="The lowest precision the data may choose.")
    max_prior: float = Field(default=25.0, ge=0.01, le=100, description="The highest precision the data may choose.")
    min_weight: float = Field(
        default=0.05, ge=0.01, le=1, description="The weight of a vote by someone who contradicts everyone else."
    )
    max_weight: float = Field(
        default=1.3, ge=1, le=10, description="The most that a vote can weigh, where a typical voter's weighs 1."
    )
    judged_from: float = Field(
        default=7.0, ge=1, le=1e6, description="Votes after the first at which a voter's agreement counts half."
    )
    rounds: int = Field(default=2, ge=1, le=10, description="How often the voters are weighed and the fit repeated.")
    tolerance: float = Field(default=1e-4, ge=1e-11, le=1e-2, description="The change in log-odds that ends a fit.")
    max_iterations: int = Field(default=200, ge=1, description="A fit that needs more steps fails.")
    draws: int = Field(
        default=1000, ge=100, le=10_000, description="The most simulated rankings behind the rank intervals."
    )
    seed: int = Field(default=0, ge=0, description="The seed of those simulated rankings.")

    @model_validator(mode="after")
    def _prior_range(self) -> Self:
        if self.min_prior > self.max_prior:
            raise ValueError("min_prior must not exceed max_prior")
        return self


class RankingSettings(SettingsTable):
    min_common_votes: int = Field(
        default=5, ge=1, le=10**9, description="Common voters that make a pair of titles a game."
    )
    max_games: int = Field(
        default=130_000_000, ge=1, le=2 * 10**9, description="More games are refused. Each needs about 90 bytes."
    )
    scientific: ScientificSettings = ScientificSettings()
    strength: StrengthSettings = StrengthSettings()
