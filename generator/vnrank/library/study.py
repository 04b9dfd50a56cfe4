"""One set of ratings, and what the methods make of it."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl

from vnrank.catalogue.lines import RELATION_COLUMNS
from vnrank.catalogue.traits import Traits, title_traits
from vnrank.evaluate.report import Evaluation
from vnrank.evaluate.run import evaluate_all
from vnrank.ranking.registry import rank_titles
from vnrank.recommend.picks.scoring import pick_scores
from vnrank.recommend.picks.taste import predict_votes
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.sources.table.ratings import OwnRatings
from vnrank.sources.table.titles import OwnTitles
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.progress import Stages
from vnrank.support.shortlists import Shortlists
from vnrank.tables.results import lists_table, rankings_table
from vnrank.votes.ratings import Ratings


@dataclass(frozen=True)
class Study:
    given: OwnRatings
    titles: OwnTitles
    settings: Settings

    @cached_property
    def ratings(self) -> Ratings:
        return Ratings.on_ranked_titles(self.given.votes, self.settings.min_votes)

    @cached_property
    def traits(self) -> Traits:
        return title_traits(self.titles.tags, pl.DataFrame(schema=RELATION_COLUMNS), self.ratings)

    def rankings(self) -> pl.DataFrame:
        ratings, names = self.ratings, self.titles.names
        rankings = rank_titles(ratings, np.full(ratings.n_titles, np.nan), self.settings.ranking)
        first = {"item": self._items} | ({} if names is None else {"title": names.gather(ratings.ids)})
        return rankings_table(first, ratings.vote_counts, rankings).drop("vndb", "vndb_rank")

    def similar(self) -> pl.DataFrame:
        return self._lists(self._recommenders.similar.lists, ["swing"])

    def play_next(self) -> pl.DataFrame:
        if not self.given.last_date:
            raise VnrankError("What to play next needs the order of the ratings: give them a column `date`.")
        return self._lists(self._recommenders.next, ["s1", "s2"])

    def for_you(self, lists: pl.DataFrame, limit: int | None) -> pl.DataFrame:
        """`lists` has the columns user, item and rating."""
        items, scale, trained = self._items, self.given.scale, self._recommenders
        if lists.height and lists["item"].dtype.is_numeric() != items.dtype.is_numeric():
            raise VnrankError("The items of lists and of ratings must both be text, or both be numbers.")
        item = pl.col("item").cast(items.dtype if items.dtype.is_numeric() else pl.String, strict=False)
        ranked = items.to_frame("item").select(item).with_row_index("title")
        known = lists.with_columns(item).join(ranked, on="item", how="left", maintain_order="left")
        readers = known.group_by("user", maintain_order=True).agg(
            pl.col("title", "rating").filter(pl.col("title") >= 0)
        )

        orders: list[Ints] = [np.zeros(0, np.int64)]
        predictions: list[Floats] = [np.zeros(0)]
        for _, own_titles, own_ratings in readers.iter_rows():
            titles, votes = np.array(own_titles, np.int64), scale.to_votes(np.array(own_ratings))
            prediction = predict_votes(trained.taste, titles, votes)
            scores = pick_scores(trained.weights, titles, votes, prediction.chance)
            order = np.argsort(-scores, kind="stable")
            orders.append(order[~np.isin(order, titles)][:limit])
            predictions.append(scale.to_ratings(prediction.vote[orders[-1]].clip(1, 10)))
        return pl.DataFrame(
            {
                "user": readers["user"].gather(np.repeat(np.arange(readers.height), list(map(len, orders[1:])) or 0)),
                "item": items.gather(np.concatenate(orders)),
                "position": np.concatenate([np.arange(1, len(order) + 1) for order in orders]),
                "predicted": np.concatenate(predictions),
            }
        )

    def evaluation(self, stage: Stages, with_word2vec: bool) -> Evaluation:
        tables = evaluate_all(self.given.votes, self.ratings, self.traits, self.settings, stage, with_word2vec)
        day = self.given.last_date or date.today()
        return Evaluation(date=day, sample=False, settings=self.settings.evaluated(), tables=tables)

    @cached_property
    def _items(self) -> pl.Series:
        return self.given.items.gather(self.ratings.ids)

    @cached_property
    def _recommenders(self) -> Recommenders:
        return Recommenders(self.ratings, self.traits, self.settings)

    def _lists(self, lists: Shortlists, extras: list[str]) -> pl.DataFrame:
        return lists_table(self._items.alias("item"), lists, extras)
