"""The model that `vnrank.fit` returns: it checks arguments, and gives frames of the kind that it was given."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import narwhals as nw
import polars as pl

from vnrank.library import picks, plot
from vnrank.library.arguments import user_ids, whole_number
from vnrank.library.fitted import LONGEST_LIST, FittedMatches, FittedRatings, ListKind
from vnrank.library.guest import as_guest
from vnrank.library.ranked import SCORE_ENDS
from vnrank.ranking.keys import MAIN_KEY
from vnrank.sources.table.frames import eager, frame_table, is_frame, to_pandas
from vnrank.sources.table.ratings import ROLES
from vnrank.sources.table.scale import Scale
from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Frame = TypeVar("Frame")
Pairs = TypeVar("Pairs")


class Model(Generic[Frame]):
    """Each result is computed when it is first asked for, and then kept.

    Only items with `min_votes` take part. If `titles` gave names, each column of items is followed by their names.
    """

    def __init__(self, fitted: FittedRatings | FittedMatches, gives_pandas: bool) -> None:
        self._fitted, self._gives_pandas = fitted, gives_pandas

    def __repr__(self) -> str:
        return f"<vnrank.Model: {self._fitted}>"

    @property
    def scale(self) -> Scale | None:
        """(lowest, highest): as stated, or as inferred from the ratings. None without ratings."""
        return self._fitted.given.scale if isinstance(self._fitted, FittedRatings) else None

    @as_guest()
    def ranking(self, method: str = MAIN_KEY) -> Frame:
        """item, votes, rank, rank_low, rank_high, score, strength, error: the best first.

        The true rank is between rank_low and rank_high about nine times in ten, if raters are independent. score is on
        the scale of the ratings; from matches, it is the chance of beating an average item. strength and its standard
        error are in log-odds.
        Another `method`, such as "ponet_total", gives item, votes, rank and score.
        """
        if method == MAIN_KEY:
            return self._frame(self._fitted.ranked.table.drop(SCORE_ENDS))
        return self._frame(self._of_ratings(f"The ranking {method!r}").other_ranking(method))

    @as_guest()
    def chance(self, first: object, second: object) -> float:
        """That someone who knows both items prefers the first."""
        return self._fitted.ranked.chance(first, second)

    @as_guest()
    def similar(self, item: object = None, n: int = 10) -> Frame:
        """other, position, score: up to `n` items like this one. With no item, the list of every `item`."""
        return self._lists("similar", item, n)

    @as_guest()
    def play_next(self, item: object = None, n: int = 10) -> Frame:
        """Like `similar`, for the items that people went on to from this one. It needs dates."""
        return self._lists("next", item, n)

    @as_guest()
    def recommend(self, users: object = None, n: int | None = 10) -> Frame:
        """user, item, position, predicted, low, high, because: for each user, the best `n` items that they lack.

        `users` is one user, a list of users, a frame of new users' ratings, or None for everyone. Four ratings in five
        fall between low and high. because is the user's own item that leads most to the pick.
        """
        return self._frame(self._fitted.items.named(self._picks(users, "users", n, "n")))

    @as_guest()
    def predict(self, pairs: Pairs) -> Pairs:
        """`pairs`, a frame of user and item, with predicted, low and high added: null for an unknown id."""
        frame = eager(pairs, "pairs")
        columns = picks.predicted_ratings(
            self._of_ratings("predict"), self._everyone, frame_table(frame, "pairs", ROLES[:2])
        )
        added = (nw.new_series(name, values, backend=frame.implementation) for name, values in columns.items())
        result = frame.with_columns(column.fill_nan(None) for column in added)
        return (result.lazy() if isinstance(pairs, pl.LazyFrame) else result).to_native()

    @as_guest()
    def plot(self, top: int = 20, ax: "Axes | None" = None) -> "Axes":
        """The `top` items' scores with their ranges, in `ax` or in a new figure. It needs matplotlib."""
        rows = plot.top_rows(self._fitted.ranked.table, whole_number("top", top, 1))
        return plot.draw(ax or plot.new_axes(rows.height), rows, self._fitted.score_label)

    @as_guest()
    def _table(self, name: Literal["rankings"] | ListKind) -> pl.DataFrame:
        """What `vnrank.rank`, `vnrank.similar` and `vnrank.play_next` return."""
        fitted = self._of_ratings("This function")
        return fitted.all_rankings if name == "rankings" else fitted.items.named_last(fitted.lists(name))

    @as_guest()
    def _for_you(self, lists: Any, limit: int | None) -> pl.DataFrame:
        """What `vnrank.for_you` returns."""
        table = self._picks(eager(lists, "lists"), "lists", limit, "limit")
        return self._fitted.items.named_last(table.drop("low", "high", "because", strict=False))

    def _picks(self, users: object, users_name: str, n: int | None, n_name: str) -> pl.DataFrame:
        """The names are what messages call the two arguments."""
        fitted = self._of_ratings("A recommendation")
        count = len(fitted.items.ranked) if n is None else whole_number(n_name, n, 0)
        if users is None:
            chosen = self._everyone
        elif is_frame(users):
            chosen = picks.new_users(fitted, users, users_name)
        else:
            chosen = picks.known_users(self._everyone, user_ids(users))
        return picks.picks_table(fitted, chosen, count)

    @cached_property
    def _everyone(self) -> picks.Users:
        return picks.every_user(self._of_ratings("recommend"))

    def _of_ratings(self, asked: str) -> FittedRatings:
        if isinstance(self._fitted, FittedMatches):
            raise VnrankError(f"{asked} needs users and items. Winners and losers give ranking(), chance and plot.")
        return self._fitted

    def _lists(self, kind: ListKind, item: object, n: int) -> Frame:
        fitted = self._of_ratings("similar" if kind == "similar" else "play_next")
        count, title = whole_number("n", n, 0, LONGEST_LIST), None if item is None else fitted.items.title_of(item)
        table = fitted.lists(kind, count).select("item", "other", "position", "score")
        if title is not None:
            table = table.filter(item=fitted.items.ids[title]).drop("item")
        table = table.filter(pl.col("position") <= count)
        return self._frame(fitted.items.named(table))

    def _frame(self, table: pl.DataFrame) -> Any:
        return to_pandas(table) if self._gives_pandas else table
