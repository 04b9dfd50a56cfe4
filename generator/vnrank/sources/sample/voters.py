"""The sample's simulated voters: they favour a theme, enter a backlog on one day, and go on to sequels."""

from collections import defaultdict
from datetime import date, timedelta

import numpy as np

from vnrank.sources.sample import crowds, words
from vnrank.sources.sample.titles import STATUS, TODAY, Invention, Row, Rows
from vnrank.sources.vndb.labels import DROPPED, FINISHED, PLAYING, VOTED

VOTERS = 1500
IGNORED = 12
# Readers mistype the day they finished.
IMPLAUSIBLE_DAYS = (date(1970, 1, 1), date(2099, 12, 31))


def vote_rows(rng: np.random.Generator, titles: list[Invention]) -> Rows:
    """The tables users, ulist_vns and vn."""
    first_parts = [title for title in titles if not title.follows]
    next_part = {title.follows: title for title in titles if title.follows}
    fame = np.array([title.fame for title in first_parts])
    theme = np.array([title.theme for title in first_parts])
    spread = rng.uniform(0.6, 1.3, len(titles) + 1)
    entries: list[Row] = []

    for user in range(1, VOTERS + IGNORED + 1):
        ignored = user > VOTERS
        taste, generosity, backlog = rng.integers(len(words.THEMES)), rng.normal(0, 0.6), rng.beta(0.7, 2)
        joined, step = TODAY - timedelta(int(rng.integers(3, 4000))), int(rng.choice([10, 10, 10, 5, 1]))
        odds = fame * np.where(theme == taste, 9, 1)
        size = int(np.clip(rng.lognormal(2.5, 0.9), 1, 150))
        for pick in rng.choice(len(odds), size, replace=False, p=odds / odds.sum()):
            title: Invention | None = first_parts[pick]
            day = max(joined, first_parts[pick].released)
            day += (TODAY - day) * (0 if rng.random() < backlog else rng.random() ** 2)
            while title and day <= TODAY:
                opinion = title.quality + generosity + 0.9 * (title.theme == taste) + spread[title.id] * rng.normal()
                vote = 100 if ignored else min(max(round(opinion * 10 / step) * step, 10), 100)
                entries.append(_entry(rng, user, title, vote, day))
                title = next_part.get(title.id) if rng.random() < 0.1 * opinion else None
                day = max(day, title.released if title else day) + timedelta(int(rng.exponential(12)) + 1)
    return _tables(rng, titles, entries)


def _tables(rng: np.random.Generator, titles: list[Invention], entries: list[Row]) -> Rows:
    ids = [f"u{user}" for user in range(1, VOTERS + IGNORED + crowds.NEW_FANS + 1)]
    ignored = set(ids[VOTERS : VOTERS + IGNORED])
    users: list[Row] = [
        {"id": id, "ign_votes": id in ignored, "perm_tag": True, "username": f"sample-voter-{id[1:]}"} for id in ids
    ]
    entries += crowds.burst(rng, entries, ids[:VOTERS])
    entries += crowds.new_fans(rng, titles, ids[VOTERS + IGNORED :])
    counted = defaultdict(list)
    for entry in entries:
        if isinstance(vote := entry["vote"], int) and entry["uid"] not in ignored:
            counted[entry["vid"]].append(vote)
    vn = [_vn_row(rng, title, counted[f"v{title.id}"]) for title in titles]
    return {"users": users, "ulist_vns": entries + crowds.wishes(rng, titles, entries), "vn": vn}


def _entry(rng: np.random.Generator, user: int, title: Invention, vote: int, day: date) -> Row:
    luck = rng.random()
    return {
        "uid": f"u{user}",
        "vid": f"v{title.id}",
        "vote": None if luck > 0.93 else vote,
        "vote_date": None if luck > 0.93 else day,
        "finished": IMPLAUSIBLE_DAYS[user % 2] if luck < 0.01 else day - timedelta(2) if luck < 0.2 else None,
        "added": day,
        "labels": [DROPPED if vote < 60 else PLAYING] if luck > 0.93 else [DROPPED if vote < 55 else FINISHED, VOTED],
    }


def _description(rng: np.random.Generator, title: Invention) -> str:
    opening = f"{rng.choice(words.OPENINGS)} {words.MIDDLES[list(words.THEMES)[title.theme]]}"
    closing = " ".join(rng.permutation(words.CLOSINGS)[: rng.integers(1, 5)])
    source = "[From [url=https://example.org/]an invented shop[/url]]" if title.id % 3 else ""
    return f"{opening}\n\n{closing} [spoiler]{words.SPOILER_SENTENCE}[/spoiler]\n\n{source}".strip()


def _vn_row(rng: np.random.Generator, title: Invention, votes: list[int]) -> Row:
    prior = 7 * max(0, 1 - len(votes) / 100)
    return {
        "id": f"v{title.id}",
        # Any cover address would show the picture of some real title.
        "c_image": None,
        "olang": title.language,
        "c_rating": round(10 * (prior * 72 + sum(votes)) / (prior + len(votes))) if len(votes) >= 5 else None,
        "c_length": int(rng.lognormal(6.7, 0.9)),
        "c_lengthnum": len(votes) // 10,
        "length": rng.integers(6),
        "alias": "".join(word[:4] for word in title.name.romaji.split() if word != "no"),
        "devstatus": STATUS.get(title.id, 0),
        "description": _description(rng, title),
    }
