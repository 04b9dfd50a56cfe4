"""The sample's invented titles, and the tables that describe them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product

import numpy as np

from vnrank.sources.sample import words
from vnrank.sources.sample.words import Word

TODAY = date(2026, 10, 1)
FIRST_PARTS = 300
STUDIO_COUNT = 36

Rows = dict[str, list[dict[str, object]]]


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
    follows: int | None = None
    relation: str = ""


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
            language=_studio_language(studio),
            studio=studio,
            theme=studio % len(words.THEMES) if rng.random() < 0.7 else int(rng.integers(len(words.THEMES))),
            released=TODAY - timedelta(int(rng.integers(120, 7500))),
            quality=quality,
            fame=float(np.exp(rng.normal(0.5 * (quality - 7), 0.8))),
        )
        titles.append(title)
        first_name = title.name
        for relation, suffix in words.LATER_PARTS:
            released = title.released + timedelta(int(rng.integers(300, 900)))
            if rng.random() > min(0.22 * title.fame**0.5 + 0.3 * bool(title.follows), 0.7) or released > TODAY:
                break
            name = Word(*(f"{stem} {end}" for stem, end in zip(first_name, suffix, strict=True)))
            title = replace(title, id=title.id + 1, name=name, released=released, follows=title.id, relation=relation)
            title = replace(title, quality=title.quality + rng.normal(-0.1, 0.35))
            titles.append(title)
    return titles


def catalogue_rows(rng: np.random.Generator, titles: list[Invention]) -> Rows:
    """Every table but those that come from votes."""
    rows: Rows = defaultdict(list)
    for studio in range(STUDIO_COUNT):
        a, b = words.QUALITIES[studio % len(words.QUALITIES)], words.STUDIOS[studio // len(words.QUALITIES)]
        name, latin = {
            "ja": (a.japanese + b.japanese, f"{a.romaji} {b.romaji}"),
            "zh-Hans": (a.chinese + b.chinese, f"{a.english} {b.english}"),
            "en": (f"{a.english} {b.english}", None),
        }[_studio_language(studio)]
        rows["producers"].append({"id": f"p{studio + 1}", "name": name, "latin": latin})
    tag_ids = _add_tag_tree(rows)
    for title in titles:
        _add_releases(rows, rng, title)
        _add_tag_votes(rows, rng, title, tag_ids)
        if title.follows:
            ends = f"v{title.follows}", f"v{title.id}"
            mirror = {"seq": "preq", "fan": "orig"}[title.relation]
            for (one, other), relation in ((ends, title.relation), (ends[::-1], mirror)):
                rows["vn_relations"].append({"id": one, "vid": other, "relation": relation, "official": True})
    return rows


def _studio_language(studio: int) -> str:
    return {4: "en", 5: "zh-Hans"}.get(studio % 6, "ja")


def _add_tag_tree(rows: Rows) -> dict[str, str]:
    ids: dict[str, str] = {}

    def add(name: str, category: str, parent: str | None) -> None:
        ids[name] = f"g{len(ids) + 1}"
        spoiler = 2 if name == words.SPOILER_TAG else 0
        rows["tags"].append(
            {"id": ids[name], "cat": category, "defaultspoil": spoiler, "searchable": bool(parent), "name": name}
        )
        if parent:
            rows["tags_parents"].append({"id": ids[name], "parent": ids[parent], "main": True})

    add("Theme", "cont", None)
    for theme, details in words.THEMES.items():
        add(theme, "cont", "Theme")
        for detail in details:
            add(detail, "cont", theme)
    add(words.SPOILER_TAG, "cont", "Mystery")
    add(words.SEXUAL_TAG, "ero", "Theme")
    add("Style", "tech", None)
    for name in words.TECHNICAL_TAGS:
        add(name, "tech", "Style")
    return ids


def _add_tag_votes(rows: Rows, rng: np.random.Generator, title: Invention, ids: dict[str, str]) -> None:
    theme = list(words.THEMES)[title.theme]
    chances = dict.fromkeys(ids.keys() - {"Theme", "Style"}, 0.04)
    chances |= dict.fromkeys(words.TECHNICAL_TAGS, 0.3) | dict.fromkeys(words.THEMES[theme], 0.5) | {theme: 1}
    for name, chance in sorted(chances.items()):
        if rng.random() < chance:
            for user, vote in enumerate(rng.integers(2 if chance >= 0.5 else 1, 4 if chance >= 0.5 else 3, 2), 1):
                vote_row = {"tag": ids[name], "vid": f"v{title.id}", "uid": f"u{user}", "vote": vote}
                rows["tags_vn"].append({**vote_row, "spoiler": None, "ignore": False})


def _add_releases(rows: Rows, rng: np.random.Generator, title: Invention) -> None:
    """The original release, and translations that come later."""
    name, vid = title.name, f"v{title.id}"
    names = {"ja": (name.japanese, name.romaji), "zh-Hans": (name.chinese, name.english), "en": (name.english, None)}
    age, free = int(rng.choice([0, 12, 15, 18])), rng.random() < 0.15
    for language, (text, latin) in names.items():
        original = language == title.language
        released = title.released + timedelta(0 if original else int(rng.integers(200, 1500)))
        if not original and (rng.random() > 0.45 * title.fame**0.4 or released > TODAY):
            continue
        release = f"r{len(rows['releases']) + 1}"
        flags = {"has_ero": age == 18, "patch": False, "freeware": free, "official": True}
        rows["vn_titles"].append({"id": vid, "lang": language, "official": True, "title": text, "latin": latin})
        rows["releases"].append({"id": release, "released": f"{released:%Y%m%d}", "minage": age, **flags})
        rows["releases_vn"].append({"id": release, "vid": vid, "rtype": "complete"})
        rows["releases_titles"].append({"id": release, "lang": language, "mtl": False})
        rows["releases_producers"].append({"id": release, "pid": f"p{title.studio + 1}", "developer": True})
        for platform in ("win", "mac", "lin", "swi", "ps4", "and", "ios"):
            if platform == "win" or rng.random() < 0.13:
                rows["releases_platforms"].append({"id": release, "platform": platform})
