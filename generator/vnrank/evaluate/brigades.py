"""Groups of accounts, invented or real, for the attacks that the evaluation tries."""

from dataclasses import replace

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.votes.counted import Votes
from vnrank.votes.trust import ESTABLISHED_SPAN_DAYS, account_trust

# The days since an account's first vote. A new one began yesterday, and an old one is the cheapest with full trust.
AGES = {"new_accounts": 1, "old_accounts": ESTABLISHED_SPAN_DAYS}
REALISTIC_LENGTH = 20
FORTNIGHT = 14

VoteList = dict[int, float]  # by title id


def with_accounts(votes: Votes, lists: list[VoteList], age_days: int) -> Votes:
    """`votes` and an account for each list, which casts its last vote today and the others `age_days` ago.

    All of them claim to have read the last title a day after the others.
    """
    rows = [
        (voter, id, vote, int(id == next(reversed(own))))
        for voter, own in enumerate(lists)
        for id, vote in sorted(own.items())
    ]
    voter, title_id, vote, is_last = map(np.array, zip(*rows, strict=True))
    today = _today(votes)
    cast_day = today - age_days * (1 - is_last)
    joined = replace(votes, trust=np.append(votes.trust, account_trust(voter, cast_day, today)))
    return _with_votes(joined, len(votes.trust) + voter, title_id, vote, today - 1 + is_last, cast_day)


def with_burst(
    votes: Votes,
    title_id: int,
    vote: float,
    count: int,
    rng: np.random.Generator,
    fans_of: int | None = None,
    days: int = FORTNIGHT,
) -> Votes:
    """A call to arms: `count` real, established accounts each add `vote` for the title, within the last `days`.

    They are drawn from those who have not voted on it, and with `fans_of` from that title's voters. There may be fewer.
    """
    is_called = (votes.trust == 1) & (np.bincount(votes.voter, minlength=len(votes.trust)) > 0)
    is_called[votes.voter[votes.title_id == title_id]] = False
    called = np.flatnonzero(is_called)
    if fans_of is not None:
        called = np.intersect1d(called, votes.voter[votes.title_id == fans_of])
    voter = rng.permutation(called)[:count]
    day = _today(votes) - rng.integers(days, size=len(voter))
    return _with_votes(votes, voter, np.full(len(voter), title_id), np.full(len(voter), float(vote)), day, day)


def copied_lists(votes: Votes, count: int, last_votes: VoteList, rng: np.random.Generator) -> list[VoteList]:
    """The lists of random voters with REALISTIC_LENGTH titles or more, each ending in `last_votes`."""
    lengths = np.bincount(votes.voter)
    starts: Ints = np.cumsum(lengths) - lengths
    lists = []
    for voter in rng.choice(np.flatnonzero(lengths >= min(REALISTIC_LENGTH, lengths.max())), count):
        own = slice(starts[voter], starts[voter] + lengths[voter])
        real = zip(votes.title_id[own].tolist(), votes.vote[own].tolist(), strict=True)
        lists.append({id: vote for id, vote in real if id not in last_votes} | last_votes)
    return lists


def _today(votes: Votes) -> int:
    return max(int(votes.cast_day.max()), 0)


def _with_votes(votes: Votes, voter: Ints, title_id: Ints, vote: Floats, day: Ints, cast_day: Ints) -> Votes:
    voter, title_id = np.append(votes.voter, voter), np.append(votes.title_id, title_id)
    order = np.argsort(voter.astype(np.int64) * 2**32 + title_id, kind="stable")
    return replace(
        votes,
        voter=voter[order].astype(np.int32),
        title_id=title_id[order].astype(np.int32),
        vote=np.append(votes.vote, vote)[order],
        day=np.append(votes.day, day)[order].astype(np.int32),
        server_day=np.append(votes.cast_day, cast_day)[order].astype(np.int32),
    )
