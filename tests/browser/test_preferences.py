"""Preferences: set once, obeyed by every list, and never changed by someone else's link."""

import json

import pytest
from playwright.sync_api import expect

from tests import cases
from tests.browser.reading import PHONE, becomes, choose, follow, is_in_view, listed, settled, with_tools

ENGLISH = ["v1", "v2", "v3", "v4", "v80", "v82"]
# Whether the element with the focus is what a tap at its middle would hit.
IS_FOCUS_SEEN = """() => {
    const box = document.activeElement.getClientRects()[0];
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return document.activeElement.contains(hit) || Boolean(hit?.contains(document.activeElement));
}"""


def stored(page):
    return json.loads(page.evaluate("localStorage.getItem('vnrank-preferences') ?? 'null'"))


def chips(page):
    return page.locator(".in-force .chips button")


def query(page):
    return dict(page.evaluate("[...new URLSearchParams(location.search)]"))


def test_the_form_stores_preferences_and_nothing_else(visit, cases_home):
    page = with_tools(visit(cases_home))
    page.click(".filters summary")
    page.select_option("[name=lang]", "en")
    page.select_option("[name=adult]", "allages")
    page.select_option("[name=adult]", "noadult")
    page.check("[name=official]")
    becomes(lambda: listed(page), ["v1", "v80", "v82"])
    assert stored(page) == {"lang": "en", "noadult": "1"}
    assert query(page) == {"lang": "en", "noadult": "1", "official": "1"}, "a copied address holds them all"

    page.get_by_role("button", name="Clear").click()
    becomes(lambda: listed(page), ["v1", "v2", "v4", "v80", "v82"])
    page.go_back()
    page.go_back()
    becomes(lambda: query(page), {"lang": "en", "noadult": "1"})
    expect(chips(page)).to_have_text(["Available in: English", "No adult edition"])


def test_an_earlier_page_follows_a_changed_preference(visit, cases_home):
    page = visit(cases_home, stored={"preferences": {"lang": "en"}})
    becomes(lambda: query(page), {"lang": "en"})
    page.click("header nav >> text=Discover")
    chips(page).click()
    becomes(lambda: stored(page), None)
    page.go_back()
    becomes(lambda: query(page), {})
    becomes(lambda: len(listed(page)), len(cases.NAMES) - 1)


def test_one_tap_shows_what_is_hidden_on_this_page_only(visit, cases_home):
    page = visit(cases_home, stored={"preferences": {"lang": "en"}})
    expect(page.locator(".hidden-count span")).to_have_text("13 titles hidden.")
    page.locator(".skip").press("Enter")
    page.wait_for_url("**#main")
    assert "lang" not in settled(page).locator(".methods a").first.get_attribute("href"), "it is still a preference"
    page.get_by_role("button", name="Show them").click()
    becomes(lambda: len(listed(page)), 19)
    assert (stored(page), query(page)) == ({"lang": "en"}, {})
    page.evaluate("new Promise((jumped) => { onhashchange = () => jumped(); location.hash = 'pages' })")
    page.reload()
    expect(page.locator(".hidden-count span")).to_have_text("Your preferences are off on this page.")
    page.get_by_role("button", name="Turn them on").click()
    becomes(lambda: listed(page), ENGLISH)


def test_a_shared_link_shows_the_same_list_and_changes_no_preferences(visit, cases_home):
    page = visit(f"{cases_home}?official=1", stored={"preferences": {"lang": "en", "without": "305"}})
    becomes(lambda: listed(page), ["v80", "v82"])
    expect(chips(page)).to_have_count(3)
    fresh = visit(page.url, **PHONE)
    becomes(lambda: listed(fresh), ["v80", "v82"])
    follow(fresh, "header nav >> text=Discover")
    expect(chips(fresh)).to_have_count(3)
    follow(fresh, "header nav >> text=Ranking")
    becomes(lambda: listed(fresh), ["v80", "v82"])
    assert stored(fresh) is None


def test_a_year_and_a_search_start_afresh(visit, worked_home):
    page = visit(f"{worked_home}browse/?from=2011&developer=1")
    expect(page.get_by_role("link", name="2010")).to_have_attribute("href", f"{worked_home}year/2010/?developer=1")
    page.fill(".search input", "good")
    page.wait_for_selector(".search a[role=option]")
    settled(page).click(".search a[role=option]")
    expect(page).to_have_url(f"{worked_home}p5/")


def test_a_links_language_wins_and_what_is_avoided_stays_avoided(visit, cases_home):
    own = {"lang": "en", "noadult": "1", "without": "305"}
    page = visit(f"{cases_home}?lang=ja&notmainlyadult=1&without=513&staff=1", stored={"preferences": own})
    becomes(lambda: listed(page), ["v4", "v5"])
    chips(page).filter(has_text="Japanese").click()
    becomes(lambda: listed(page), ["v4"])
    page.goto("./?tag=305")
    becomes(lambda: listed(page), ["v1"])
    assert stored(page) == own


