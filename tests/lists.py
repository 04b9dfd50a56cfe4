"""Small vote sets for tests."""

import numpy as np

from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings


def votes_from(lists):
    """One dict a voter: title number -> vote (10 to 100), or -> (vote, day). All accounts are established."""
    rows = [
        (voter, title, *(entry if isinstance(entry, tuple) else (entry, 0)))
        for voter, entries in enumerate(lists)
        for title, entry in sorted(entries.items())
    ]
    voter, title_id, vote, day = np.array(rows, "i4").reshape(-1, 4).T.copy()
    return Votes(voter, title_id, vote / 10, day, trust=np.ones(len(lists)))


def ratings_from(lists, min_votes=1):
    return Ratings.on_ranked_titles(votes_from(lists), min_votes)


def random_lists(seed, voters=40, titles=12, days=6):
    """Lists of very unequal length, with many tied votes and days."""
    rng = np.random.default_rng(seed)
    sizes = np.minimum(rng.geometric(0.2, voters), titles)
    return [
        {
            int(title) + 1: (10 * int(rng.integers(4, 11)), 15000 + int(rng.integers(days)))
            for title in rng.choice(titles, size, replace=False)
        }
        for size in sizes
    ]
