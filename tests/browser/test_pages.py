"""What holds on every page: access, width, language, search, and text that stays text."""

import re

import pytest
from playwright.sync_api import expect

from tests import awkward
from tests.browser.reading import (
    PHONE,
    becomes,
    choose,
    findings,
    listed,
    settled,
    stored_list,
    with_covers,
    with_tools,
)

PAGES = [
    *("", "?tag=34&from=2010", "ranking/markov_rdv_geopercentile/", "v1/", "v4/", "p6/", "s1/", "g34/"),
    *("compare/", "compare/?a=v1&b=v4", "for-you/?v=v1,v4&u=friend", "map/?v=v4&like=v1&less=v4", "methods/", "about/"),
    *("start/", "new/", "trending/", "staff/", "tags/", "browse/", "year/2015/", "for-you/glance/", "404.html"),
    *(f"discover/{name}" for name in ("", "gems/", "divisive/", "differences/", "developers/", "movers/")),
]
LIST = stored_list({f"v{id}": 10 * id + 20 for id in range(1, 9)})
# One of each kind of page, as the check takes long.
AUDITED = ["", "v2/", "p1/", "compare/?a=v1&b=v4", "for-you/", "map/?v=v4&like=v1", "methods/", "staff/", "new/"]
AUDITED += ["discover/divisive/", "about/", "404.html", "start/", "discover/", "discover/movers/", "g34/", "s1/"]
AUDITED += ["browse/", "year/2010/", "tags/", "for-you/glance/", "ranking/vndb/", "ranking/vndb/all/"]
# The boxes whose chosen text is wider than the room for it. The filters' narrow ones have a chip that says it in full.
CUT_OFF = """() => [...document.querySelectorAll("main select:not(.fields > :not(.adult) > *)")].filter((select) => {
    const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: getComputedStyle(select).font });
    const widest = Math.max(...[...select.options].map((option) => pen.measureText(option.text).width));
    return select.checkVisibility() && widest > select.clientWidth - 36;
}).map((select) => select.name)"""
# The words in katakana or Latin letters that run over two lines of a heading or a control.
BROKEN_WORDS = """() => [...document.querySelectorAll("h1, h2, h3, th, th a, thead small, button, nav a, label")]
    .flatMap((element) => [...element.childNodes].filter((node) => node.data))
    .flatMap((node) => [...node.data.matchAll(/[ァ-ヶー]+|\\b[a-z]{2,16}\\b/gi)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map(String))"""


@pytest.mark.parametrize("address", AUDITED)
def test_a_page_is_accessible(visit, worked_home, address):
    # The small site is quicker to check, but has no tag with a page.
    site = "" if address.startswith("g") else worked_home
    page = settled(visit(site + address, stored=LIST | {"preferences": {"noadult": "1"}}, **PHONE))
    page.evaluate("document.querySelectorAll('main details').forEach(details => details.open = true)")
    assert findings(settled(page)) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1200, "height": 740})
    assert findings(page, only=["color-contrast", "link-in-text-block", "scrollable-region-focusable"]) == []


@pytest.mark.parametrize("language", ["", "zh/", "ja/"])
def test_every_kind_of_page_fits_the_smallest_phone(visit, language):
    page = visit(language, stored=LIST | {"sides": True}, viewport={"width": 320, "height": 640})
    for address in PAGES:
        page.goto(f"./{language}{address}")
        if "?" in address:
            page.wait_for_selector("main :is(tbody, .cards, .shelf) a[href^=http]", state="attached")
        if "?" in address or address.startswith(("ranking/", "for-you/", "v")):
            settled(page)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert (page.evaluate("document.documentElement.scrollWidth"), page.evaluate(CUT_OFF)) == (320, []), address
        assert page.evaluate(BROKEN_WORDS) == [], address
        assert page.locator("footer time").get_attribute("datetime") == "2026-10-01"


def test_a_missing_page_speaks_the_language_of_its_address(visit, home):
    page = visit("ja/no/such/page/", expected_error="404")
    expect(page.locator("h1").first).to_have_text("ページが見つかりません")
    expect(page).to_have_url(f"{home}ja/no/such/page/")


def test_a_page_from_before_a_deploy_never_shows_the_new_data(visit, site):
    page = visit("about/", expected_error="404")
    cached = re.sub(r'data-build="\w+"', 'data-build="earlier"', (site / "compare/index.html").read_text("utf-8"))
    page.route("**/compare/*", lambda route: route.fulfill(body=cached, content_type="text/html"), times=1)
    page.goto("compare/?a=v1&b=v2")
    expect(page.locator("#outcome")).to_contain_text("readers voted on both")
    assert page.get_attribute("html", "data-build") != "earlier"


def test_without_scripts_the_ranking_is_whole(visit, ranking):
    page = visit(java_script_enabled=False, **PHONE)
    expect(page.locator(".filters")).to_be_hidden()
    found = listed(page)
    while page.locator("[rel=next]").count():
        with page.expect_navigation():
            page.click("[rel=next]")
        found += listed(page)
    assert found == list(ranking)
    page.click("#view summary")
    page.check("#sides")
    expect(page.locator("tbody tr").first.locator("td:visible")).to_have_count(7)
    page.goto("ja/ranking/vndb/")
    with page.expect_navigation():
        page.click("noscript .actions a")
    numbered = "items => { let n = 0; return items.map((li) => (n = li.value || n + 1)); }"
    assert page.eval_on_selector_all("main li", numbered) == sorted(int(row["vndb_rank"]) for row in ranking.values())
    page.goto("v2/")
    assert len(listed(page, ".cards")) > 10
    page.click(".menu summary")
    page.click("text=日本語")
    expect(page.locator("main")).to_contain_text("似ている作品")


