"""What established voters have been voting on lately, against each title's usual rate."""

from dataclasses import dataclass

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import LITTLE

RECENT_DAYS = 30
USUAL_DAYS = 365
MIN_READERS = 3


@dataclass(frozen=True)
class Trending:
    titles: Ints  # those read more than usual and more than chance explains, the most surprising first
    readers: Ints  # for each title, in the last RECENT_DAYS
    usual: Floats  # likewise, on average over the USUAL_DAYS before, or since its first vote


def find_trending(ratings: Ratings, today: int) -> Trending:
    """By (readers − expected) / √(expected + MIN_READERS): the excess, in units of what chance alone would give.

    A title is expected to have its usual readers, and more in a month when the median title has more.
    A vote counts on the day the server took it, by its account's trust and its burst weight, or not at all if that is
    little. So neither typed dates, nor new accounts, nor what is left of a call to arms make a title trend.
    """
    weight = ratings.trust[ratings.voter] * ratings.burst_weight
    counts = (weight >= LITTLE) & (ratings.cast_day != NO_DAY)
    title, weight, earlier = ratings.title[counts], weight[counts], today - RECENT_DAYS - ratings.cast_day[counts]
    readers = np.bincount(title, weight * (earlier < 0), ratings.n_titles).round().astype(np.int64)
    before = np.bincount(title, weight * ((earlier >= 0) & (earlier < USUAL_DAYS)), ratings.n_titles)
    known_for = np.zeros(ratings.n_titles, earlier.dtype)
    np.maximum.at(known_for, title, earlier + 1)
    usual = before * RECENT_DAYS / np.clip(known_for, RECENT_DAYS, USUAL_DAYS)
    expected = usual * max(np.median((readers + 1) / (usual + 1)), 1)
    excess = (readers - expected) / np.sqrt(expected + MIN_READERS)
    order = np.argsort(-excess, kind="stable")
    return Trending(order[(excess[order] >= 1) & (readers[order] >= MIN_READERS)], readers, usual)
