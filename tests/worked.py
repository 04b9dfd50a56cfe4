"""A dump and a history so small that what the pages should say can be worked out by hand.

Voters 1 to 30 vote on all eight ranked titles, and voters 31 to 40 on the first four.

    id  name     votes            mean  rank  year  developer           remarks
    1   Alpha    30 × 9, 10 × 10  9.25  1     2010  Good                all ages and 18+; Mystery
    7   Gem      30 × 8.5         8.5   2     2011  Good                mainly adult; Mystery
    2   Alpha 2  40 × 8           8     3     2012  Good                sequel of Alpha; Mystery as a spoiler
    3   Split    20 × 10, 20 × 3  6.5   4     2010  Small, then Poor    just translated into English
    4   Plain    40 × 6           6     5     2010  Poor                Mystery through a sexual tag
    5   Weak     30 × 5           5     6     2011  Poor                ten voters have just read it
    6   Coming   30 × 4           4     7     2027  Small               not out yet
    8   Dud      30 × 2           2     8     2012  Poor                fandisc of Plain
    9   Fresh    2 × 7, 2 × 8     7.5   none  2026                      just released; a prequel to Alpha
    10  Fresher  1 × 7            7     none  2026                      released since; mainly adult

The rules of editions, stores and families each have a title in tests/cases.py.
"""

import json
from datetime import date, timedelta

from tests.dumps import DumpFolder
from vnrank.ranking.keys import REVISIONS
from vnrank.settings.load import Settings

TODAY = date(2026, 10, 6)
NAMES = {
    1: "Alpha",
    2: "Alpha 2",
    3: "Split",
    4: "Plain",
    5: "Weak",
    6: "Coming",
    7: "Gem",
    8: "Dud",
    9: "Fresh",
    10: "Fresher",
}
RELEASED = {1: 20100401, 2: 20120401, 3: 20100501, 4: 20100601, 5: 20110401, 6: 20270301, 7: 20110501, 8: 20120501}
DEVELOPER = {1: 5, 2: 5, 7: 5, 4: 1, 5: 1, 8: 1, 3: 9, 6: 9}
VNDB_RATING = {1: 500, 2: 800, 3: 700, 4: 600, 5: 550, 6: 450, 7: 850, 8: 900}
YESTERDAY = {1: 45, 2: 4, 3: 4, 4: 2, 5: 9, 6: 7, 8: 1}
SEXUAL_TAG = "Unnameable"
SYNOPSIS = "The first of its kind."  # of Alpha


def worked_dump(path):
    titles = [
        {"id": f"v{id}", "c_rating": VNDB_RATING.get(id, r"\N"), "length": 3 if id == 1 else 2 if id < 5 else 0}
        for id in NAMES
    ]
    titles[0] |= {"c_length": 1250, "c_lengthnum": 3, "description": SYNOPSIS}
    links = [{"id": "v1", "vid": "v2", "relation": "seq"}, {"id": "v4", "vid": "v8", "relation": "fan"}]
    links += [{"id": "v1", "vid": "v9", "relation": "preq"}]
    producers = [
        {"id": "p5", "name": "良", "latin": "Good"},
        {"id": "p1", "name": "Poor"},
        {"id": "p9", "name": "Small"},
    ]
    return DumpFolder.tiny(
        path,
        vn=titles,
        vn_titles=[{"id": f"v{id}", "title": name} for id, name in NAMES.items()],
        vn_relations=links,
        users=[{"id": f"u{user}"} for user in range(1, 41)],
        ulist_vns=_votes(),
        producers=producers,
        **_releases(),
        **_staff(),
        **_tags(),
    )


def _votes():
    rows = []
    for user in range(1, 41):
        votes = {1: 100 if user % 2 and user < 20 else 90, 2: 80, 3: 30 if user % 2 else 100, 4: 60}
        votes |= {5: 50, 6: 40, 7: 85, 8: 20} if user <= 30 else {}
        votes |= {9: 70 + 10 * (user % 2)} if user <= 4 else {}
        votes |= {10: 70} if user == 1 else {}
        for id, vote in votes.items():
            is_recent = user <= {5: 10, 4: 4}.get(id, 0)
            day = "2026-09-30" if is_recent else "2020-07-01" if id == 7 else f"2020-01-{id:02}"
            rows.append({"uid": f"u{user}", "vid": f"v{id}", "vote": vote, "vote_date": day})
    return rows


