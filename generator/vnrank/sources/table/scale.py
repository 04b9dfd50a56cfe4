"""The scale of someone's ratings: as they state it, or as the ratings show it.

An inferred scale runs from the lowest rating to the highest, so a code for "not rated" or one slip of the finger
would bend every result. What looks like either is refused, with the way to say that it is meant.
"""

from math import sqrt, ulp
from typing import NamedTuple

import numpy as np
import polars as pl

from vnrank.sources.table.columns import Table, as_numbers
from vnrank.support.arrays import Floats, Ints

_NEGATIVE_CODES = (-1, -9, -99, -999)
_MOST_CODES = 4  # A survey has several, such as "not asked", "don't know" and "refused".
_ENOUGH_RATINGS = 20  # to show where a scale ends
_ENOUGH_ERRORS = 2.5  # standard errors between two means that differ
_ROUNDING = 1e-9
_FLOAT32_ROUNDING = 1e-6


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


def without_unrated(table: Table, codes: tuple[float | str, ...]) -> Table:
    """Leaves out the rows whose rating is one of `codes`. The code "" stands for an empty cell."""
    for code in codes if "rating" in table.rows else ():
        given, number = table.rows["rating"], as_numbers(pl.Series([code]))
        if number.is_finite().any():
            numbers = given if given.dtype.is_float() else as_numbers(given)
            table = table.where(numbers.ne_missing(number.cast(numbers.dtype)))
        else:
            text = (given.fill_nan(None) if given.dtype.is_float() else given).cast(pl.String)
            table = table.where(text.str.strip_chars().fill_null("") != str(code))
    return table


def within(table: Table, rating: Floats, limits: Scale, scale: Scale) -> Floats:
    """Refuses a rating beyond the `limits`. One that only rounding put there is moved onto them."""
    inside = rating.clip(*limits)
    table.refuse(
        pl.Series(abs(rating - inside) > _FLOAT32_ROUNDING * abs(inside)),
        lambda row: (
            f"the rating {written(rating[row])} is outside the scale of {scale}. Correct it, or if it means "
            f'"not rated", give {table.option("not_rated", written(rating[row]))}'
        ),
    )
    return inside


def inferred_scale(table: Table, rating: Floats, item: Ints) -> Scale:
    """`rating` and `item` have one value for each row of `table`."""
    tally = pl.Series("value", rating).value_counts().sort("value")
    values, counts = tally["value"].to_numpy(), tally["count"].to_numpy()
    scale = Scale(float(values[0]), float(values[-1]))

    def refuse(odd: Floats, fault: str) -> None:
        codes = map(written, odd[:_MOST_CODES])
        table.refuse(
            pl.Series(rating == odd[0]),
            lambda _: (
                f'the rating {written(odd[0])} {fault}. If it means "not rated", give '
                f"{table.option('not_rated', *codes)}. If it is a true rating, give "
                f"{table.option('scale', *map(written, scale))}"
            ),
        )

    if low := _count_negative_codes(values, counts) or int(_is_zero_a_code(values, counts, rating, item)):
        refuse(
            values[:low],
            f"looks like a code: {counts[0]:,} rows have it, and the others run from {_span(values[low:])}",
        )
    if near := _count_before_a_leap(values, counts):
        refuse(values[near:], f"looks like a slip or a code: most others run from {_span(values[:near])}")
    if near := _count_before_a_leap(-values[::-1], counts[::-1]):
        refuse(values[-near - 1 :: -1], f"looks like a slip or a code: most others run from {_span(values[-near:])}")
    return scale


def _span(values: Floats) -> Scale:
    return Scale(values[0], values[-1])


def _count_negative_codes(values: Floats, counts: Ints) -> int:
    """A few negative whole numbers are codes, unless they are thumbs, or the lower half of a scale such as -3 to 3.

    Such a half mirrors the other, or else thins out from 0 downwards. Codes stand apart, or far outnumber the zeros.
    """
    codes, others = values[values < 0], values[values >= 0]
    if not 0 < len(codes) <= _MOST_CODES or (codes % 1).any() or values[-1] <= 2:
        return 0
    is_usual = np.isin(codes, _NEGATIVE_CODES).any()
    if len(codes) == 1 and is_usual:
        return 1
    if counts.sum() < _ENOUGH_RATINGS or len(others) < 3:
        return 0
    has_hole = np.diff(values[: len(codes) + 1]).max() > 4 * np.diff(others).max(initial=1)
    zeros = counts[values == 0].sum()
    outnumber = counts[: len(codes)].sum() > 2 * (zeros + sqrt(zeros) + 1) and values[-1] >= 2 - codes[0]
    is_short = values[-1] <= 7 and not zeros and values[-1] > 1 - codes[0]  # such as -2, -1 and 1 to 5
    return len(codes) if (has_hole and (is_usual or codes[0] > -10)) or outnumber or is_short else 0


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
    """How many of the ascending `values` lie below a leap to a few far values, or to a few rows of many. 0 if none."""
    if len(values) < 3:
        return 0
    steps, rows = np.diff(values), np.cumsum(counts)
    near = np.arange(2, len(values))
    last, leap, rows_below = values[near - 1], steps[near - 1], rows[near - 1]
    is_few = (len(values) - near <= np.where(near >= 3, _MOST_CODES, 1)) | (
        rows[-1] - rows_below <= max(2, rows[-1] / 100)
    )
    is_wide = (leap >= last - values[0]) & (leap > 3 * np.maximum.accumulate(steps)[near - 2])
    # A 9 among stars is out of place. But a few ratings may not have filled their scale, and counts have a long tail.
    median = values[np.searchsorted(rows, rows[-1] / 2)]
    shows_end = (near >= 4) & (rows_below >= _ENOUGH_RATINGS) & (last - median <= 4 * (median - values[0] + steps[0]))
    times = np.where(shows_end, 1.75, 10)
    is_far = values[near] >= times * np.maximum(abs(values[0]), abs(last))
    is_8_and_9 = shows_end & (last <= 5) & (values[near] == 8) & (values[-1] == 9)  # a survey's codes beside 1 to 5
    return int(next(iter(near[(is_few & is_wide & is_far) | is_8_and_9]), 0))
