"""How much a voter's word counts, in Strength and in everything that recommends.

Accounts are free and time is not, so an account counts in full only once it has been around. The raw measures (vote
counts, PONet, the scientific rankings, and the columns swing and s1) do not use this.
"""

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.votes.counted import NO_DAY, Votes

ESTABLISHED_SPAN_DAYS = 30
ESTABLISHED_AGE_DAYS = 365
# Above zero, so that a title with new accounts' votes alone still has a score.
LEAST_TRUST = 0.002
# A recommendation needs voters with this much trust between them, or new accounts could fill a list that is short.
TRUST_TO_RECOMMEND = 0.2
# With this, a list of 2 counts 0.02, one of 7 a quarter, and one of 16 half. Were pairs to count much more, thirty old
# accounts of two votes each could put an unknown title in a top 100.
SHORT_LIST = 6


def make_votes(
    voter: Ints, title_id: Ints, vote: Floats, day: Ints, *, defended: bool, today: int | None = None
) -> Votes:
    """Votes with one date each, sorted by voter and then title. `today` is by default the last of the dates.

    New accounts, short lists and bursts count for less only if `defended`. That suits an open site. In a survey or a
    panel, dates and list lengths say nothing about honesty.
    """
    if not defended:
        return Votes(voter, title_id, vote, day, np.ones(int(voter.max(initial=-1)) + 1), is_defended=False)
    trust = account_trust(voter, day, int(day.max(initial=NO_DAY)) if today is None else today)
    return Votes(voter, title_id, vote, day, among_peers(trust))


def account_trust(voter: Ints, cast_day: Ints, today: int) -> Floats:
    """For each voter, max((span / 30 days)², (age / 365 days)²), kept between LEAST_TRUST and 1.

    The span runs from an account's first vote to its last, and the age from its first to today. `cast_day` must be the
    day on which the server took each vote: a day that users type proves nothing. An account with no dated vote is
    established.
    """
    n_voters, dated = int(voter.max(initial=-1)) + 1, cast_day != NO_DAY
    first, last = np.full(n_voters, -NO_DAY, cast_day.dtype), np.full(n_voters, NO_DAY, cast_day.dtype)
    np.minimum.at(first, voter[dated], cast_day[dated])
    np.maximum.at(last, voter[dated], cast_day[dated])
    span, age = last.astype(np.float64) - first, today - first.astype(np.float64)
    seniority = np.maximum(span / ESTABLISHED_SPAN_DAYS, age / ESTABLISHED_AGE_DAYS)
    return np.where(last == NO_DAY, 1.0, np.clip(seniority**2, LEAST_TRUST, 1))


def among_peers(trust: Floats) -> Floats:
    """The most senior account counts in full, so ratings that were all given within days are not all doubted."""
    return trust / trust.max(initial=LEAST_TRUST)


def list_weight(lengths: Ints, is_defended: bool) -> Floats:
    """(L − 1) / L: a list of L titles holds L − 1 comparisons.

    Defended, it is ((L − 1) / (L − 1 + SHORT_LIST))², so that a list of two cannot put much on one pair.
    """
    return ((lengths - 1) / (lengths - 1 + SHORT_LIST)) ** 2 if is_defended else (lengths - 1) / lengths


def floored(totals: Floats) -> Floats:
    """Titles' weighted `totals` as divisors: none is less than those of the thinnest twentieth.

    A title with untrusted votes alone has next to nothing, and dividing by that would give them their weight back.
    """
    return np.maximum(totals, np.quantile(totals[totals > 0], 0.05) if totals.any() else 1)
