"""Numbers as the pages print them."""

import math

import numpy as np

from vnrank.ranking.keys import MAIN_KEY
from vnrank.site.results import Results
from vnrank.support.arrays import Floats, Ints


def shown_scores(results: Results, key: str) -> tuple[Floats, int]:
    """(a method's scores, their decimal places): about a thousandth of their range. Strength is shown out of ten."""
    if key == MAIN_KEY:
        return results.out_of_ten, 2
    scores = results.rankings.scores[key]
    known = scores[np.isfinite(scores)]
    span = float(np.ptp(known) or np.abs(known).max()) if len(known) else 0
    return scores, max(0, 2 - math.floor(math.log10(span))) if span else 0


def in_units(scores: Floats, places: int) -> Ints:
    """As whole numbers of the last decimal place, so that pages and scripts round alike. 0 where there is none."""
    return np.rint(np.nan_to_num(scores) * 10.0**places).astype(np.int64)


def texts(scores: Floats, places: int = 2) -> list[str]:
    """Empty where there is no score."""
    rounded = np.where(np.isnan(scores), np.nan, in_units(scores, places) / 10.0**places)
    return ["" if math.isnan(score) else f"{score:z.{places}f}".replace("-", "−") for score in rounded.tolist()]


def whole_numbers(values: Ints, zero: str = "") -> list[str]:
    return [f"{value:,}" if value else zero for value in values.tolist()]