def _releases():
    rows = [{"vid": f"v{id}", "released": day, "pid": f"p{DEVELOPER[id]}"} for id, day in RELEASED.items()]
    rows += [
        {"vid": "v1", "released": 20150101, "pid": "p5", "minage": 18, "has_ero": "t", "lang": "pt-br"},
        {"vid": "v3", "released": 20260901, "pid": "p1", "lang": "en"},
        {"vid": "v4", "released": 20260801, "pid": "p1", "lang": "zh-Hans"},
        {"vid": "v9", "released": 20260920, "pid": "p9"},
        {"vid": "v10", "released": 20261001, "pid": "p9"},
    ]
    rows = [{"id": f"r{n}", "platform": "win", "minage": 0, "title": r"\N"} | row for n, row in enumerate(rows, 1)]
    return dict.fromkeys(["releases", *(f"releases_{of}" for of in ("vn", "titles", "platforms", "producers"))], rows)


def _staff():
    names = [("s1", 1, "Able"), ("s1", 2, "Pen name"), ("s2", 3, "Baker"), ("s3", 4, "Once"), ("s4", 5, "Chief")]
    credits = [(1, 2, "scenario"), (1, 4, "music"), *((id, 1, "scenario") for id in (2, 3, 4, 7))]
    credits += [(id, 3, "art") for id in (3, 4, 5, 6, 8)] + [(id, 5, "director") for id in (3, 5, 6, 7, 8)]
    return {
        "staff": [{"id": f"s{id}", "main": aid} for id, aid in {1: 1, 2: 3, 3: 4, 4: 5}.items()],
        "staff_alias": [{"id": id, "aid": aid, "name": name} for id, aid, name in names],
        "vn_staff": [{"id": f"v{id}", "aid": aid, "role": role} for id, aid, role in credits],
    }


def _tags():
    tree = [(1, "Theme", 0), (20, "Character", 0), (19, "Mystery", 1), (214, "Mainly", 1), (900, SEXUAL_TAG, 19)]
    tree += [(901, "Tall Heroine", 20), (235, "No Sexual Content", 1)]
    applied = [(10, 214, 0), (1, 19, 0), (1, 901, 0), (7, 19, 0), (7, 214, 0), (2, 19, 2), (4, 900, 0), (5, 235, 0)]
    return {
        "tags": [
            {"id": f"g{id}", "name": name, "cat": "ero" if id in (214, 900) else "cont", "searchable": "ft"[parent > 0]}
            for id, name, parent in tree
        ],
        "tags_parents": [{"id": f"g{id}", "parent": f"g{parent}"} for id, _, parent in tree if parent],
        "tags_vn": [
            {"vid": f"v{id}", "tag": f"g{tag}", "uid": "u1", "vote": 3, "spoiler": level} for id, tag, level in applied
        ],
    }


def write_history(folder, today=TODAY):
    """Forty days like YESTERDAY, but Alpha was 300th on one of them and 50th on the first."""
    folder.mkdir()
    for ago in range(1, 41):
        day, ranks = today - timedelta(ago), YESTERDAY | {1: {21: 300, 40: 50}.get(ago, 45)}
        snapshot = {"format": 2, "date": str(day), "votes": 284, "settings": {}, "revisions": REVISIONS}
        snapshot |= {"ids": list(ranks), "ranks": {"strength": list(ranks.values())}}
        (folder / f"{day}.json").write_text(json.dumps(snapshot))


def evaluation():
    """Invented figures, for the marks on the Methods page."""
    tables = {
        "rankings": {"strength": {"accuracy": 0.7, "reliability": 0.8}, "vndb": {"accuracy": 0.6, "reliability": 0.9}},
        "taste": {"taste": {"error": 1.1}, "biases": {"error": 1.2}},
        "similar": {"similar": {"hub": 18}, "cosine": {"hub": 60}},
        "brigading": {"pair": {"new_accounts": 1, "vndb_formula": 900}},
    }
    return json.dumps({"date": str(TODAY), "sample": False, "settings": Settings().evaluated(), "tables": tables})
