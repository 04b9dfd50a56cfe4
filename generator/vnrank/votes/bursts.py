"""Calls to arms: a forum sends its members, whose accounts and lists are real, to vote on one title.

That shows in time. A vote's window is the REACH_DAYS on each side of it, on the same title. A window that is far more
crowded than usual, and that disagrees with the title's other votes, weighs about as much as an ordinary one. Each test
is a ramp and not a step, so that one more vote never flips a title.
"""

from dataclasses import dataclass

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.votes.counted import NO_DAY

REACH_DAYS = 15
WINDOW_DAYS = 2 * REACH_DAYS + 1
# A window is crowded once it weighs more than CROWD + twice the usual, and wholly so at half as much again.
CROWD = 3
# The standard errors at which a window begins to disagree, and at which it wholly does.
DISAGREEMENT = (2, 3)
# Honest audiences differ too, however large they are: by about this share of the spread of a title's votes.
AUDIENCE_DRIFT = 0.15
# The weight of earlier votes that gives a title a past.
PAST = 2
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class _Windows:
    """For some votes, places in an array sorted by title and day: where their title and their window start and stop."""

    title_start: Ints
    start: Ints
    stop: Ints
    title_stop: Ints

    def where(self, kept: Ints) -> "_Windows":
        return _Windows(self.title_start[kept], self.start[kept], self.stop[kept], self.title_stop[kept])

    def sums(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        """Of the title's `values` before each window, inside it, and after it."""
        running = np.concatenate([[0], np.cumsum(values)])
        start, stop = running[self.start], running[self.stop]
        return start - running[self.title_start], stop - start, running[self.title_stop] - stop


def burst_weights(title: Ints, day: Ints, liking: Floats, weight: Floats) -> Floats:
    """For each vote, the share of its `weight` that it keeps. `liking` is the vote less its voter's mean.

    Everything is counted by `weight`, so new accounts can neither hide a burst nor have honest votes taken for one.
    """
    kept, is_dated = np.ones(len(title)), day != NO_DAY
    if not is_dated.any() or np.ptp(day[is_dated]) <= REACH_DAYS:
        return kept
    spread = _spread_within_titles(title, liking, weight)
    # Undated votes are in no window, and are no part of the comparison.
    order = np.flatnonzero(is_dated)
    key = title[order].astype(np.int64) * 2**32 + day[order]
    by_key = np.argsort(key)
    order, key = order[by_key], key[by_key]
    title, day, liking, weight = title[order], day[order], liking[order], weight[order]
    title_starts = np.concatenate([[0], np.cumsum(np.bincount(title))])
    start, stop = np.searchsorted(key, key - REACH_DAYS), np.searchsorted(key, key + REACH_DAYS, "right")
    windows = _Windows(title_starts[title], start, stop, title_starts[title + 1])

    before, inside, after = windows.sums(weight)
    other_windows = np.maximum((day.max() - day[windows.title_start]) / WINDOW_DAYS - 1, 1)
    usual = (before + after) / other_windows
    crowded = np.flatnonzero(inside > CROWD + 2 * usual)
    before, inside, after, usual = before[crowded], inside[crowded], after[crowded], usual[crowded]
    crowding = inside / (CROWD + 2 * usual)

    # No crowd speaks for the other votes with more than its allowance, or two bursts would vouch for each other.
    calm = weight.copy()
    calm[crowded] /= crowding
    errors = _disagreement(windows.where(crowded), liking / spread, weight, calm)
    # A launch has nothing before it, and is judged only once the later votes outweigh it. Otherwise a small attack
    # could have a large launch taken for the burst.
    is_judged = np.maximum(_ramp(before, 0, PAST), _ramp(after / inside, 1, 2))
    suspicion = _ramp(crowding, 1, 1.5) * _ramp(errors, *DISAGREEMENT) * is_judged
    kept[order[crowded]] = ((1 + usual) / inside) ** suspicion
    return kept


def _disagreement(windows: _Windows, liking: Floats, weight: Floats, calm: Floats) -> Floats:
    """Standard errors between each window's mean and that of its title's other votes. `liking` has a spread of 1."""

    def outside(values: Floats) -> Floats:
        before, _, after = windows.sums(values)
        return before + after

    inside, others = windows.sums(weight)[1], outside(calm) + _NEGLIGIBLE
    gap = windows.sums(weight * liking)[1] / inside - outside(calm * liking) / others
    variance = windows.sums(weight**2)[1] / inside**2 + (outside(calm**2) + _NEGLIGIBLE) / others**2
    return np.abs(gap) / np.sqrt(variance + AUDIENCE_DRIFT**2)


def _spread_within_titles(title: Ints, liking: Floats, weight: Floats) -> float:
    totals, sums = np.bincount(title, weight) + _NEGLIGIBLE, np.bincount(title, weight * liking)
    return np.sqrt(max(weight @ liking**2 - sums @ (sums / totals), 0) / totals.sum()) + _NEGLIGIBLE


def _ramp(values: Floats, low: float, high: float) -> Floats:
    """0 up to `low`, and 1 from `high`."""
    return np.clip((values - low) / (high - low), 0, 1)
