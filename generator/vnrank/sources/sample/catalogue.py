"""The tables that describe the sample's titles."""

from collections import defaultdict
from datetime import timedelta
from itertools import pairwise, product

import numpy as np

from vnrank.sources.sample import words
from vnrank.sources.sample.editions import add_editions
from vnrank.sources.sample.titles import STUDIO_COUNT, TODAY, Invention, Rows, studio_language
from vnrank.sources.vndb import tags
from vnrank.sources.vndb.relations import OPPOSITES

ROLES = ("scenario", "director", "art", "music")
PEOPLE = list(product(words.FAMILY_NAMES, words.PEN_NAMES))
# Where vnrank knows a tag by VNDB's number, the sample uses that number.
KNOWN_TAGS = {
    **{"Theme": tags.THEME, "Character": tags.CHARACTER, "Plot": tags.PLOT, "Style": tags.STYLE, "Type": tags.TYPE},
    **{"Nakige": 596, "Female Protagonist": 134, words.SEXUAL_TAG: tags.MAINLY_ADULT},
    words.AVOIDABLE_TAG: 513,
}
FIRST_OTHER_TAG = 30
FAMILY_STUDIOS = (2, 9, 18)


def catalogue_rows(rng: np.random.Generator, titles: list[Invention]) -> Rows:
    """Every table but those that come from votes."""
    rows: Rows = defaultdict(list)
    _add_studios(rows)
    _add_people(rows)
    tag_ids = _add_tag_tree(rows)
    for title in titles:
        _add_releases(rows, rng, title)
        _add_tag_votes(rows, rng, title, tag_ids)
        _add_credits(rows, rng, title)
        if title.related_to:
            _link(rows, title.related_to, title.relation, title.id)
    _add_families(rows, titles)
    add_editions(rows, rng.spawn(1)[0], titles)
    return rows


def _link(rows: Rows, id: int, relation: str, other_id: int) -> None:
    for one, other, kind in ((id, other_id, relation), (other_id, id, OPPOSITES[relation])):
        rows["vn_relations"].append({"id": f"v{one}", "vid": f"v{other}", "relation": kind, "official": True})


def _add_families(rows: Rows, titles: list[Invention]) -> None:
    """A few studios keep to one world: two of their works are one series, and two more share its setting."""
    for studio in FAMILY_STUDIOS:
        works = [title.id for title in titles if title.studio == studio and not title.follows]
        for relation, (one, other) in zip(("ser", "set", "set"), pairwise(works), strict=False):
            _link(rows, one, relation, other)


