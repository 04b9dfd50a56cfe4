"""The sample's invented titles."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product

import numpy as np

from vnrank.sources.sample import words
from vnrank.sources.sample.words import Word

TODAY = date(2026, 10, 1)
FIRST_PARTS = 300
STUDIO_COUNT = 36
CLASSICS = 8  # The first titles are old and widely read, so that the address that anyone tries first is a page.

# VNDB's `devstatus`: in development, and cancelled.
STATUS = {78: 1, 120: 1, 191: 2}
BURST_TITLE = 169  # Forty established accounts gave it a 10 within a fortnight.
NEW_FANS_TITLE = 173  # Nearly all its voters have new accounts.

Row = dict[str, object]
Rows = dict[str, list[Row]]


@dataclass(frozen=True)
class Invention:
    id: int
    name: Word
    language: str
    studio: int
    theme: int
    released: date
    quality: float  # the mean vote that it deserves
    fame: float
    follows: int | None = None  # the title that is read just before it
    relation: str = ""  # what it is to `related_to`
    related_to: int | None = None


def invent_titles(rng: np.random.Generator) -> list[Invention]:
    pairs = list(product(words.QUALITIES, words.THINGS))
    titles: list[Invention] = []
    for pick in rng.permutation(len(pairs))[:FIRST_PARTS]:
        a, b = pairs[pick]
        studio = int(rng.integers(STUDIO_COUNT))
        quality = rng.normal(7.1, 0.7)
        title = Invention(
            id=len(titles) + 1,
            name=Word(*map(str.join, (" no ", "の", "", " "), zip(a, b, strict=True))),
            language=studio_language(studio),
            studio=studio,
            theme=studio % len(words.THEMES) if rng.random() < 0.7 else int(rng.integers(len(words.THEMES))),
            released=TODAY - timedelta(int(rng.integers(5, 240) if rng.random() < 0.08 else rng.integers(240, 7500))),
            quality=quality,
            fame=float(np.exp(rng.normal(0.5 * (quality - 7), 0.8))),
        )
        if title.id <= CLASSICS:
            title = replace(title, fame=title.fame + 2, released=min(title.released, TODAY - timedelta(5000)))
        titles.append(title)
        first = last_main = title
        for relation, suffix in words.LATER_PARTS:
            released = title.released + timedelta(int(rng.integers(300, 900)))
            if rng.random() > min(0.22 * title.fame**0.5 + 0.4 * bool(title.follows), 0.8) or released > TODAY:
                break
            title = replace(
                title,
                id=title.id + 1,
                name=Word(*(f"{stem} {end}" for stem, end in zip(first.name, suffix, strict=True))),
                released=released,
                quality=title.quality + rng.normal(-0.1, 0.35),
                follows=title.id,
                relation=relation,
                related_to=(last_main if relation in ("seq", "fan") else first).id,
            )
            titles.append(title)
            last_main = title if relation == "seq" else last_main
    return titles


def studio_language(studio: int) -> str:
    return {4: "en", 5: "zh-Hans"}.get(studio % 6, "ja")
