"""Calls to arms: a forum sends its members, whose accounts and lists are real, to vote on one title.

That shows in time. A vote's window is the REACH_DAYS on each side of it, on the same title. A window that is far more
crowded than usual, and that disagrees with the title's other votes, weighs about as much as an ordinary one. Each test
is a ramp and not a step, so that one more vote never flips a title.
"""

from typing import NamedTuple

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.votes.counted import NO_DAY

REACH_DAYS = 15
WINDOW_DAYS = 2 * REACH_DAYS + 1
# A window is crowded once it weighs more than CROWD + twice the usual, and wholly so at half as much again.
CROWD = 3
# The standard errors at which a window begins to disagree, and at which it wholly does.
DISAGREEMENT = (2, 3)
# Honest audiences differ too, however large they are: by about this share of the spread of a title's votes.
AUDIENCE_DRIFT = 0.15
# The weights of earlier votes at which a title begins to have a past, and at which it has one. One vote is no past.
PAST = (1, 3)
_NEGLIGIBLE = 1e-6


class _Crowds(NamedTuple):
    """The votes whose windows are crowded. All but `usual` are places among the votes sorted by title and day."""

    vote: Ints
    title_start: Ints
    start: Ints
    stop: Ints
    title_stop: Ints
    usual: Floats  # the mean weight of the title's other windows, from its first vote to today

    def sums(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        """Of the title's `values` before each window, inside it, and after it."""
        running = np.zeros(len(values) + 1)
        np.cumsum(values, out=running[1:])
        start, stop = running[self.start], running[self.stop]
        return start - running[self.title_start], stop - start, running[self.title_stop] - stop


def burst_weights(title: Ints, day: Ints, liking: Floats, weight: Floats, today: int) -> Floats:
    """For each vote, the share of its `weight` that it keeps. `liking` is the vote less its voter's mean.

    Everything is counted by `weight`, so new accounts can neither hide a burst nor have honest votes taken for one.
    Undated votes play no part.
    """
    kept, dated = np.ones(len(title)), np.flatnonzero(day != NO_DAY)
    if not len(dated):
        return kept
    order = dated[np.argsort((title.astype(np.int64) * 2**32 + day)[dated])]
    title_starts = np.concatenate([[0], np.cumsum(np.bincount(title[dated]))])
    liking, weight = liking[order] / _spread_within_titles(title, liking, weight), weight[order]
    # Room for every vote; the pages that stay unwritten cost no memory.
    places, usual = np.empty((5, len(order)), np.int64), np.empty(len(order))
    count = _find_crowds(title_starts, day[order].astype(np.int32), weight, today, places, usual)
    crowds = _Crowds._make([*places[:, :count], usual[:count]])

    before, inside, after = crowds.sums(weight)
    crowding = inside / (CROWD + 2 * crowds.usual)
    # A launch has nothing before it, and is judged only once the later votes outweigh it. Otherwise a small attack
    # could have a large launch taken for the burst.
    is_judged = np.maximum(_ramp(before, *PAST), _ramp(after / inside, 1, 2))
    disagrees = _ramp(_disagreement(crowds, crowding, liking, weight), *DISAGREEMENT)
    suspicion = _ramp(crowding, 1, 1.5) * disagrees * is_judged
    kept[order[crowds.vote]] = ((1 + crowds.usual) / inside) ** suspicion
    return kept


@kernel
def _find_crowds(title_starts: Ints, day: Ints, weight: Floats, today: int, places: Ints, usual: Floats) -> int:
    """Slides a window along each title's votes. Writes the fields of `_Crowds`, and returns their length."""
    count = 0
    for i in range(len(title_starts) - 1):
        first, last = title_starts[i], title_starts[i + 1]
        total, inside, start, stop = 0.0, 0.0, first, first
        for vote in range(first, last):
            total += weight[vote]
        for vote in range(first, last):
            while stop < last and day[stop] <= day[vote] + REACH_DAYS:
                inside, stop = inside + weight[stop], stop + 1
            while day[start] < day[vote] - REACH_DAYS:
                inside, start = inside - weight[start], start + 1
            usual[count] = (total - inside) / max((today - day[first]) / WINDOW_DAYS - 1, 1.0)
            if inside > CROWD + 2 * usual[count]:
                places[0, count], places[1, count], places[2, count] = vote, first, start
                places[3, count], places[4, count] = stop, last
                count += 1
    return count


def _disagreement(crowds: _Crowds, crowding: Floats, liking: Floats, weight: Floats) -> Floats:
    """Standard errors between each window's mean and that of its title's other votes. `liking` has a spread of 1."""
    # No crowd speaks for the other votes with more than its allowance, or two bursts would vouch for each other.
    calm = weight.copy()
    calm[crowds.vote] /= crowding

    def inside(values: Floats) -> Floats:
        return crowds.sums(values)[1]

    def outside(values: Floats) -> Floats:
        before, _, after = crowds.sums(values)
        return before + after

    own, others = inside(weight), outside(calm) + _NEGLIGIBLE
    gap = inside(weight * liking) / own - outside(calm * liking) / others
    variance = inside(weight**2) / own**2 + (outside(calm**2) + _NEGLIGIBLE) / others**2
    return np.abs(gap) / np.sqrt(variance + AUDIENCE_DRIFT**2)


def _spread_within_titles(title: Ints, liking: Floats, weight: Floats) -> float:
    weighted = weight * liking
    totals, sums = np.bincount(title, weight) + _NEGLIGIBLE, np.bincount(title, weighted)
    return np.sqrt(max(weighted @ liking - sums @ (sums / totals), 0) / totals.sum()) + _NEGLIGIBLE


def _ramp(values: Floats, low: float, high: float) -> Floats:
    """0 up to `low`, and 1 from `high`."""
    return np.clip((values - low) / (high - low), 0, 1)
