"""Numbers as the pages print them."""

import math

import numpy as np

from vnrank.support.arrays import Floats


def score_texts(scores: Floats, of: list[int] | slice = slice(None)) -> list[str]:
    """One method's scores, all to the same decimal place: about a thousandth of their range. Empty where unranked."""
    known = scores[np.isfinite(scores)]
    span = float(np.ptp(known) or np.abs(known).max()) if len(known) else 0
    places = max(0, 2 - math.floor(math.log10(span))) if span else 0
    return ["" if math.isnan(score) else f"{score:z.{places}f}".replace("-", "−") for score in scores[of].tolist()]