@pytest.mark.parametrize("typed", ["netorare", cases.SEXUAL_ALIAS])
def test_a_sexual_tag_is_named_only_to_the_reader_who_avoids_it(visit, cases_home, typed):
    page = visit(cases_home, stored={"preferences": {"lang": "en"}})
    page.click(".filters summary")
    choose(page, "Without tags", typed)
    becomes(lambda: listed(page), ["v1", "v4", "v80", "v82"])
    expect(chips(page).last).to_have_text(f"Without tags: {cases.SEXUAL_TAG}")
    assert cases.SEXUAL_TAG not in page.title() + page.locator("h1").inner_text()
    for address in (page.url, f"{cases_home}?tag=513"):
        other = visit(address, **PHONE)
        expect(chips(other).last).to_contain_text("g513")
        assert cases.SEXUAL_TAG not in settled(other).content()
    page.goto("compare/?a=v1&b=v4")
    assert query(settled(page)) == {"a": "v1", "b": "v4"}, "no chip would warn whoever copies the address"


def test_another_tab_follows(visit, cases_home):
    page = visit(f"{cases_home}p1/")
    other = page.context.new_page()
    other.goto(f"{cases_home}#filters")
    with_tools(other).select_option("[name=lang]", "en")
    expect(chips(page)).to_have_text(["Available in: English"])


@pytest.mark.parametrize("damaged", ["en", 7, ["en"], {"lang": {"a": 1}, "votes": "99", "__proto__": "x"}])
def test_damaged_preferences_are_passed_over(visit, cases_home, damaged):
    page = visit(cases_home, stored={"preferences": damaged})
    expect(page.locator("tbody tr:visible")).to_have_count(19)


def test_without_storage_a_preference_lasts_for_the_page(visit, cases_home):
    page = visit(f"{cases_home}discover/#filters")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.select_option("[name=lang]", "en")
    expect(page.locator("#status")).to_contain_text("could not store")
    assert set(listed(page, "#lists")) == set(ENGLISH)


def test_new_titles_obey(visit, worked_home):
    page = visit(f"{worked_home}trending/?notmainlyadult=1")
    expect(chips(page)).to_have_count(1)
    follow(page, ".tabs >> text=New")
    shown = page.locator("#lists cite:visible")
    expect(shown).to_have_text(["Fresh", "Split"])
    expect(page.locator(".hidden-count span")).to_have_text("1 title hidden.")
    page.click(".filters summary")
    page.select_option("[name=lang]", "en")
    expect(shown).to_have_text(["Split"])
    page.get_by_role("button", name="Show them").click()
    expect(shown).to_have_text(["Fresher", "Fresh", "Split"])


def test_on_a_phone_a_chosen_tag_shows_its_chip_and_the_count(visit, cases_home):
    page = visit(cases_home, **PHONE)
    page.click(".filters summary")
    choose(page, "With tags", "child of deleted")
    expect(chips(page)).to_have_text(["With tags: Child of Deleted"])
    expect(page.locator(".done")).to_have_text("Done: 1 title")
    assert is_in_view(page, ".in-force .chips button") and is_in_view(page, ".done")
    page.click(".done")
    assert is_in_view(page, "tbody tr")


@pytest.mark.parametrize("address", ["?from=2000", "", "discover/?from=2000"])
def test_back_and_reload_keep_the_position_under_open_filters(visit, address):
    page = settled(visit(address, **PHONE))
    page.click(".filters summary")
    link = page.locator("main a:has([data-cover]):visible").nth(14)
    expect(page.locator("html.filtering:not(.refilled)")).to_have_count(0)
    link.scroll_into_view_if_needed()
    top = round(link.bounding_box()["y"])
    link.click()
    page.wait_for_url("**/v*/")
    for come_back in (page.go_back, page.reload):
        come_back()
        becomes(lambda: abs((link.bounding_box() or {"y": 0})["y"] - top) < 2, True)
        expect(page.locator(".filters")).to_have_attribute("open", "")


@pytest.mark.parametrize("size", [(640, 360), (360, 740)], ids=["a laptop at 200%", "a phone"])
def test_the_filters_work_by_keyboard_and_the_focus_is_never_covered(visit, cases_home, size):
    page = with_tools(visit(cases_home, viewport={"width": size[0], "height": size[1]}))

    def move_to(selector, key="Tab"):
        for _ in range(90):
            page.keyboard.press(key)
            becomes(lambda: page.evaluate(IS_FOCUS_SEEN) or page.evaluate("document.activeElement.outerHTML"), True)
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"the keyboard does not reach {selector}")

    move_to(".menu summary")
    page.keyboard.press("Enter")
    move_to(".filters summary")
    expect(page.locator(".menu")).not_to_have_attribute("open", "")
    page.keyboard.press("Enter")
    move_to("[name=lang]")
    page.keyboard.type("Eng")
    move_to(".chooser:has([name=without]) [type=search]")
    page.keyboard.type("ntr\n")
    becomes(lambda: listed(page), ["v1", "v4", "v80", "v82"])
    move_to("[name=official]")
    page.keyboard.press("Space")
    becomes(lambda: listed(page), ["v1", "v80", "v82"])
    move_to(".in-force .chips button")
    page.keyboard.press("Enter")
    becomes(lambda: len(listed(page)), 12)
    move_to("tbody tr:last-child a")
    move_to("tbody tr:first-child a", "Shift+Tab")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
