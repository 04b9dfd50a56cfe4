"""Which of each title's votes count for little and why, and which titles have too little else to be sure of."""

from dataclasses import dataclass

import numpy as np

from vnrank.support.arrays import Bools, Ints
from vnrank.votes.bursts import REACH_DAYS, WINDOW_DAYS
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import LITTLE

# With this many votes that are trusted, in no burst and older than a window, a title has a past to be judged by.
PROVEN_VOTES = 10
# A launch with this weight of votes is taken for real, since a forum's call is answered by dozens.
BEYOND_A_FORUM = 200
# The votes that a forum's call asks for begin here.
PRAISE = 8.5
# Doubted votes are worth a word to the reader from this many, if they are also this share of the title's votes.
MANY, MANY_SHARE = 10, 0.15


@dataclass(frozen=True)
class Bursts:
    """The largest burst of each title."""

    count: Ints  # its votes, or 0 if there is none
    first_day: Ints  # days since 1970, or NO_DAY
    last_day: Ints
    is_upward: Bools  # whether its votes are above the title's others


@dataclass(frozen=True)
class Doubts:
    """One value for each ranked title. No vote is in both `from_new_accounts` and `in_bursts`."""

    votes: Ints
    from_new_accounts: Ints
    in_bursts: Ints
    lacks_past: Bools  # nearly all its votes are recent or doubted, so a burst could not be told from the rest

    @property
    def is_mostly_new_accounts(self) -> Bools:
        return self.from_new_accounts > self.votes / 2

    @property
    def is_provisional(self) -> Bools:
        return self.is_mostly_new_accounts | self.lacks_past

    def are_many(self, doubted: Ints) -> Bools:
        """Whether a count of each title's doubted votes is worth telling."""
        return doubted >= np.maximum(MANY, MANY_SHARE * self.votes)


def find_doubts(ratings: Ratings) -> Doubts:
    def count(entries: Bools) -> Ints:
        return np.bincount(ratings.title[entries], minlength=ratings.n_titles)

    votes, is_new, is_in_burst = ratings.vote_counts, _is_from_new_account(ratings), _is_in_burst(ratings)
    is_recent = _is_recent(ratings)
    has_little_past = count(~(is_recent | is_new | is_in_burst)) < np.minimum(PROVEN_VOTES, votes / 2)
    lacks_past = has_little_past & _can_tell_recent(ratings)
    return Doubts(votes, count(is_new), count(is_in_burst), lacks_past)


def may_be_planted(ratings: Ratings) -> Bools:
    """The small titles whose votes are mostly recent. A call to arms on one of them looks just like its launch."""
    weights = ratings.weighted_counts
    is_launch = ratings.sum_by_title(ratings.vote_weight * _is_recent(ratings)) > weights / 2
    return is_launch & (weights < BEYOND_A_FORUM) & _can_tell_recent(ratings)


def may_plant(ratings: Ratings) -> Bools:
    """The entries that a call to arms on such a title would consist of: its recent votes of PRAISE or more."""
    return may_be_planted(ratings)[ratings.title] & _is_recent(ratings) & (ratings.vote >= PRAISE)


def largest_bursts(ratings: Ratings) -> Bursts:
    """A title's doubted votes are one burst until REACH_DAYS pass without one. Of equal bursts, the latest."""
    is_in_burst = _is_in_burst(ratings)
    entries = np.flatnonzero(is_in_burst)
    entries = entries[np.lexsort((ratings.cast_day[entries], ratings.title[entries]))]
    breaks = (np.diff(ratings.title[entries]) > 0) | (np.diff(ratings.cast_day[entries]) > REACH_DAYS)
    weight, liking = ratings.vote_weight * ~is_in_burst, ratings.liking
    usual_liking = ratings.sum_by_title(weight * liking) / np.maximum(ratings.sum_by_title(weight), 1e-9)

    first_day, last_day = np.full((2, ratings.n_titles), NO_DAY)
    bursts = Bursts(np.zeros(ratings.n_titles, np.int64), first_day, last_day, np.zeros(ratings.n_titles, bool))
    for own in sorted(filter(len, np.split(entries, np.flatnonzero(breaks) + 1)), key=len):
        title = ratings.title[own[0]]
        bursts.count[title] = len(own)
        first_day[title], last_day[title] = ratings.cast_day[own[[0, -1]]]
        own_liking = np.average(liking[own], weights=ratings.weight[ratings.voter[own]] + 1e-9)
        bursts.is_upward[title] = own_liking > usual_liking[title]
    return bursts


def _can_tell_recent(ratings: Ratings) -> bool:
    """Where most votes are recent it is the site that is new, and that is no reason to doubt a title."""
    return ratings.is_defended and bool(np.count_nonzero(_is_recent(ratings)) < len(ratings.vote) / 2)


def _is_recent(ratings: Ratings) -> Bools:
    return ratings.cast_day > ratings.today - WINDOW_DAYS


def _is_from_new_account(ratings: Ratings) -> Bools:
    return np.repeat(ratings.trust < LITTLE, ratings.list_lengths)


def _is_in_burst(ratings: Ratings) -> Bools:
    return (ratings.burst_weight < LITTLE) & ~_is_from_new_account(ratings)
