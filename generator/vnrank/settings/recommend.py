"""The constants of the recommenders."""

from typing import Literal

from pydantic import Field

from vnrank.settings.table import SettingsTable


class SwingSettings(SettingsTable):
    alpha: float = Field(default=1.0, ge=0, le=1e6, description="Added to the number of titles that two voters share.")
    list_power: float = Field(
        default=0.5, ge=0, le=2, description="A voter weighs 1 / (their number of titles) to this power."
    )
    max_voters: int = Field(
        default=40_000, ge=2, description="A title with more voters is scored from a sample of at most this many."
    )
    seed: int = Field(default=0, ge=0, description="Seed of that sample.")


class SimilarSettings(SwingSettings):
    length: int = Field(default=20, ge=1, le=100, description="Similar titles kept for a title.")
    runners_up: int = Field(default=4, ge=0, le=100, description="Titles past those that Swing may lift into the list.")
    hit_damping: float = Field(
        default=0.75, ge=0, le=1, description="Swing is divided by both titles' votes to this power."
    )
    tag_weight: float = Field(
        default=3.0, ge=0, le=100, description="The share that identical subject tags add to a score."
    )
    cluster_neighbours: int = Field(
        default=10, ge=1, le=100, description="Neighbours of a title that decide its cluster."
    )


class ClusterSettings(SettingsTable):
    cluster_rounds: int = Field(default=10, ge=0, le=1000, description="Rounds of label propagation.")
    cluster_move_chance: float = Field(
        default=0.75, gt=0, le=1, description="The chance that a title may move in a round."
    )
    cluster_max_share: float = Field(
        default=0.05, gt=0, le=1, description="The largest share of the titles in one cluster."
    )
    cluster_seed: int = Field(default=0, ge=0, description="Seed of the draw of the titles that may move.")


class NextSettings(ClusterSettings):
    length: int = Field(default=20, ge=1, le=100, description="Titles kept in a play-next list.")
    power: float = Field(
        default=0.5, ge=0, le=2, description="p: s1 and s2 are divided by both voter counts to this power."
    )
    support: int = Field(default=1, ge=0, description="γ: more voters than this must have voted on both titles.")
    cluster_weight: float = Field(
        default=0.1, ge=0, le=1, description="The weight of the clusters; the titles have the rest."
    )
    unrelated_weight: float = Field(
        default=0.9, ge=0, le=1, description="Multiplies a score outside the related categories."
    )
    backlog_weight: float = Field(
        default=0.5, ge=0, le=100, description="What a vote on the same day counts, as a step."
    )
    fame_power: float = Field(default=0.95, ge=0, le=2, description="How strongly well-known titles are favoured.")
    fame_quantile: float = Field(
        default=0.995, ge=0, le=1, description="The quantile of vote counts past which fame is equal."
    )
    max_repeats: int = Field(
        default=6, ge=1, le=10, description="How many of a title's ten most similar may be listed."
    )


class SvdSettings(SettingsTable):
    contexts: int = Field(
        default=4000, ge=2, le=20_000, description="The most-voted titles that form the matrix's columns."
    )
    list_damping: float = Field(
        default=0.5, ge=0, le=2, description="A pair in a list of n weighs 1 / (n − 1) to this power."
    )
    singular_power: float = Field(default=0.5, ge=0, le=1, description="The power of the singular values in a vector.")
    extra_dimensions: int = Field(
        default=16, ge=0, le=512, description="Carried through the randomised SVD, for accuracy."
    )
    iterations: int = Field(default=4, ge=1, le=100, description="Power iterations of the randomised SVD.")


class Word2vecSettings(SettingsTable):
    window: int = Field(default=10, ge=1, le=1000, description="How many titles before and after one are its context.")
    negatives: int = Field(default=3, ge=1, le=100, description="Noise titles drawn for each real one.")
    noise_power: float = Field(
        default=0.75, ge=-1, le=1, description="Noise is drawn in proportion to count to this power."
    )
    subsample: float = Field(
        default=2e-4, ge=0, lt=1, description="Titles above this share of the votes are thinned; 0 is off."
    )
    epochs: int = Field(default=5, ge=1, le=1000, description="Passes over the votes.")
    learning_rate: float = Field(default=0.1, gt=0, le=1, description="The first step size; it falls linearly.")


class VectorSettings(SettingsTable):
    method: Literal["svd", "skipgram", "cbow"] = Field(
        default="svd", description="svd, or skipgram or cbow with gensim."
    )
    dimensions: int = Field(default=64, ge=2, le=512, description="The length of a vector.")
    seed: int = Field(default=0, ge=0, lt=2**32, description="Seeds the starting vectors, sampling and same-day order.")
    svd: SvdSettings = SvdSettings()
    word2vec: Word2vecSettings = Word2vecSettings()


class PickSettings(SettingsTable):
    ridge: float = Field(
        default=300.0, ge=1, description="λ, in voters: larger trusts small overlaps less. Similar titles use it too."
    )
    core_titles: int = Field(
        default=3000, ge=1, le=20_000, description="The most-voted titles whose correlations are solved exactly."
    )
    neighbours: int = Field(default=64, ge=1, le=1000, description="Weights kept for each title.")
    niche_reach: float = Field(
        default=0.15, ge=0, le=1, description="Weights are kept by size over the receiving title's votes to this power."
    )
