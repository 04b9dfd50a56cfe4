"""A dump with one ranked title for each rule of editions, synopses and series. `NAMES` says what each is for.

Forty established voters give every title but v71 a vote that falls with its number, so v1 ranks first.
"""

from tests.dumps import DumpFolder

NAMES = {
    1: "Whole",  # with a synopsis, screenshots, stores, a writer, 10 of 40 dropped and 3 wishes
    2: "Ported",  # Japanese on Windows and Switch; a free English fan patch for Windows
    3: "Patched",  # 18+, with an English fan patch that says it is for all ages
    4: "Gratis",  # free, with a free English fan patch
    5: "Machine",  # English only by machine
    6: "Nukige",  # mainly adult, with a description and a screenshot that must not be shown
    15: "Monogatari",  # its English name was made by fans
    20: "Unfinished",  # in development, with a partial release
    21: "Abandoned",  # cancelled, with no release
    56: "Demo",  # only a trial, and that 18+
    57: "Announced",  # only an 18+ release that is not out
    59: "Boxed",  # all ages, and also in an 18+ box with v60
    60: "Only Boxed",
    61: "Half Translated",  # only a partial English patch
    64: "Episode",  # only a partial release, for all ages
    # A family: the line 80, 81; 82 of the same series as 81; 83 in the setting of 82. Then 83 has the sequel 71.
    80: "Saga",
    81: "Saga 2",  # only in Japanese, while Saga and Saga Reborn are in English too
    82: "Saga Reborn",
    83: "Elsewhere",
    71: "Elsewhere 2",  # not out, and so unranked. VNDB rates it highest
}
FAN_NAME = "Fan-made Tale"
SYNOPSIS, SOURCE, SPOILER = "A keeper tends a light & a <lamp>. Then a ship comes.", "From a shop", "The keeper dies"
ADULT_SYNOPSIS = "Nobody may quote this."
SEXUAL_TAG, SEXUAL_ALIAS = "Netorare", "NTR"  # on v3, and on v2 through a narrower tag
SAFE_SHOT, FLAGGED_SHOT, ADULT_TITLES_SHOT = 12305, 12306, 12307
LINKS = [
    ("steam", "123450"),
    ("mg", "777"),
    ("website", "https://example.org/whole?a=1&b=2"),
    ("website", "javascript:alert(1)"),
    ("a_new_store", "1"),
]

ADULT = {"minage": 18, "has_ero": "t"}
FAN_PATCH = {"lang": "en", "official": "f", "patch": "t", "freeware": "t", "minage": r"\N", "released": 20150101}
# Unless it says otherwise, a release is official, whole, for all ages, in Japanese, for Windows, and of 2010.
RELEASES = {
    1: [{"voiced": 4, "links": [1]}, {"lang": "en", "released": 20140101, "links": [3, 2, 1, 4, 5]}],
    2: [{}, {"platform": "swi", "released": 20200101}, FAN_PATCH],
    3: [ADULT | {"links": [1]}, FAN_PATCH | {"minage": 0}],
    4: [{"freeware": "t"}, FAN_PATCH],
    5: [{}, {"lang": "en", "mtl": "t"}],
    6: [ADULT],
    15: [{}],
    20: [{"rtype": "partial", "links": [1]}],
    56: [ADULT | {"rtype": "trial"}],
    57: [ADULT | {"released": 20270301}],
    59: [{}],
    61: [{}, FAN_PATCH | {"rtype": "partial"}],
    64: [{"rtype": "partial"}],
    80: [{"released": 20080101}, {"lang": "en"}],
    81: [{}],
    82: [{"released": 20120101}, {"lang": "en", "released": 20130101}],
    83: [{"released": 20140101}],
    71: [{"released": 20270301}],
}
BOX = ADULT | {"id": "r99", "released": 20120101, "title": r"\N"}


