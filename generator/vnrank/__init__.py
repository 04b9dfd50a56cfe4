"""Rankings and recommendations from how the same people rated things against each other.

`fit` returns a model that answers every question. `rank`, `similar`, `play_next` and `for_you` each fit one and return
one whole table, always as a polars frame, with names if `titles` has them. Bad input raises `VnrankError`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from vnrank.support.errors import VnrankError, VnrankWarning

if TYPE_CHECKING:
    from collections.abc import Sequence
    from datetime import date

    from polars import DataFrame, LazyFrame

    from vnrank.library.model import Model

__all__ = ["Model", "VnrankError", "VnrankWarning", "fit", "for_you", "play_next", "rank", "similar"]


class _Options(TypedDict, total=False):
    titles: Any
    trust: bool
    scale: tuple[float, float] | None
    not_rated: float | str | Sequence[float | str] | None
    today: date | None


@overload
def fit(
    ratings: DataFrame | LazyFrame,
    titles: Any = ...,
    min_votes: int = ...,
    trust: bool = ...,
    *,
    scale: tuple[float, float] | None = ...,
    not_rated: float | str | Sequence[float | str] | None = ...,
    today: date | None = ...,
    min_common_votes: int = ...,
) -> Model[DataFrame]: ...
@overload
def fit(
    ratings: Any,
    titles: Any = ...,
    min_votes: int = ...,
    trust: bool = ...,
    *,
    scale: tuple[float, float] | None = ...,
    not_rated: float | str | Sequence[float | str] | None = ...,
    today: date | None = ...,
    min_common_votes: int = ...,
) -> Model[Any]: ...
def fit(
    ratings: Any,
    titles: Any = None,
    min_votes: int = 30,
    trust: bool = False,
    *,
    scale: tuple[float, float] | None = None,
    not_rated: float | str | Sequence[float | str] | None = None,
    today: date | None = None,
    min_common_votes: int = 5,
) -> Model[Any]:
    """A model whose results are pandas frames if `ratings` is one, and otherwise polars frames.

    ratings           user, item, rating and, optionally, date. Or user and item alone; or winner and loser
    titles            item, and any of name, genres and series
    min_votes         the ratings, or matches, that an item needs to take part
    trust             weighs down new accounts, short lists and bursts, as an open site must
    scale             the lowest and the highest possible rating; by default the lowest and the highest given
    not_rated         a rating that stands for none, such as 0, or a list of them
    today             as of when `trust` counts accounts' ages; by default the last date
    min_common_votes  the users that a pair of items needs, in the rankings other than Strength
    """
    # Imported only now, so that `import vnrank` is quick.
    from vnrank.library.model import Model
    from vnrank.library.opening import fit_frames
    from vnrank.sources.table.frames import is_pandas

    fitted = fit_frames(ratings, titles, min_votes, min_common_votes, trust, scale, not_rated, today)
    return Model(fitted, is_pandas(ratings))


def rank(ratings: Any, min_votes: int = 30, min_common_votes: int = 5, **options: Unpack[_Options]) -> DataFrame:
    """item, votes, and each method's score and rank, in Strength's order. The options are those of `fit`."""
    return fit(ratings, min_votes=min_votes, min_common_votes=min_common_votes, **options)._table("rankings")


def similar(ratings: Any, min_votes: int = 30, **options: Unpack[_Options]) -> DataFrame:
    """item, position, other, score, swing: up to 20 similar items for each."""
    return fit(ratings, min_votes=min_votes, **options)._table("similar")


def play_next(ratings: Any, min_votes: int = 30, **options: Unpack[_Options]) -> DataFrame:
    """item, position, other, score, s1, s2: up to 20 items that people went on to from each. It needs dates."""
    return fit(ratings, min_votes=min_votes, **options)._table("next")


def for_you(
    ratings: Any, lists: Any, limit: int | None = None, *, min_votes: int = 30, **options: Unpack[_Options]
) -> DataFrame:
    """user, item, position, predicted: for each user of `lists`, the ranked items that they lack, the best pick first.

    `lists` has the columns of `ratings`. `predicted` is the rating that the user would give.
    """
    return fit(ratings, min_votes=min_votes, **options)._for_you(lists, limit)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name != "Model":
            raise AttributeError(f"module 'vnrank' has no attribute {name!r}")
        from vnrank.library.model import Model

        return Model
