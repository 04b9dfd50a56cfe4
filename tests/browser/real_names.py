"""A small site of real names that are hard to type or to tell apart. The names are VNDB's; the votes are invented."""

from tests.commands import succeeds
from tests.dumps import DumpFolder

FAMOUS = {
    2002: "Steins;Gate",
    17102: "Steins;Gate 0",
    4: "CLANNAD",
    17: "Ever17 -the out of infinity-",
    7014: "Danganronpa: Trigger Happy Havoc",
    7: "月姫",
    17909: "月姫 -A piece of blue glass moon-",
    945: "Katawa Shoujo",
    777: "Mahoutsukai no Yoru",
    10289: "Juuzaengi",
    562: "サクラノ詩",
    24: "海猫鸣泣之时",
    67: "ひぐらしのなく頃に",
    3144: "素晴らしき日々～不連続存在～",
    236: "WHITE ALBUM",
    7771: "WHITE ALBUM2",
    889: "Toushin Toshi II",
    26391: "Our Life: Beginnings & Always",
    12402: "The House in Fata Morgana",
    548: "Dies irae ~Acta est Fabula~",
    97: "Saya no Uta",
    711: "Phoenix Wright: Ace Attorney",
    431: "Hello, world.",
    1299: "428",
    33: "Kanon",
    9000: "Kanon",  # invented, as a namesake
}
OBSCURE = {1: "Dies irae", 2: "Saya", 3: "Keyboard", 5: "Journey", 6: "♥"}
ALIASES = {
    **{7: "Tsukihime", 562: "樱之诗", 97: r"The Song of Saya\n沙耶の唄"},
    **{777: "魔法使いの夜", 2002: "命运石之门", 17: "Ever17"},
}
YEAR = 2003  # of v97 and v711, which alone have releases


def _tags():
    tags = [
        {"id": "g1", "name": "Theme", "searchable": "f"},
        {"id": "g19", "name": "Mystery", "alias": r"Whodunit\nErotic Mystery"},
        {"id": "g5", "name": "Vampire"},
        {"id": "g513", "name": "Netorare", "cat": "ero", "alias": "NTR"},
    ]
    applied = {19: (2002, 17, 67), 5: (7, 17909), 513: (7771,)}
    return {
        "tags": tags,
        "tags_parents": [{"id": f"g{id}", "parent": f"g{parent}"} for id, parent in {19: 1, 5: 19, 513: 1}.items()],
        "tags_vn": [
            {"vid": f"v{id}", "tag": f"g{tag}", "uid": "u1", "vote": 3, "spoiler": 0}
            for tag, ids in applied.items()
            for id in ids
        ],
    }


def build_real_names(folder):
    names = FAMOUS | OBSCURE
    releases = [{"id": "r1", "vid": "v97", "pid": "p42", "title": r"\N"}]
    releases += [{"id": "r2", "vid": "v711", "pid": "p24", "title": "Gyakuten Saiban"}]
    releases = [row | {"released": f"{YEAR}0101"} for row in releases]
    dump = DumpFolder.tiny(
        folder / "dump",
        vn=[{"id": f"v{id}", "alias": ALIASES.get(id, "")} for id in names],
        vn_titles=[{"id": f"v{id}", "title": name} for id, name in names.items()],
        users=[{"id": f"u{user}"} for user in range(40)],
        ulist_vns=[
            {"uid": f"u{user}", "vid": f"v{id}", "vote": 10 + (id + user) % 90}
            for id in names
            for user in range(40 if id in FAMOUS else 1)
        ],
        producers=[{"id": "p42", "name": "NITRO PLUS"}, {"id": "p24", "name": "Key"}],
        **dict.fromkeys(["releases", "releases_vn", "releases_producers", "releases_titles"], releases),
        staff=[{"id": "s1", "main": 1}],
        staff_alias=[{"id": "s1", "aid": 1, "name": "虚淵 玄", "latin": "Urobuchi Gen"}],
        vn_staff=[{"id": "v97", "aid": 1, "role": "scenario"}],
        **_tags(),
    )
    (config := folder / "settings.toml").write_text("[site]\nlanguages = []")
    succeeds("build", "--dump", dump.path, "--config", config, "--out", folder / "site")
    return folder / "site"
