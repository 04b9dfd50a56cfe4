"""What a title's page and api/ say, on tests/worked.py and tests/cases.py."""

import json
import re
from functools import partial

import pytest
from bs4 import BeautifulSoup

from tests import cases
from tests.awkward import SECRET
from tests.commands import succeeds
from tests.pages import Page
from tests.worked import SYNOPSIS, worked_dump


@pytest.fixture
def worked(worked_site):
    return partial(Page, worked_site)


@pytest.fixture
def case(cases_site):
    return partial(Page, cases_site)


def editions(page):
    """(language, line, line...) in the page's order."""
    entries = page.main.select("#editions [data-in]")
    return [tuple(" ".join(part.get_text(" ").split()) for part in entry.select("dt, dd")) for entry in entries]


def description(site, address):
    head = BeautifulSoup((site / address / "index.html").read_text("utf-8"), "html.parser").head
    return head.select_one("meta[name=description]")["content"]


def files_with(site, text):
    return sorted(f.relative_to(site).as_posix() for f in site.rglob("*.*") if text.encode() in f.read_bytes())


def api(site):
    return json.loads((site / "api/titles/0.json").read_text("utf-8"))


def test_a_titles_facts(worked):
    alpha = worked("v1")
    assert alpha.text(".by + p") == "Medium · about 21 hours 18+ edition"
    assert alpha.facts() == {"Released": "Apr 1, 2010", "Writer": "Able", "Composer": "Once"}
    assert alpha.links(".facts a") == ["../s1/", "../?staff=3"]
    assert [worked(id).texts(".chips a") for id in ("v1", "v2", "v4", "v5")] == [["Mystery"], [], [], []]
    assert (worked("v7").facts()["Content"], worked("v7").text(".by + p")) == ("Mainly adult content", "18+")
    assert worked("v6").facts()["Expected"] == "Mar 1, 2027" and "Released" not in worked("v6").facts()
    assert worked("v3").texts(".by a") == ["Small", "Poor", "2010"]
    assert worked("v3").links(".by a")[-1] == "../year/2010/"


def test_the_synopsis_is_plain_text_and_describes_the_page(case, cases_site):
    whole = case("v1")
    assert whole.text(".synopsis") == description(cases_site, "v1") == cases.SYNOPSIS
    assert not whole.main.select(".synopsis *")
    assert whole.text(".synopsis + p") == f"{cases.SOURCE} · More on VNDB"
    assert case("ja/v1").main.select_one(".synopsis")["lang"] == "en"
    assert files_with(cases_site, "Then a ship comes") == ["ja/v1/index.html", "v1/index.html", "zh/v1/index.html"]
    assert files_with(cases_site, cases.SPOILER) == []


def test_bad_descriptions_leave_no_spoiler_or_markup(site):
    first, endless, spoiled = (Page(site, id) for id in ("v1", "v2", "v3"))
    assert first.text(".synopsis").startswith("It begins & goes on.") and not first.main.select(".synopsis *")
    assert not re.search(r"\[/?\w+\]", first.text(".synopsis") + description(site, "v1"))
    assert endless.texts(".synopsis") == spoiled.texts(".synopsis") == [] and files_with(site, SECRET) == []


def test_a_mainly_adult_title_has_only_the_link(case, cases_site):
    adult = case("v6")
    assert adult.text("#about h2 + p") == "Read about it on VNDB" and not adult.texts("[data-images]")
    assert re.fullmatch(r"[\d.]+ out of 10, and #6 of 19 visual novels\.", description(cases_site, "v6"))
    assert files_with(cases_site, cases.ADULT_SYNOPSIS) == []


def test_a_maintainer_may_leave_synopses_out(tmp_path, worked):
    (config := tmp_path / "settings.toml").write_text('[site]\nlanguages = []\ndescriptions = "none"')
    succeeds("build", "--dump", worked_dump(tmp_path / "dump").path, "--config", config, "--out", tmp_path / "site")
    assert worked("v1").text(".synopsis") == SYNOPSIS and files_with(tmp_path / "site", SYNOPSIS) == []
    assert Page(tmp_path / "site", "v1").links("#about h2 + p a") == ["https://vndb.org/v1"]


def test_only_safe_screenshots_are_offered_and_none_is_in_the_page(case):
    [fold] = case("v1").main.select("[data-images]")
    assert fold["data-images"] == str(cases.SAFE_SHOT) and not fold.select("img") and not fold.has_attr("open")


