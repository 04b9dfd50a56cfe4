"""What holds on every page: access, width, language, search, and text that stays text."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import awkward
from tests.browser.reading import becomes, choose, listed

PHONE = {"viewport": {"width": 360, "height": 740}}
PAGES = [
    *("", "?tag=17&from=2010", "ranking/ponet_total/2/", "ranking/markov_rdv_geopercentile/", "v1/", "v4/"),
    *(
        "compare/",
        "compare/?a=v1&b=v4",
        "for-you/",
        "for-you/?v=v1,v4",
        "map/?v=v4&like=v1&less=v4",
        "methods/",
        "about/",
    ),
    *(f"discover/{name}" for name in ("", "gems/", "divisive/", "differences/", "developers/", "movers/")),
]
ENGLISH_ONLY = ["404.html", "ranking/vndb/all/"]


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("address", [*PAGES, *ENGLISH_ONLY])
def test_a_page_is_accessible_and_fits_a_phone(visit, address):
    page = visit(address, **PHONE)
    page.wait_for_load_state("networkidle")
    for scheme, width in (("light", 360), ("dark", 1200)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 740})
        assert serious_findings(page) == []
    page.set_viewport_size(PHONE["viewport"])
    for language in ("", "zh/", "ja/") if address in PAGES else ("",):
        page.goto(f"./{language}{address}")
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.locator("footer time").get_attribute("datetime") == "2026-10-01"


def test_without_scripts_the_ranking_is_whole(visit, ranking):
    page = visit(java_script_enabled=False, **PHONE)
    expect(page.locator(".filters")).to_be_hidden()
    found = listed(page)
    while page.locator("[rel=next]").count():
        with page.expect_navigation():
            page.click("[rel=next]")
        found += listed(page)
    assert found == list(ranking)
    page.check(".wide-toggle input")
    expect(page.locator("tbody tr").first.locator("td:visible")).to_have_count(7)
    page.goto("ja/ranking/vndb/")
    page.click("noscript a")
    numbered = (
        "items => { let n = 0; return items.map(li => [li.firstChild.href.split('/').at(-2), n = li.value || n + 1]); }"
    )
    assert dict(page.eval_on_selector_all("main li", numbered)) == {
        id: int(row["vndb_rank"]) for id, row in ranking.items()
    }
    page.goto("v2/")
    assert len(listed(page, ".cards")) == 20
    page.click(".menu summary")
    page.click("text=日本語")
    expect(page.locator("main")).to_contain_text("似ている作品")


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
    page.fill(".search input", "zzzz")
    expect(options).to_have_text(["Nothing found"])


def test_markup_in_the_dump_stays_text(visit):
    page = visit("v1/")
    expect(page.locator("h1")).to_have_text(awkward.MARKUP)
    assert page.title() == f"{awkward.MARKUP} · vnrank"
    assert page.get_attribute("[property='og:title']", "content") == awkward.MARKUP
    for address in ("?developer=6", "compare/?a=v1&b=v2", "for-you/?v=v1", "map/?v=v1"):
        page.goto(address)
        expect(page.locator("main")).to_contain_text(awkward.MARKUP)
        assert not page.evaluate("window.hacked || document.querySelector('main [onerror], main i, main u')")
    page.goto("./?lang=<img src=x>&tag=<b>&sort=constructor&page=-4")
    expect(page.locator("#status")).to_have_text("No title matches these filters.")


def test_a_language_keeps_the_page_and_its_filters(visit, home):
    page = visit("ranking/scientific/")
    page.select_option("[name=sort]", "votes")
    page.click(".menu summary")
    page.click("text=简体中文")
    expect(page).to_have_url(f"{home}zh/ranking/scientific/?sort=votes")
    expect(page.locator("#status")).to_contain_text("部作品")
    expect(page.locator("tbody a").first).to_have_attribute("href", re.compile(f"^{home}zh/v"))


def test_the_choice_of_titles_and_theme_lasts(visit, site_dump, ranking):
    japanese = {row["id"] for row in site_dump.read("vn") if row["olang"] == "ja"} & ranking.keys() - {
        "v1",
        "v2",
        "v3",
        "v4",
    }
    names = {(row["id"], row["lang"]): row for row in site_dump.read("vn_titles")}
    title = min(id for id in japanese if (id, "en") in names and (id, "zh-Hans") in names)
    page = visit(f"zh/{title}/", color_scheme="light")
    expect(page.locator("h1")).to_have_text(names[title, "zh-Hans"]["title"])
    page.goto(f"{title}/")
    expect(page.locator("h1")).to_have_text(names[title, "en"]["title"])
    for naming, field in (("original", "title"), ("romanised", "latin")):
        page.click(".menu summary")
        page.select_option("[name=theme]", "dark")
        page.select_option("[name=naming]", naming)
        expect(page.locator("h1")).to_have_text(names[title, "ja"][field])
    page.goto("compare/")
    choose(page, "First title", title)
    expect(page.locator("#shown-a cite")).to_have_text(names[title, "ja"]["latin"])
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 19, 26)")


def test_a_placeholder_stands_in_when_the_image_host_fails(visit):
    page = visit("v1/", expected_error="Failed to load resource")
    expect(page.locator(".hero .cover img")).to_be_visible()
    page.route("https://t.vndb.org/**", lambda route: route.abort())
    page.reload()
    becomes(page.locator(".hero .cover img").count, 0)
    expect(page.locator(".hero .cover")).to_be_visible()


def test_data_that_cannot_be_loaded_is_reported_and_tried_again(visit):
    page = visit(expected_error="Failed to load resource")
    page.route("**/titles.bin", lambda route: route.fulfill(status=404, body="<html>"))
    page.select_option("[name=sort]", "votes")
    expect(page.locator("#status")).to_contain_text("could not be loaded")
    page.unroute("**/titles.bin")
    page.select_option("[name=sort]", "newest")
    expect(page.locator("#status")).to_contain_text("titles")
