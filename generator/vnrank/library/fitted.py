"""What the methods make of one table. Each result is computed once, when it is first asked for."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl
from scipy.special import expit

from vnrank.catalogue.traits import Traits, title_traits
from vnrank.library.items import Items
from vnrank.library.ranked import Ranked, score_ends
from vnrank.ranking.matches import fit_matches
from vnrank.ranking.order import settled
from vnrank.ranking.registry import METHODS, Evidence, rankings_of
from vnrank.ranking.strength import out_of_ten
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.sources.table.matches import OwnMatches
from vnrank.sources.table.ratings import OwnRatings
from vnrank.sources.table.scale import Scale
from vnrank.sources.table.titles import OwnTitles
from vnrank.support.errors import VnrankError
from vnrank.tables.results import lists_table, rankings_table
from vnrank.votes.ratings import Ratings

ListKind = Literal["similar", "next"]
# The parts of a list's score that the released functions and files show beside it.
SCORE_PARTS: dict[ListKind, list[str]] = {"similar": ["swing"], "next": ["s1", "s2"]}
LONGEST_LIST = 100
_SITE_ONLY = "vndb"


@dataclass(frozen=True)
class FittedRatings:
    given: OwnRatings
    ratings: Ratings
    titles: OwnTitles
    settings: Settings
    _lists: dict[tuple[ListKind, bool], pl.DataFrame] = field(default_factory=dict)  # by kind, and whether long

    @classmethod
    def of(cls, given: OwnRatings, titles: OwnTitles, settings: Settings) -> "FittedRatings":
        ratings = Ratings.on_ranked_titles(given.votes, settings.min_votes)
        if ratings.list_lengths.max() < 2:
            raise VnrankError(
                f"No user rated two of the items with {settings.min_votes} or more votes. Items are compared by how "
                "the same people rated them, so with one rating a user there is nothing to compare."
            )
        return cls(given, ratings, titles, settings)

    def __str__(self) -> str:
        given = self.given
        counts = f"{self.ratings.n_titles:,} of {len(given.items):,} items, from {len(given.votes.vote):,}"
        if not given.scale:
            return f"{counts} unrated rows of {len(given.users):,} users"
        source = "stated" if given.options.scale else "inferred"
        return f"{counts} ratings by {len(given.users):,} users, on the {source} scale of {given.scale}"

    @property
    def score_label(self) -> str:
        return f"Score ({self.required_scale()})"

    @cached_property
    def items(self) -> Items:
        return Items(self.given.items, self.titles.names, np.bincount(self.given.votes.title_id), self.ratings.ids)

    @cached_property
    def traits(self) -> Traits:
        return title_traits(self.titles.tags(), self.titles.relations(self.items.all_votes), self.ratings)

    @cached_property
    def recommenders(self) -> Recommenders:
        return Recommenders(self.ratings, self.traits, self.settings)

    def required_scale(self) -> Scale:
        if not self.given.scale:
            raise VnrankError("The ratings have no column rating. Without it, there are similar items and picks alone.")
        return self.given.scale

    @cached_property
    def ranked(self) -> Ranked:
        scale, ratings, strength = self.required_scale(), self.ratings, self._evidence.strength
        mean = ratings.sum_by_title(ratings.vote) / ratings.vote_counts
        # The ends of the ranges go through the scores' curve, and have no say in it.
        weights = np.pad(ratings.weighted_counts, (0, 2 * ratings.n_titles))
        votes = out_of_ten(score_ends(strength).ravel(), np.tile(mean, 3), weights).reshape(3, -1)
        return Ranked(self.items, strength, self.settings.ranking.strength, scale.to_ratings(votes))

    def other_ranking(self, key: str) -> pl.DataFrame:
        if key not in METHODS or key == _SITE_ONLY:
            keys = ", ".join(key for key in METHODS if key != _SITE_ONLY)
            raise VnrankError(f"There is no ranking {key!r}. The rankings are: {keys}.")
        ranked = self.ranked
        score = pl.Series("score", settled(METHODS[key](self._evidence)), nan_to_null=True)
        table = ranked.with_ranks(self.items.table().with_columns(rank=None, score=score), {"score": "rank"})
        return ranked.in_order(table, "rank")

    @cached_property
    def all_rankings(self) -> pl.DataFrame:
        """The columns of a site's rankings.csv."""
        self.required_scale()
        rankings = rankings_of(self._evidence)
        ranked, items = self.ranked, self.items.table().rename({"name": "title"}, strict=False)
        # A site has one list, in which an unlinked title may stand anywhere. Here each group has its own.
        low, high = ranked.ranges
        rankings = replace(
            rankings, strength_rank_low=low, strength_rank_high=high, is_provisional=ranked.strength.is_provisional
        )
        table = rankings_table(items.drop("votes").to_dict(), self.ratings.vote_counts, rankings)
        table = table.drop(_SITE_ONLY, f"{_SITE_ONLY}_rank").sort("item")
        table = ranked.with_ranks(table, {key: f"{key}_rank" for key in METHODS if key != _SITE_ONLY})
        return ranked.in_order(table, "strength_rank")

    def lists(self, kind: ListKind, length: int = 0) -> pl.DataFrame:
        """item, position, other, score and its parts. A `length` past that of the settings gives the longest lists."""
        if kind == "next" and not self.given.last_date:
            raise VnrankError("What to play next needs the order of the ratings: give them a column `date`.")
        trained, usual = self.recommenders, getattr(self.settings, kind)
        is_long = length > usual.length
        if (kind, is_long) not in self._lists:
            if is_long:
                settings = self.settings.model_copy(update={kind: usual.model_copy(update={"length": LONGEST_LIST})})
                trained = Recommenders(self.ratings, self.traits, settings)
            lists = trained.next if kind == "next" else trained.similar.lists
            self._lists[kind, is_long] = lists_table(self.items.ids.alias("item"), lists, SCORE_PARTS[kind])
        return self._lists[kind, is_long]

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.ratings, np.full(self.ratings.n_titles, np.nan), self.settings.ranking)


@dataclass(frozen=True)
class FittedMatches:
    given: OwnMatches
    items: Items
    settings: Settings

    @classmethod
    def of(cls, given: OwnMatches, titles: OwnTitles, settings: Settings) -> "FittedMatches":
        counts = np.bincount(np.concatenate([given.winner, given.loser]))
        if (most := np.minimum(counts[given.winner], counts[given.loser]).max()) < settings.min_votes:
            raise VnrankError(
                f"No match is between two items with {settings.min_votes} matches each: the most is {most}. "
                "Lower min_votes."
            )
        return cls(
            given, Items(given.items, titles.names, counts, np.flatnonzero(counts >= settings.min_votes)), settings
        )

    def __str__(self) -> str:
        return f"{len(self.items.ranked):,} of {len(self.given.items):,} items, from {len(self.given.winner):,} matches"

    @property
    def score_label(self) -> str:
        return "Chance of beating an average item"

    @cached_property
    def ranked(self) -> Ranked:
        sides = self.items.title_by_id[np.stack([self.given.winner, self.given.loser])]
        winner, loser = sides[:, (sides >= 0).all(axis=0)]
        settings = self.settings.ranking.strength
        strength = fit_matches(winner, loser, len(self.items.ranked), settings)
        return Ranked(self.items, strength, settings, expit(score_ends(strength)))
