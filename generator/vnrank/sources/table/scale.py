"""The scale of someone's ratings: as they state it, or as the ratings show it.

An inferred scale runs from the lowest rating to the highest, so one code for "not rated" or one slip of the finger
would bend every result. What looks like either is refused, with the way to say that it is meant.
"""

from math import sqrt, ulp
from typing import NamedTuple

import numpy as np
import polars as pl

from vnrank.sources.table.columns import Table, as_numbers
from vnrank.support.arrays import Floats, Ints

_NEGATIVE_CODES = (-1, -9, -99, -999)
_ENOUGH_RATINGS = 20  # to show where a scale ends
_ENOUGH_ERRORS = 2.5  # standard errors between two means that differ
_ROUNDING = 1e-9


class Scale(NamedTuple):
    """The lowest rating becomes a vote of 1, and the highest a 10. If they are equal, every vote is a 10."""

    lowest: float
    highest: float

    def __str__(self) -> str:
        return f"{written(self.lowest)} to {written(self.highest)}"

    def to_votes(self, ratings: Floats) -> Floats:
        return 10 - (self.highest - ratings) * 9 / ((self.highest - self.lowest) or 1)

    def to_ratings(self, votes: Floats) -> Floats:
        return self.highest - (10 - votes) / 9 * (self.highest - self.lowest)

    def widened(self) -> "Scale":
        """How far the true scale may reach if this one was inferred: by half again, and down to but not onto 0."""
        reach = (self.highest - self.lowest) / 2
        return Scale(ulp(0) if self.lowest > 0 else self.lowest - reach, self.highest + reach)


def written(rating: float) -> str:
    return f"{rating:z.12g}"


def without_unrated(table: Table, code: float | str | None) -> Table:
    """Leaves out the rows whose rating is `code`. The code "" stands for an empty cell."""
    if code is None or "rating" not in table.rows:
        return table
    given, number = table.rows["rating"], as_numbers(pl.Series([code]))[0]
    if number is not None:
        return table.where(as_numbers(given).ne_missing(number))
    text = (given.fill_nan(None) if given.dtype.is_float() else given).cast(pl.String)
    return table.where(text.str.strip_chars().fill_null("") != code)


def refuse_beyond(table: Table, rating: Floats, limits: Scale, scale: Scale) -> None:
    table.refuse(
        pl.Series((rating < limits.lowest) | (rating > limits.highest)),
        lambda row: (
            f"the rating {written(rating[row])} is outside the scale of {scale}. Correct it, or if it means "
            f'"not rated", give {table.option("not_rated", written(rating[row]))}'
        ),
    )


def inferred_scale(table: Table, rating: Floats, item: Ints) -> Scale:
    """`rating` and `item` have one value for each row of `table`."""
    tally = pl.Series("value", rating).value_counts().sort("value")
    values, counts = tally["value"].to_numpy(), tally["count"].to_numpy()
    scale = Scale(float(values[0]), float(values[-1]))

    def refuse(value: float, fault: str) -> None:
        table.refuse(
            pl.Series(rating == value),
            lambda _: (
                f'the rating {written(value)} {fault}. If it means "not rated", give '
                f"{table.option('not_rated', written(value))}. If it is a true rating, give "
                f"{table.option('scale', *map(written, scale))}"
            ),
        )

    if _is_negative_code(values) or _is_zero_a_code(values, counts, rating, item):
        refuse(values[0], f"looks like a code: {counts[0]:,} rows have it, and the others run from {_span(values[1:])}")
    if near := _count_before_a_leap(values, counts):
        refuse(values[near], f"looks like a slip to correct: most others run from {_span(values[:near])}")
    if near := _count_before_a_leap(-values[::-1], counts[::-1]):
        refuse(values[-near - 1], f"looks like a slip to correct: most others run from {_span(values[-near:])}")
    return scale


def _span(values: Floats) -> Scale:
    return Scale(values[0], values[-1])


def _is_negative_code(values: Floats) -> bool:
    """The only negative value, on a scale that is not thumbs: -1 and 1, or even -1, 0, 1 and 2."""
    return bool(len(values) > 1 and values[0] in _NEGATIVE_CODES and values[1] >= 0 and values[-1] > 2)


def _is_zero_a_code(values: Floats, counts: Ints, rating: Floats, item: Ints) -> bool:
    """True zeros go to the items that get other low ratings, and a code goes to any item.

    Where the items are too alike to show that, zeros are a code if they far outnumber the lowest fifth of the scale.
    """
    if values[0] != 0 or len(values) < 3 or values[-1] <= 2:
        return False
    is_rated = rating > 0
    others = np.bincount(item, is_rated)[item] - is_rated
    has_others = others > 0
    # For each row, the mean of its item's other ratings above zero.
    company = (np.bincount(item, rating)[item] - rating)[has_others] / others[has_others]
    rating, is_rated = rating[has_others], is_rated[has_others]
    zeros = np.count_nonzero(~is_rated)
    if not zeros or not is_rated.any():
        return False

    near = counts[1:][values[1:] <= max(values[-1] / 5, 1)].sum()
    outnumber = zeros > 2 * (near + sqrt(near) + 1)
    if zeros < len(rating) / 100 and not outnumber:  # A few people do give the lowest rating to what others love.
        return False
    is_low = is_rated & (rating <= np.quantile(rating[is_rated], 0.2))
    of_all, of_low, of_zeros = (company[rows].mean() for rows in (is_rated, is_low, ~is_rated))
    margin = _ENOUGH_ERRORS * company.std() * sqrt(1 / zeros + 1 / is_low.sum()) + _ROUNDING * abs(of_all)
    is_like_low = of_zeros < (of_all + of_low) / 2
    if (of_all - of_zeros if is_like_low else of_zeros - of_low) > margin:
        return not is_like_low
    stands_apart = values[-1] <= 10 and values[1] > values[-1] / 2
    return bool(stands_apart or outnumber)


def _count_before_a_leap(values: Floats, counts: Ints) -> int:
    """How many of the ascending `values` lie below a leap to one far value, or to a few rows of several. 0 if none."""
    if len(values) < 3:
        return 0
    steps, rows = np.diff(values), np.cumsum(counts)
    near = np.arange(2, len(values))
    last, leap, rows_below = values[near - 1], steps[near - 1], rows[near - 1]
    is_few = (near == len(values) - 1) | (rows[-1] - rows_below <= max(2, rows[-1] / 100))
    is_wide = (leap >= last - values[0]) & (leap > 3 * np.maximum.accumulate(steps)[near - 2])
    # A 9 among stars is out of place. But a few ratings may not have filled their scale, and counts have a long tail.
    median = values[np.searchsorted(rows, rows[-1] / 2)]
    shows_end = (near >= 4) & (rows_below >= _ENOUGH_RATINGS) & (last - median <= 4 * (median - values[0] + steps[0]))
    times = np.where(shows_end, 1.75, 10)
    is_far = values[near] >= times * np.maximum(abs(values[0]), abs(last))
    return int(next(iter(near[is_few & is_wide & is_far]), 0))
