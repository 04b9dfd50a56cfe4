"""Groups of invented accounts, for the attacks that the evaluation tries."""

import numpy as np

from vnrank.support.arrays import Ints
from vnrank.votes.counted import Votes
from vnrank.votes.trust import ESTABLISHED_AGE_DAYS, account_trust

# The days since an account's first vote. A new one began yesterday.
AGES = {"new_accounts": 1, "old_accounts": ESTABLISHED_AGE_DAYS}
REALISTIC_LENGTH = 20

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
    today = max(int(votes.day.max()), 0)
    return Votes(
        voter=np.append(votes.voter, len(votes.trust) + voter).astype(np.int32),
        title_id=np.append(votes.title_id, title_id).astype(np.int32),
        vote=np.append(votes.vote, vote),
        day=np.append(votes.day, today - 1 + is_last).astype(np.int32),
        trust=np.append(votes.trust, account_trust(voter, today - age_days * (1 - is_last), today)),
    )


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