JAPANESE = ("Japanese", "Official · Windows · All ages")
NO_ENGLISH = ("English", "No edition")
EDITIONS = {
    1: [
        ("English", "Official · Windows · All ages Steam MangaGamer 18+"),
        ("Japanese", "Official · Windows · All ages · Fully voiced Steam"),
    ],
    2: [("English", "Fan patch · Windows · All ages"), ("Japanese", "Official · Windows, Switch · All ages")],
    3: [("English", "Fan patch · Windows · 18+"), ("Japanese", "Official · Windows · 18+ Steam 18+")],
    4: [("English", "Fan patch · Windows · All ages · Free"), ("Japanese", "Official · Windows · All ages · Free")],
    5: [("English", "Machine translation · Official · Windows · All ages"), JAPANESE],
    20: [NO_ENGLISH, ("Japanese", "Partial · Official · Windows · All ages Steam")],
    21: [],
    56: [],
    57: [],
    59: [NO_ENGLISH, JAPANESE],
    60: [NO_ENGLISH, ("Japanese", "In a bundle · Windows · 18+")],
    61: [("English", "Partial · Fan patch · Windows · All ages"), JAPANESE],
    64: [NO_ENGLISH, ("Japanese", "Partial · Official · Windows · All ages")],
    80: [("Japanese, English", "Official · Windows · All ages")],
}


@pytest.mark.parametrize("id", EDITIONS, ids=cases.NAMES.get)
def test_editions(case, id):
    page = case(f"v{id}")
    assert editions(page) == EDITIONS[id]
    assert page.texts("#editions > p") == ([] if EDITIONS[id] else ["No part of it is out, apart from any trial."])


def test_the_pages_own_language_is_first(case):
    assert [entry[0] for entry in editions(case("ja/v1"))] == ["日本語", "英語"]
    assert editions(case("zh/v1"))[0] == ("简体中文", "无此语言版本")


def test_only_known_stores_and_web_addresses_are_linked(case, cases_site):
    steam, adult_shop = "https://store.steampowered.com/app/123450/", "https://www.mangagamer.com/r18/detail.php"
    assert case("v1").links("#editions a") == [steam, f"{adult_shop}?product_code=777", steam]
    assert files_with(cases_site, "javascript:alert") == files_with(cases_site, "a_new_store") == []


def test_a_title_has_the_same_flags_on_its_page_and_on_its_card(case):
    expected = {"Patched": ["18+"], "Nukige": ["18+"], "Demo": ["18+"], "Announced": ["18+"], "Only Boxed": ["18+"]}
    expected |= {"Unfinished": ["In development"], "Abandoned": ["Cancelled"]}
    cards = {card.cite.text: card for card in case().main.select("tbody tr")}
    for id, name in cases.NAMES.items():
        if id != 71:
            on_card = [flag.text for flag in cards[name].select("em")]
            assert case(f"v{id}").texts(".hero em") == on_card == expected.get(name, []), name


def test_a_name_that_fans_made_is_no_headline(case):
    assert case("v15").text("h1") == "Monogatari" and cases.FAN_NAME not in case("v15").text(".hero")


def test_a_titles_votes(worked):
    assert worked("v1").text(".bars + p") == "40 votes · mean 9.25"
    [bars] = worked("v1").main.select(".bars")
    assert bars["aria-label"].endswith(": 0, 0, 0, 0, 0, 0, 0, 0, 30, 10")
    # The bars for 9 and for 10 are the last two of ten, and the first is three times as tall.
    assert bars.path["d"] == "M170 60v-60M190 60v-20"


def test_who_dropped_it_and_who_wishes_for_it(case, worked):
    assert case("v1").texts("#votes li")[0] == "25% of readers dropped it. At this length, 10% is usual."
    assert case("v2").texts("#votes li")[0].startswith("0% of readers dropped it.")
    assert case("v1").text(".bars + p").endswith(" · on 3 wishlists")
    assert "dropped" not in worked("v1").text("#votes")


def test_ranks_say_what_they_are_among(worked):
    assert worked("v3").texts(".verdict p")[1] == "#4 of 8 visual novels How titles are ranked"
    assert worked("v7").texts("#votes li")[:3] == [
        "#1 of the 2 titles from 2011",
        "#2 of the 3 titles by the developer Good",
        "#2 of the 2 titles in the genre Mystery",
    ]


def test_the_vndb_rank_counts_titles_that_are_unranked_here(case):
    assert case("v1").texts("#votes li")[-1] == "On VNDB it is #2 , rated 8.99."


def test_rivals_and_other_methods_are_folded(worked):
    assert worked("v1").texts("details:not([open]) .duels li")[0] == "Split 20–20"
    assert "Alpha 2 40–0" not in worked("v1").texts("#rivals li")
    assert "Alpha 2 later part 20–20" in worked("v3").texts("#rivals li")
    assert worked("v1").facts("details:not([open]) .ranks")["PONet total"] == "#1"


def test_the_series(worked):
    assert re.fullmatch(r"Alpha 2 [\d.]+ · Short The next part", worked("v1").text(".onward"))
    assert worked("v2").listed("ol.series") == ["Alpha", "Alpha 2", "Fresh"]
    assert worked("v2").texts("#series li:has(.aside)") == ["Fresh 2026 · Unranked A prequel, made later"]
    assert worked("v2").text(".hero .order") == "Later part. Start with Alpha"
    assert worked("v8").text(".hero .order") == "An extra. Start with Plain"
    assert worked("v4").text("#series details").startswith("Optional extras 1 Dud 2012")


