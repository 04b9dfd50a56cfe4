"""Rankings and recommendations from how the same people rated things against each other.

`ratings` is a polars or pandas frame with the columns user, item, rating and, optionally, date. Ids are text or whole
numbers, and ratings are on any scale on which higher is better. Only items with `min_votes` ratings take part.
`titles` is a frame with the columns item, and name or genres. Accounts are judged new or established as of `today`,
which by default is the last date. Results are polars frames, and bad input raises `VnrankError`.
"""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from vnrank.support.errors import VnrankError

if TYPE_CHECKING:
    from collections.abc import Iterator
    from datetime import date

    from polars import DataFrame

    from vnrank.library.study import Study

__all__ = ["VnrankError", "for_you", "play_next", "rank", "similar"]


def rank(
    ratings: Any, min_votes: int = 30, min_common_votes: int = 5, *, titles: Any = None, today: date | None = None
) -> DataFrame:
    """item, votes, and each method's score and rank, in Strength's order."""
    with _study(ratings, titles, today, min_votes, min_common_votes) as study:
        return study.rankings()


def similar(ratings: Any, min_votes: int = 30, *, titles: Any = None, today: date | None = None) -> DataFrame:
    """item, position, other, score, swing: up to 20 similar items for each."""
    with _study(ratings, titles, today, min_votes) as study:
        return study.similar()


def play_next(ratings: Any, min_votes: int = 30, *, titles: Any = None, today: date | None = None) -> DataFrame:
    """item, position, other, score, s1, s2: up to 20 items that people went on to from each. It needs dates."""
    with _study(ratings, titles, today, min_votes) as study:
        return study.play_next()


def for_you(
    ratings: Any, lists: Any, limit: int | None = None, *, min_votes: int = 30, today: date | None = None
) -> DataFrame:
    """user, item, position, predicted: for each user of `lists`, the ranked items that they lack, the best pick first.

    `lists` has the columns of `ratings`. `predicted` is the rating that the user would give.
    """
    from vnrank.library.opening import readers_lists

    if limit is not None and limit < 0:
        raise VnrankError(f"limit is {limit}, and cannot be negative.")
    with _study(ratings, None, today, min_votes) as study:
        return study.for_you(readers_lists(lists), limit)


@contextmanager
def _study(
    ratings: Any, titles: Any, today: date | None, min_votes: int, min_common_votes: int | None = None
) -> Iterator[Study]:
    # Imported only now, so that `import vnrank` is quick.
    from vnrank.library.opening import study_of_frames
    from vnrank.support.parallel import repeatable_sums

    overrides = {"min_votes": min_votes, "ranking.min_common_votes": min_common_votes}
    with repeatable_sums():
        yield study_of_frames(ratings, titles, today, overrides)
