"""Checks a Python program's arguments, with messages that name them."""

from collections.abc import Iterable, Mapping
from datetime import date
from math import inf, isnan
from numbers import Integral, Real
from typing import Any

import polars as pl

from vnrank.sources.table.frames import series_of
from vnrank.sources.table.scale import Scale
from vnrank.support.errors import VnrankError


def whole_number(name: str, value: Any, lowest: int, highest: float = inf) -> int:
    is_whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not is_whole or not lowest <= value <= highest:
        limits = f"of {lowest} or more" if highest == inf else f"from {lowest} to {highest}"
        raise VnrankError(f"{name} is {value!r}, and must be a whole number {limits}.")
    return int(value)


def stated_scale(ends: Any) -> Scale | None:
    if ends is None:
        return None
    try:
        scale = Scale(*map(float, ends))
        if -inf < scale.lowest < scale.highest < inf:
            return scale
    except (TypeError, ValueError):
        pass
    raise VnrankError(f"scale is {ends!r}, and must be the lowest and then the highest rating, such as 1 and 5.")


def rating_codes(given: Any) -> tuple[float | str, ...]:
    """From None, one code or several. NaN is how pandas writes an empty cell."""
    codes = () if given is None else _listed(given)
    if not all(isinstance(code, Real | str) for code in codes):
        raise VnrankError(f"not_rated is {given!r}, and must be a number, a text or a list of them.")
    return tuple(code if isinstance(code, str) else "" if isnan(code) else float(code) for code in codes)


def user_ids(users: object) -> pl.Series:
    """From one id, or a list of them."""
    if isinstance(users, Mapping):
        raise VnrankError("users is a dict. Give ids, or a frame of user, item and rating.")
    return series_of(_listed(users))


def day(name: str, value: Any) -> date | None:
    try:
        return date.fromisoformat(str(value)[:10]) if value else None
    except ValueError as error:
        raise VnrankError(f"{name} is {value!r}, not a date.") from error


def _listed(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
