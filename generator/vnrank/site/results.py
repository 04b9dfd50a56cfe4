"""All that a site is made from. No single vote is in it, so none can reach a page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

import numpy as np
import polars as pl

from vnrank.catalogue.titles import Catalogue
from vnrank.catalogue.traits import Traits
from vnrank.evaluate.report import Evaluation
from vnrank.history.movement import Movement
from vnrank.map.regions import Region
from vnrank.ranking.keys import MAIN_KEY
from vnrank.ranking.registry import Rankings
from vnrank.ranking.trending import Trending
from vnrank.ranking.vote_summary import Tallies, VoteSummary
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.picks.taste import Taste
from vnrank.recommend.similar.blend import Similar
from vnrank.settings.load import Settings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import Shortlists


@dataclass(frozen=True)
class Results:
    """Arrays have a value for each ranked title, in the order of `ids`."""

    settings: Settings
    timestamp: datetime
    is_sample: bool
    catalogue: Catalogue
    tallies: Tallies  # of every title in the catalogue
    ids: Ints
    n_voters: int
    traits: Traits
    votes: VoteSummary
    rankings: Rankings
    out_of_ten: Floats  # Strength on the scale of the votes
    rivals: Shortlists
    agreement: Floats  # between the methods, in the registry's order
    audit: dict[str, Floats | Ints]
    trending: Trending
    similar: Similar
    next: Shortlists
    vectors: Floats
    points: Floats
    regions: list[Region]
    weights: Weights
    taste: Callable[[], Taste]  # waits until it is fitted
    movement: Movement | None
    evaluation: Evaluation | None

    @property
    def date(self) -> date:
        return self.timestamp.date()

    @property
    def counts(self) -> dict[str, int]:
        """Of the ranked titles."""
        pairs = len(self.rankings.games.first)
        return {"titles": len(self.ids), "votes": int(self.votes.count.sum()), "voters": self.n_voters, "pairs": pairs}

    @property
    def rank(self) -> Ints:
        return self.rankings.ranks[MAIN_KEY]

    @cached_property
    def best_first(self) -> Ints:
        """Every ranked title in Strength's order, those that it cannot place last."""
        return np.lexsort((self.rank, self.rank == 0))

    @cached_property
    def position(self) -> Ints:
        """Each title's place in `best_first`, which is how the browser's data files refer to it."""
        return np.argsort(self.best_first)

    @cached_property
    def titles(self) -> pl.DataFrame:
        """The catalogue's rows of the ranked titles."""
        return self.catalogue.rows(self.ids)

    def one_a_series(self, titles: Iterable[int]) -> list[int]:
        series = self.traits.series.standings.series
        firsts: dict[int, int] = {}
        for title in titles:
            firsts.setdefault(series[title], title)
        return list(firsts.values())
