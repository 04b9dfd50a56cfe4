"""Checks a Python program's arguments, with messages that name them."""

from datetime import date
from math import inf
from numbers import Integral
from typing import Any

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


def day(name: str, value: Any) -> date | None:
    try:
        return date.fromisoformat(str(value)[:10]) if value else None
    except ValueError as error:
        raise VnrankError(f"{name} is {value!r}, not a date.") from error