def _add_studios(rows: Rows) -> None:
    for studio in range(STUDIO_COUNT):
        a, b = words.QUALITIES[studio % len(words.QUALITIES)], words.STUDIOS[studio // len(words.QUALITIES)]
        name, latin = {
            "ja": (a.japanese + b.japanese, f"{a.romaji} {b.romaji}"),
            "zh-Hans": (a.chinese + b.chinese, f"{a.english} {b.english}"),
            "en": (f"{a.english} {b.english}", None),
        }[studio_language(studio)]
        rows["producers"].append({"id": f"p{studio + 1}", "name": name, "latin": latin, "alias": ""})


def _add_people(rows: Rows) -> None:
    """Person n has the main alias 2n, and the short one 2n + 1."""
    for number, (family, given) in enumerate(PEOPLE, 1):
        rows["staff"].append({"id": f"s{number}", "main": 2 * number})
        full = f"{family.japanese} {given.japanese}", f"{family.romaji} {given.romaji}"
        for aid, (name, latin) in enumerate((full, (f"{family.romaji[0]}. {given.english}", None)), 2 * number):
            rows["staff_alias"].append({"id": f"s{number}", "aid": aid, "name": name, "latin": latin})


def _add_credits(rows: Rows, rng: np.random.Generator, title: Invention) -> None:
    """Each person keeps to one role, and a studio mostly to its regulars."""
    teams = len(PEOPLE) // len(ROLES)
    for offset, role in enumerate(ROLES):
        team = title.studio % teams if rng.random() < 0.7 else int(rng.integers(teams))
        aid = 2 * (team * len(ROLES) + offset + 1) + int(rng.random() < 0.2)
        rows["vn_staff"].append({"id": f"v{title.id}", "aid": aid, "role": role, "eid": None})


def _add_tag_tree(rows: Rows) -> dict[str, str]:
    ids: dict[str, str] = {}

    def add(name: str, category: str, parent: str | None) -> None:
        ids[name] = f"g{KNOWN_TAGS.get(name, FIRST_OTHER_TAG + len(ids))}"
        spoiler = 2 if name == words.SPOILER_TAG else 0
        searchable = bool(parent) and name != "Type"
        row = {"id": ids[name], "cat": category, "defaultspoil": spoiler, "searchable": searchable, "name": name}
        description = f"[b]{name}[/b] has a part in this story.\nUse it only where a reader would notice."
        rows["tags"].append({**row, "alias": words.TAG_ALIASES.get(name, ""), "description": description})
        if parent:
            rows["tags_parents"].append({"id": ids[name], "parent": ids[parent], "main": True})

    for root in ("Theme", "Character", "Plot", "Style"):
        add(root, "cont", None)
    for theme, details in words.THEMES.items():
        add(theme, "cont", "Theme")
        for detail in details:
            add(detail, "cont", theme)
    add(words.SPOILER_TAG, "cont", "Mystery")
    add(words.SEXUAL_TAG, "ero", "Theme")
    add(words.CHARACTER_TAG, "cont", "Character")
    add("Female Protagonist", "tech", "Character")
    add("Type", "tech", "Plot")
    add("Nakige", "tech", "Type")
    for name in words.TECHNICAL_TAGS:
        add(name, "tech", "Style")
    add(words.AVOIDABLE_TAG, "ero", "Theme")
    return ids


def _add_tag_votes(rows: Rows, rng: np.random.Generator, title: Invention, ids: dict[str, str]) -> None:
    theme = list(words.THEMES)[title.theme]
    chances = dict.fromkeys(ids.keys() - {"Theme", "Character", "Plot", "Style", "Type", words.AVOIDABLE_TAG}, 0.04)
    chances |= dict.fromkeys([*words.TECHNICAL_TAGS, "Female Protagonist", words.CHARACTER_TAG], 0.3)
    chances |= dict.fromkeys(words.THEMES[theme], 0.5) | {theme: 1, "Nakige": 0.45 if theme == "Drama" else 0.05}
    for name, chance in sorted(chances.items()):
        if rng.random() < chance:
            for user, vote in enumerate(rng.integers(2 if chance >= 0.5 else 1, 4 if chance >= 0.5 else 3, 2), 1):
                vote_row = {"tag": ids[name], "vid": f"v{title.id}", "uid": f"u{user}", "vote": vote}
                rows["tags_vn"].append({**vote_row, "spoiler": None, "ignore": False})
    if title.id % 11 == 0:
        vote_row = {"tag": ids[words.AVOIDABLE_TAG], "vid": f"v{title.id}", "uid": "u1", "vote": 2}
        rows["tags_vn"].append({**vote_row, "spoiler": None, "ignore": False})


def _add_releases(rows: Rows, rng: np.random.Generator, title: Invention) -> None:
    """The original release, and translations that come later. Those of an adult title may be for all ages."""
    name, vid = title.name, f"v{title.id}"
    names = {"ja": (name.japanese, name.romaji), "zh-Hans": (name.chinese, name.english), "en": (name.english, None)}
    original_age, free = int(rng.choice([0, 12, 15, 18])), rng.random() < 0.15
    for language, (text, latin) in names.items():
        original = language == title.language
        released = title.released + timedelta(0 if original else int(rng.integers(200, 2500)))
        if not original and (rng.random() > 0.55 * title.fame**0.4 or released > TODAY):
            continue
        release = f"r{len(rows['releases']) + 1}"
        age = original_age if original or rng.random() < 0.5 else min(original_age, 15)
        flags = {"has_ero": age == 18, "patch": False, "freeware": free, "official": True}
        rows["vn_titles"].append({"id": vid, "lang": language, "title": text, "latin": latin, "official": True})
        rows["releases"].append({"id": release, "released": f"{released:%Y%m%d}", "minage": age, **flags})
        rows["releases_vn"].append({"id": release, "vid": vid, "rtype": "complete"})
        rows["releases_titles"].append({"id": release, "lang": language, "mtl": False, "title": text, "latin": latin})
        rows["releases_producers"].append({"id": release, "pid": f"p{title.studio + 1}", "developer": True})
        for platform in ("win", "mac", "lin", "swi", "ps4", "and", "ios"):
            if platform == "win" or rng.random() < 0.13:
                rows["releases_platforms"].append({"id": release, "platform": platform})