def cases_dump(path):
    descriptions = {
        1: rf"A [B]keeper[/b] tends a light & a <lamp>. [spoiler]{SPOILER}.[/spoiler] Then a [url=/v2]ship[/url] comes."
        r"\n\n[From [url=https://example.org/]a shop[/url]]",
        6: ADULT_SYNOPSIS,
    }
    titles = [
        {"id": f"v{id}", "c_rating": 950 if id == 71 else 900 - id, "devstatus": {20: 1, 21: 2}.get(id, 0), "length": 3}
        | {"description": descriptions.get(id, "")}
        for id in NAMES
    ]
    names = [{"id": f"v{id}", "title": name} for id, name in NAMES.items()]
    links = [(80, "seq", 81), (81, "ser", 82), (82, "set", 83), (83, "seq", 71)]
    shots = {SAFE_SHOT: "v1", FLAGGED_SHOT: "v1", ADULT_TITLES_SHOT: "v6"}
    return DumpFolder.tiny(
        path,
        vn=titles,
        vn_titles=[*names, {"id": "v15", "lang": "en", "title": FAN_NAME, "official": "f"}],
        vn_relations=[{"id": f"v{id}", "vid": f"v{other}", "relation": kind} for id, kind, other in links],
        vn_screenshots=[{"id": title, "scr": f"sf{shot}"} for shot, title in shots.items()],
        images=[{"id": f"sf{shot}", "c_violence_avg": 41 * (shot == FLAGGED_SHOT)} for shot in shots],
        staff=[{"id": "s1", "main": 1}],
        staff_alias=[{"id": "s1", "aid": 1, "name": "Able"}],
        vn_staff=[{"id": f"v{id}", "aid": 1, "role": "scenario" if id < 3 else "music"} for id in range(1, 6)],
        **_lists(),
        **_releases(),
        **_tags(),
    )


def _lists():
    """u41 to u43 wish for v1. u44 is a day old and u45 is ignored, so that they dropped it counts for nothing."""
    entries = [
        {"uid": f"u{user}", "vid": f"v{id}", "vote": 100 - 4 * place - (user + place) % 6}
        | {"labels": "{4,7}" if user <= {1: 10, 2: 0}.get(id, 4) else "{2,7,14}"}
        for user in range(1, 41)
        for place, id in enumerate(NAMES)
        if id != 71
    ]
    others = {41: "{5}", 42: "{5,12}", 43: "{3,5}", 44: "{4}", 45: "{4,5}"}
    entries += [
        {"uid": f"u{user}", "vid": "v1", "vote": r"\N", "vote_date": r"\N", "labels": labels}
        | {"added": "2026-10-05" if user == 44 else "2020-01-01"}
        for user, labels in others.items()
    ]
    return {"ulist_vns": entries, "users": [{"id": f"u{user}", "ign_votes": "ft"[user == 45]} for user in range(1, 46)]}


def _releases():
    usual = {"released": 20100101, "platform": "win", "minage": 0, "title": r"\N", "pid": "p1"}
    own = [(id, release) for id, releases in RELEASES.items() for release in releases]
    rows = [usual | {"id": f"r{n}", "vid": f"v{id}"} | release for n, (id, release) in enumerate(own, 1)]
    linked = [{"id": row["id"], "link": link} for row in rows for link in row.pop("links", [])]
    rows.append(usual | BOX | {"vid": "v59"})
    return dict.fromkeys(["releases", "releases_titles", "releases_platforms", "releases_producers"], rows) | {
        "releases_vn": [*rows, usual | BOX | {"vid": "v60"}],
        "releases_extlinks": linked,
        "extlinks": [{"id": id, "site": site, "value": value} for id, (site, value) in enumerate(LINKS, 1)],
        "producers": [{"id": "p1", "name": "Studio"}],
    }


def _tags():
    about = rf"A [b]puzzle[/b] to solve. Not to be confused with [url=/g513]{SEXUAL_TAG}[/url].\nClues help."
    tags = [
        {"id": "g1", "name": "Theme", "searchable": "f"},
        {"id": "g19", "name": "Mystery", "alias": r"Whodunit\nErotic Mystery", "description": about},
        {"id": "g300", "name": "Crimes", "searchable": "f"},
        {"id": "g301", "name": "Murder Mystery"},
        {"id": "g305", "name": "Child of Deleted"},
        {"id": "g306", "name": "Orphan"},
        {"id": "g214", "name": "Mainly", "cat": "ero"},
        {"id": "g513", "name": SEXUAL_TAG, "cat": "ero", "alias": SEXUAL_ALIAS},
        {"id": "g514", "name": "Narrower Than That"},
    ]
    parents = [(19, 1), (300, 19), (301, 300), (305, 19), (305, 304), (306, 304), (214, 1), (513, 1), (514, 513)]
    applied = [*((id, 301, 0) for id in NAMES), (1, 305, 0), (6, 214, 0), (3, 513, 0), (2, 514, 2)]
    return {
        "tags": tags,
        "tags_parents": [{"id": f"g{id}", "parent": f"g{up}", "main": "ft"[up != 304]} for id, up in parents],
        "tags_vn": [
            {"vid": f"v{id}", "tag": f"g{tag}", "uid": "u1", "vote": 3, "spoiler": level} for id, tag, level in applied
        ],
    }