def test_markup_in_the_dump_stays_text(visit):
    page = visit("v1/")
    expect(page.locator("h1")).to_have_text(awkward.MARKUP)
    assert page.title() == f"{awkward.MARKUP} · vnrank"
    assert page.get_attribute("[property='og:title']", "content") == awkward.MARKUP
    for address in ("?developer=6", "compare/?a=v1&b=v2", "for-you/?v=v1", "map/?v=v1"):
        page.goto(address)
        expect(settled(page).locator("main")).to_contain_text(awkward.MARKUP)
        assert not page.evaluate(
            "window.hacked || document.querySelector('main [onerror], main i:not([data-cover]), main u')"
        )
    page.goto("./?lang=<img src=x>&tag=<b>&sort=constructor&page=-4")
    expect(page.locator("#status")).to_have_text("No title matches these filters.")


def test_a_language_keeps_the_page_and_its_filters(visit, home):
    page = with_tools(visit("ranking/scientific/"))
    page.click("#view summary")
    page.select_option("[name=sort]", "votes")
    page.click(".menu summary")
    page.click("text=简体中文")
    expect(page).to_have_url(f"{home}zh/ranking/scientific/?sort=votes")
    expect(page.locator("#status")).to_contain_text("部作品")
    expect(page.locator("tbody a").first).to_have_attribute("href", re.compile(f"^{home}zh/v"))


def test_a_language_keeps_the_anchor(visit, home):
    page = visit("about/#licence")
    page.click(".menu summary")
    page.click("text=日本語")
    expect(page).to_have_url(f"{home}ja/about/#licence")


def test_a_page_names_itself_in_each_language_for_search_engines(visit):
    alternates = "links => links.map((link) => [link.hreflang, link.href])"
    folders = {"en": "", "zh-Hans": "zh/", "ja": "ja/"}
    page = visit("ja/v2/")
    assert dict(page.eval_on_selector_all("link[hreflang]", alternates)) == {
        tag: f"https://example.org{awkward.BASE_PATH}{folder}v2/" for tag, folder in folders.items()
    }
    page.goto("404.html")
    assert page.locator("link[hreflang]").count() == 0


def test_the_choice_of_titles_and_theme_lasts(visit, site_dump, ranking):
    japanese = {row["id"] for row in site_dump.read("vn") if row["olang"] == "ja"} & ranking.keys() - {
        "v1",
        "v2",
        "v3",
        "v4",
    }
    names = {(row["id"], row["lang"]): row for row in site_dump.read("vn_titles")}
    title = min(id for id in japanese if (id, "en") in names and (id, "zh-Hans") in names)
    page = visit(f"zh/{title}/")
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
    expect(page.locator("#shown-a li > a cite")).to_have_text(names[title, "ja"]["latin"])
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 19, 26)")


def test_a_placeholder_stands_in_when_the_image_host_fails(visit):
    page = with_covers(visit("v1/"))
    expect(page.locator(".hero [data-cover] img")).to_be_visible()
    page.route("https://t.vndb.org/**", lambda route: route.abort())
    page.reload()
    becomes(page.locator(".hero [data-cover] img").count, 0)
    expect(page.locator(".hero [data-cover]")).to_be_visible()


def test_data_that_cannot_be_loaded_is_reported_and_tried_again(visit):
    page = visit(expected_error="Failed to load resource")
    page.route("**/order.bin", lambda route: route.fulfill(status=503, body="<html>"))
    page.goto("./?free=1")
    expect(page.locator("#status")).to_contain_text("could not be loaded")
    assert not listed(page), "the unfiltered list must not stand under the filter"
    page.unroute("**/order.bin")
    page.click("text=Try again")
    expect(page.locator("#status")).to_contain_text("titles")

    page.goto("compare/?a=v1&b=v2")
    expect(page.locator("#outcome")).to_contain_text("voted on both")
    page.route("**/pairs/*", lambda route: route.abort())
    choose(page, "First title", "v3")
    expect(page.locator("#status")).to_contain_text("could not be loaded")
    expect(page.locator("#outcome")).to_be_empty()


def test_data_over_a_week_old_is_called_old(visit, worked_home):
    page = visit(worked_home, timezone_id="UTC")  # A tab of its own, as the clock stays set.
    for today, warnings in (("2026-10-14", ["This data is 8 days old."]), ("2026-10-13", [])):
        page.clock.set_fixed_time(f"{today}T12:00:00Z")
        page.reload()
        expect(page.locator("footer b")).to_have_text(warnings)


def test_developers_follow_the_style_of_names_in_discover(visit, worked_home):
    page = visit(f"{worked_home}discover/developers/", stored={"naming": "original"})
    expect(page.locator(".topics h2 a")).to_have_text(["良", "Poor"])


@pytest.mark.parametrize(("module", "shelf"), [("picks-view", "#picks"), ("home", "#wishlist")])
def test_a_script_that_cannot_be_loaded_is_reported_and_tried_again(visit, module, shelf):
    wish = {"marks": [[1, None, "wishlist"]]}
    page = visit("about/", expected_error="Failed to load resource", stored=wish)
    for path in (f"reader/{module}", "search/boxes"):
        page.route(f"**/{path}.js", lambda route: route.abort())
    page.goto("for-you/")
    expect(page.locator("#status")).to_contain_text("could not be loaded")
    page.fill(".search input", "v2")
    expect(page.locator(".search [role=option]")).to_contain_text("reload the page")
    page.unroute_all()
    with page.expect_event("load"):
        page.click("text=Try again")
    expect(page.locator(f"{shelf} li").first).to_be_visible()
