"""The constants of the ranking methods."""

from pydantic import Field

from generator.section import Section


class ScientificSettings(Section):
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
        default=1e-11, ge=1e-13, le=1e-4, description="The relative change at which a solver stops."
    )
    max_iterations: int = Field(
        default=5_000_000,
        ge=1,
        le=10**9,
        description="A solver that needs more steps fails. Tiny networks need the most.",
    )


class StrengthSettings(Section):
    prior: float = Field(default=3.0, ge=0.01, le=1000, description="The precision of the Gaussian prior on strengths.")
    tolerance: float = Field(
        default=1e-8, ge=1e-12, le=1e-2, description="The change in log-odds at which the fit stops."
    )
    max_iterations: int = Field(default=2000, ge=1, description="A fit that needs more steps fails.")
    draws: int = Field(default=1000, ge=100, le=10_000, description="Simulated rankings behind the rank intervals.")
    seed: int = Field(default=0, ge=0, description="The seed of those simulated rankings.")


class RankingSettings(Section):
    min_common_votes: int = Field(
        default=5, ge=1, le=10**9, description="Common voters that make a pair of titles a game."
    )
    scientific: ScientificSettings = ScientificSettings()
    strength: StrengthSettings = StrengthSettings()