def test_every_page_of_the_sample_gives_reasons_and_no_title_twice(site):
    reasons = {"similar": set(), "next": set()}
    for folder in site.glob("v[0-9]*"):
        page = Page(site, folder.name)
        series = {cite["data-id"] for cite in page.main.select("#series cite")} | {folder.name[1:]}
        suggested = [cite["data-id"] for cite in page.main.select(":is(#similar, #next) li > a cite")]
        assert len(set(suggested) - series) == len(suggested), folder.name
        assert not page.texts("#series .order")
        for section, found in reasons.items():
            found.update(page.texts(f"#{section} li > small:last-child"))
    makers, tags, lift = "Same (developer|writer)", "In common: .+", r"Read \d+ times as often by the same readers"
    both, went_on = r"\d+ readers? knows? both", r"\d+ readers went on to it · after about \d+ (day|month|year)s?"
    patterns = {"similar": f"({makers} · )?({tags}|{lift})|{makers}|{both}", "next": f"{went_on}|{both}"}
    for section, pattern in patterns.items():
        assert reasons[section] and [text for text in reasons[section] if not re.fullmatch(pattern, text)] == []


def test_play_next_counts_who_went_on_and_how_soon(worked):
    # A title's votes are of January 2020, on the day of its number, but Gem's are of July.
    assert worked("v1").texts("#next li > small:last-child")[0] == "40 readers went on to it · after about 2 days"
    assert worked("v6").texts("#next li > small:last-child")[0] == "30 readers went on to it · after about 6 months"
    assert [worked(id).listed("#next ol")[0] for id in ("v1", "v6")] == ["Split", "Gem"]


def test_a_shared_maker_is_the_first_reason(worked):
    developer = {1: "Good", 2: "Good", 7: "Good", 4: "Poor", 5: "Poor", 8: "Poor", 3: "Small", 6: "Small"}
    by_able, seen = {1, 2, 3, 4, 7}, set()
    for id in developer:
        for entry in worked(f"v{id}").main.select("#similar li"):
            other = int(entry.cite["data-id"])
            maker = "developer" if developer[id] == developer[other] else "writer" if {id, other} <= by_able else None
            said = re.match(r"Same (\w+)", entry.select("small")[-1].text)
            assert (said and said[1]) == maker
            seen.add(maker)
    assert seen >= {"developer", "writer"}


def test_the_api_keeps_its_released_fields(worked_site, worked):
    file = api(worked_site)
    assert (file["date"], list(file["titles"])) == ("2026-10-06", [f"v{id}" for id in range(1, 9)])
    sequel = file["titles"]["v2"]
    methods = ["strength", "ponet_total", "ponet_percentage", "ponet_simple", "scientific", "vndb"]
    expected = {"title": "Alpha 2", "original": "Alpha 2", "votes": 40, "mean": 8, "way_in": False, "start": "v1"}
    assert expected.items() <= sequel.items() and list(sequel["ranks"]) == methods
    assert sequel["score"] == float(worked("v2").texts(".verdict b")[0])
    shown = re.findall(r"v\d+", " ".join(worked("v2").links("#similar li > a")))
    assert shown and shown == [id for id in sequel["similar"] if id in shown]
    assert file["titles"]["v1"]["next"][0] == file["titles"]["v1"]["next_part"] == "v2"


def test_the_api_has_editions_status_and_the_share_dropped(cases_site):
    titles = api(cases_site)["titles"]
    expected = {"status": "finished", "dropped_share": 0.25, "wishes": 3, "vndb_rank": 2, "provisional": False}
    assert expected.items() <= titles["v1"].items() and titles["v1"]["ranks"]["vndb"] == 1
    assert titles["v3"]["editions"] == [
        {"release": "r6", "released": 20100101, "languages": ["ja"], "platforms": ["win"], "min_age": 18}
        | {"stores": [{"site": "steam", "url": "https://store.steampowered.com/app/123450/", "adult": True}]}
        | {"voiced": "unknown", "adult": True, "all_ages": False, "free": False}
        | {"official": True, "patch": False, "bundle": False},
        {"release": "r7", "released": 20150101, "languages": ["en"], "platforms": ["win"], "min_age": 18, "stores": []}
        | {"voiced": "unknown", "adult": True, "all_ages": False, "free": False}
        | {"official": False, "patch": True, "bundle": False},
    ]
    assert [(titles[id]["status"], titles[id]["editions"]) for id in ("v20", "v21")] == [
        ("in_development", []),
        ("cancelled", []),
    ]
    assert [edition["languages"] for edition in titles["v61"]["editions"]] == [["ja"]]
