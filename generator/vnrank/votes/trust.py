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
SENIORS = (3, 30)  # The fewest and the most accounts that set the scale of trust.
LITTLE = 0.5  # A vote that keeps less than this, for its account's age or for a burst, "counts for little".


def make_votes(
    voter: Ints, title_id: Ints, vote: Floats, day: Ints, *, defended: bool, today: int | None = None
) -> Votes:
    """Votes with one date each, sorted by voter and then title. `today` is by default their `latest_day`.

    New accounts, short lists and bursts count for less only if `defended`. That suits an open site. In a survey or a
    panel, dates and list lengths say nothing about honesty.
    """
    if not defended:
        return Votes(voter, title_id, vote, day, np.ones(int(voter.max(initial=-1)) + 1), is_defended=False)
    trust = account_trust(voter, day, latest_day(voter, day) if today is None else today)
    return Votes(voter, title_id, vote, day, among_peers(trust))


def latest_day(voter: Ints, day: Ints) -> int:
    """The last day that a few voters have reached, so that one mistyped year does not age everyone. Or NO_DAY."""
    last = np.full(int(voter.max(initial=-1)) + 1, NO_DAY, day.dtype)
    np.maximum.at(last, voter, day)
    latest = np.sort(last[last != NO_DAY])[-SENIORS[0] :]
    return int(latest[0]) if len(latest) else NO_DAY


def account_trust(voter: Ints, cast_day: Ints, today: int) -> Floats:
    """`trust_between` each voter's first vote and their last."""
    n_voters, dated = int(voter.max(initial=-1)) + 1, cast_day != NO_DAY
    first, last = np.full(n_voters, -NO_DAY, cast_day.dtype), np.full(n_voters, NO_DAY, cast_day.dtype)
    np.minimum.at(first, voter[dated], cast_day[dated])
    np.maximum.at(last, voter[dated], cast_day[dated])
    return trust_between(first, last, today)


def trust_between(first: Ints, last: Ints, today: int) -> Floats:
    """For each account, max((span / 30 days)², (age / 365 days)²), kept between LEAST_TRUST and 1.

    The span runs from its `first` day to its `last`, and the age from its first to today. They must be days that the
    server recorded: a day that users type proves nothing. An account whose last day is NO_DAY is established.
    """
    span, age = last.astype(np.float64) - first, today - first.astype(np.float64)
    seniority = np.maximum(span / ESTABLISHED_SPAN_DAYS, age / ESTABLISHED_AGE_DAYS)
    return np.where(last == NO_DAY, 1.0, np.clip(seniority**2, LEAST_TRUST, 1))


def among_peers(trust: Floats) -> Floats:
    """Scales `trust` up until the senior accounts count in full, so that a young site's votes are not all doubted.

    They are the most senior fifth, within the limits of SENIORS. So a few odd dates cannot set the scale, and where
    enough accounts are established, no flood of new ones can. As far as the seniors are new themselves, being new says
    nothing, and every account counts.
    """
    seniors = int(np.clip(len(trust) // 5, *SENIORS))
    senior = np.sort(trust)[-seniors:].min(initial=1)
    return np.clip(trust / senior, 1 - senior, 1)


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
