"""Holds our rankers and Borda merges to rankit's, on a part of the day's own network."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from vnrank.ranking.games import Pairs
from vnrank.ranking.keys import GAME_SCORES, MERGES, scientific_keys
from vnrank.ranking.order import ranks_of, settled
from vnrank.ranking.scientific import RANKERS, merged, scientific_scores
from vnrank.settings.ranking import ScientificSettings
from vnrank.support.arrays import Floats, Ints

TOLERANCE = 1e-4  # Of the range of rankit's scores: its Massey is only good to about 1e-5.
_NOISE = 1e-9  # Of their size, for scores that are all equal and so have no range.
_RANKIT_THRESHOLD = 1e-11
_RANKIT_STEPS = 3000


def disagreements(columns: Mapping[str, Any]) -> list[str]:
    """A sentence for each of the 40 rankings and two merges on which the build's code and rankit differ."""
    if not len(columns["a"]):
        return []
    pairs, scores = _network(columns)
    if broken := [name for name, sides in scores.items() if not (np.isfinite(sides) & (np.array(sides) >= 0)).all()]:
        return [f"The game score {name} has a value that is missing, negative or infinite." for name in broken]
    ours = scientific_scores(pairs, scores.__getitem__, ScientificSettings())
    member = pairs.largest_group()
    inside = member[pairs.first]
    problems = []
    for name, (h, v) in scores.items():
        for ranker, theirs in rankit_scores(pairs.first[inside], pairs.second[inside], h[inside], v[inside]).items():
            gap = np.abs(ours[f"{ranker}_{name}"][member] - theirs).max()
            allowed = TOLERANCE * np.ptp(theirs) + _NOISE * max(np.abs(theirs).max(), TOLERANCE)
            if not gap <= allowed:
                problems.append(f"{ranker}_{name} differs from rankit by {gap:.3g}, where {allowed:.3g} is allowed.")
    ranks = {key: ranks_of(settled(values[member])) for key, values in ours.items()}
    for key, names in MERGES.items():
        if not np.array_equal(merged(key, ranks), _rankit_borda([ranks[part] for part in scientific_keys(names)])):
            problems.append(f"{key} differs from rankit's Borda count of the same ranks.")
    return problems


def _network(columns: Mapping[str, Any]) -> tuple[Pairs, dict[str, tuple[Floats, Floats]]]:
    """The columns as sorted pairs of title indices, and (h, v) by game score."""
    titles, index = np.unique(np.concatenate([columns["a"], columns["b"]]), return_inverse=True)
    a, b = index.astype(np.int32).reshape(2, -1)
    first, second = np.minimum(a, b), np.maximum(a, b)
    order = np.lexsort((second, first))
    scores = {}
    for name in GAME_SCORES:
        h, v = (np.asarray(columns[f"{side}_{name}"], np.float64) for side in "hv")
        scores[name] = np.where(a < b, h, v)[order], np.where(a < b, v, h)[order]
    return Pairs(len(titles), first[order], second[order]), scores


class _Unsettled(Exception):
    pass


class _CappedThreshold:
    """A threshold that also counts steps: rankit loops `while change > threshold`, with no limit of its own."""

    __array_ufunc__ = None  # Makes numpy hand the comparison to `__lt__`.

    def __init__(self) -> None:
        self.steps = 0

    def __lt__(self, change: float) -> bool:
        self.steps += 1
        if self.steps > _RANKIT_STEPS:
            raise _Unsettled
        return bool(change > _RANKIT_THRESHOLD)


def rankit_scores(a: Ints, b: Ints, h: Floats, v: Floats) -> dict[str, Floats]:
    """rankit's scores by ranker, in title order, on connected games.

    A ranker is left out where rankit has no answer: a Markov walk with nothing but draws, or a network so small and
    sparse that its loop would run for minutes.
    """
    import pandas as pd
    from rankit import Ranker
    from rankit.Table import Table

    def table(host: Floats, visit: Floats) -> Any:
        return Table(pd.DataFrame({"host": a, "visit": b, "hscore": host, "vscore": visit}))

    def markov(host: Floats, visit: Floats) -> Any:
        if not (host.any() or visit.any()):
            raise _Unsettled
        return Ranker.MarkovRanker(threshold=_CappedThreshold()).rank(table(host, visit))

    # The transforms are spelled out again here, so that the audit covers the build's own.
    draw = ScientificSettings().draw_margin
    plain, total, lead = table(h, v), np.where(h + v > 0, h + v, np.inf), np.where(np.abs(h - v) < draw, 0, h - v)
    runs = {
        "massey": lambda: Ranker.MasseyRanker(drawMargin=draw).rank(plain),
        "colley": lambda: Ranker.ColleyRanker(drawMargin=draw).rank(plain),
        "keener": lambda: Ranker.KeenerRanker(threshold=_CappedThreshold()).rank(plain),
        "od": lambda: Ranker.ODRanker(threshold=_CappedThreshold()).rank(plain),
        "difference": lambda: Ranker.DifferenceRanker().rank(plain),
        "markov_rv": lambda: markov(h / total, v / total),
        "markov_rdv": lambda: markov(np.maximum(lead, 0) / total, np.maximum(-lead, 0) / total),
        "markov_sdv": lambda: markov(np.maximum(lead, 0), np.maximum(-lead, 0)),
    }
    scores = {}
    for ranker in RANKERS:
        try:
            scores[ranker] = runs[ranker]().sort_values("name")["rating"].to_numpy()
        except _Unsettled:
            continue
    return scores


def _rankit_borda(rankings: list[Ints]) -> Ints:
    import pandas as pd
    from rankit.Merge import borda_count_merge

    frames = [pd.DataFrame({"name": np.arange(len(ranks)), "rank": ranks}) for ranks in rankings]
    return borda_count_merge(frames).sort_values("name")["BordaCount"].to_numpy()
