"""What established voters have been reading lately, against each title's usual rate."""

from dataclasses import dataclass

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.votes.ratings import Ratings

RECENT_DAYS = 30
USUAL_DAYS = 365
MIN_READERS = 3


@dataclass(frozen=True)
class Trending:
    titles: Ints  # those read more than usual, the most surprising first
    readers: Ints  # for each title, in the last RECENT_DAYS
    usual: Floats  # likewise, on average over the USUAL_DAYS before, or since its first vote


def find_trending(ratings: Ratings, today: int) -> Trending:
    """By (readers − usual) / √(usual + MIN_READERS): the excess, in units of what chance alone would give."""
    is_established = (ratings.trust == 1)[ratings.voter]
    days_ago, title = today - ratings.day[is_established].astype(np.int64), ratings.title[is_established]
    earlier = days_ago - RECENT_DAYS
    readers = np.bincount(title[earlier < 0], minlength=ratings.n_titles)
    before = np.bincount(title[(earlier >= 0) & (earlier < USUAL_DAYS)], minlength=ratings.n_titles)
    known_for = np.zeros(ratings.n_titles, np.int64)
    np.maximum.at(known_for, title, earlier + 1)
    usual = before * RECENT_DAYS / np.clip(known_for, RECENT_DAYS, USUAL_DAYS)
    excess = (readers - usual) / np.sqrt(usual + MIN_READERS)
    order = np.argsort(-excess, kind="stable")
    return Trending(order[(excess[order] > 0) & (readers[order] >= MIN_READERS)], readers, usual)
