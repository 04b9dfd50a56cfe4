"""Search, on the test site and on a few real names that are hard to type."""

import pytest
from playwright.sync_api import expect

from tests.awkward import BASE_PATH
from tests.browser.reading import serious_findings
from tests.commands import succeeds
from tests.dumps import DumpFolder
from tests.servers import static_host

# The names are VNDB's.
FAMOUS = {
    2002: "Steins;Gate",
    4: "CLANNAD",
    7014: "Danganronpa: Trigger Happy Havoc",
    7: "月姫",
    945: "Katawa Shoujo",
    777: "Mahoutsukai no Yoru",
    10289: "Juuzaengi",
    562: "サクラノ詩",
    24: "海猫鸣泣之时",
    7771: "WHITE ALBUM2",
    889: "Toushin Toshi II",
    26391: "Our Life: Beginnings & Always",
    12402: "The House in Fata Morgana",
    548: "Dies irae ~Acta est Fabula~",
    97: "Saya no Uta",
    711: "Phoenix Wright: Ace Attorney",
}
OBSCURE = {1: "Dies irae", 2: "Saya", 3: "Keyboard"}
ALIASES = {7: "Tsukihime", 562: "樱之诗", 97: "The Song of Saya"}
QUERIES = {
    **{"stiens gate": 2002, "clanad": 4, "danganrompa": 7014, "tsukihme": 7, "phoenix write": 711},
    **{"katawa shojo": 945, "Mahōtsukai no Yoru": 777, "Jyuzaengi": 10289, "sayanouta": 97},
    **{"月姬": 7, "櫻之詩": 562, "海貓鳴泣之時": 24},
    **{"white album ii": 7771, "toushin toshi 2": 889, "Our Life Beginnings and Always": 26391, "Steins;Gate™": 2002},
    **{"the house of fata morgana": 12402, "Dies irae": 548, "song of saya": 97, "ace attorney": 711},
    **{"nitroplus saya": 97, "nitroplus sayaa": 97, "urobuchi saya": 97, "Gyakuten Saiban": 711},
    **{"c": 4, "the h": 12402},
}


@pytest.fixture(scope="module")
def real_names(tmp_path_factory):
    folder, names = tmp_path_factory.mktemp("names"), FAMOUS | OBSCURE
    releases = [{"id": "r1", "vid": "v97", "pid": "p42", "title": r"\N"}]
    releases += [{"id": "r2", "vid": "v711", "pid": "p24", "title": "Gyakuten Saiban"}]
    releases = [row | {"released": 20030101} for row in releases]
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
    )
    (config := folder / "settings.toml").write_text("[site]\nlanguages = []")
    succeeds("build", "--dump", dump.path, "--config", config, "--out", folder / "site")
    with static_host(folder / "site", BASE_PATH) as url:
        yield url


def test_search_forgives(visit, real_names):
    page = visit(f"{real_names}about/")
    first = page.locator(".search [role=option]").first
    for typed, meant in [*((typed, FAMOUS[id]) for typed, id in QUERIES.items()), ("key", "KeyDeveloper")]:
        page.fill(".search input", "")
        page.fill(".search input", typed)
        expect(first, typed).to_contain_text(meant)
    page.fill(".search input", "v123456")
    expect(first).to_have_text("v123456not in this data: opens VNDB")


@pytest.mark.parametrize(
    ("language", "typed", "address"), [("", "good", "p5/"), ("", "pen name", "s1/"), ("zh/", "悬疑", "?tag=19")]
)
def test_developers_people_and_tags_are_found(visit, worked_home, language, typed, address):
    page = visit(f"{worked_home}{language}about/")
    page.fill(".search input", typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(worked_home + language + address)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("eclair wide", "v3"),
        ("ＷＩＤＥ　ÉCL", "v3"),
        ("бесконечное", "v3"),
        ("FIRST ALIAS", "v3"),
        ("すのう", "v3"),
        ("ｽﾉｳ", "v3"),
        ("V4", "v4"),
        ("https://vndb.org/v4/chars#main", "v4"),
        ("</script><b>bold", "v1"),
    ],
)
def test_search_by_keyboard(visit, home, typed, title):
    page = visit("discover/gems/")
    page.keyboard.press("/")
    page.keyboard.insert_text(typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{home}{title}/")


def test_search_loads_on_demand_and_finds_unranked_titles(visit, ranking, site_dump):
    page = visit("zh/")
    assert not page.evaluate("performance.getEntries().filter(entry => entry.name.endsWith('.bin')).length")
    name = next(row for row in site_dump.read("vn_titles") if row["id"] not in ranking and row["lang"] == "ja")
    page.fill(".search input", name["title"])
    expect(page.locator(".search [role=option]").first).to_contain_text(" 票 · 未上榜")
    assert serious_findings(page) == []
    page.route("https://vndb.org/**", lambda route: route.fulfill(body="VNDB"))
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"https://vndb.org/{name['id']}")


def test_arrow_keys_and_escape_in_search(visit):
    page = visit()
    options = page.locator(".search [role=option]")
    page.fill(".search input", "no")
    expect(options).to_have_count(8)
    page.wait_for_load_state("networkidle")
    for key, position in (("ArrowDown", 1), ("ArrowUp", 0), ("ArrowUp", 7)):
        page.keyboard.press(key)
        expect(options.nth(position)).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Escape")
    expect(options.first).to_be_hidden()
    page.fill(".search input", "qqqq")
    expect(options).to_have_text(["Nothing found"])
