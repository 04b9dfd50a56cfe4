"""The sample's wishes, and two crowds for the defences to notice."""

from datetime import date, timedelta

import numpy as np

from vnrank.sources.sample.titles import BURST_TITLE, NEW_FANS_TITLE, TODAY, Invention, Row
from vnrank.sources.vndb.labels import FINISHED, VOTED, WISHLIST

BURST_VOTERS, NEW_FANS, NEW_FANS_LIST = 40, 60, 10
WISHES = 4000


def burst(rng: np.random.Generator, entries: list[Row], users: list[str]) -> list[Row]:
    """Top marks from those of `users` whose lists are over a year old."""
    old = {row["uid"] for row in entries if str(row["added"]) < str(TODAY - timedelta(400))}
    old -= {row["uid"] for row in entries if row["vid"] == f"v{BURST_TITLE}"}
    voters = rng.choice([user for user in users if user in old], BURST_VOTERS, replace=False)
    return [_vote(user, BURST_TITLE, 100, TODAY - timedelta(int(rng.integers(55, 69)))) for user in voters]


def new_fans(rng: np.random.Generator, titles: list[Invention], users: list[str]) -> list[Row]:
    """Lists made in the last three days, of well-known titles and one favourite."""
    famous = [title for title in titles if title.fame > 1.5 and not title.follows and title.id != NEW_FANS_TITLE]
    entries = []
    for user in users:
        day = TODAY - timedelta(int(rng.integers(3)))
        entries.append(_vote(user, NEW_FANS_TITLE, int(rng.choice([90, 100])), day))
        for pick in rng.choice(len(famous), NEW_FANS_LIST, replace=False):
            entries.append(_vote(user, famous[pick].id, min(10 * round(famous[pick].quality + rng.normal()), 100), day))
    return entries


def wishes(rng: np.random.Generator, titles: list[Invention], entries: list[Row]) -> list[Row]:
    """Each is added on a day on which its user added something else."""
    fame = np.array([title.fame for title in titles])
    listed = {(row["uid"], row["vid"]) for row in entries}
    picks = zip(
        rng.integers(len(entries), size=WISHES), rng.choice(len(titles), WISHES, p=fame / fame.sum()), strict=True
    )
    added = {(entries[entry]["uid"], f"v{titles[title].id}"): entries[entry]["added"] for entry, title in picks}
    return [
        {"uid": user, "vid": title, "added": day, "labels": [WISHLIST]}
        for (user, title), day in added.items()
        if (user, title) not in listed
    ]


def _vote(user: str, title_id: int, vote: int, day: date) -> Row:
    return {
        "uid": user,
        "vid": f"v{title_id}",
        "vote": vote,
        "vote_date": day,
        "added": day,
        "labels": [FINISHED, VOTED],
    }
