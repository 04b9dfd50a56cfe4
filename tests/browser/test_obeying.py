"""Filters and the reader's list beyond a page's main list, on the worked site."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import becomes, listed, settled, stored_list
from tests.browser.test_for_you import FINISHED
from tests.browser.vndb_mock import VndbMock

WITHOUT_GEM = {"preferences": {"notmainlyadult": "1"}}
PARTS = "performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/\\/part\\/(\\d+)/)?.[1] ?? [])"


@pytest.mark.parametrize("address", ["?wishlist=1", "?unread=1", "?sort=taste", "discover/developers/?wishlist=1"])
def test_the_files_fetched_say_nothing_about_the_list(visit, worked_home, address):
    page = visit(worked_home + address, stored=stored_list({"v1": 90, "v4": 60}, v3="wishlist"))
    becomes(lambda: sorted(map(int, page.evaluate(PARTS))), list(range(9)))


def test_a_pair_to_try_needs_both_its_titles(visit, worked_home):
    def pairs():
        script = "items => items.map(item => [...item.querySelectorAll('cite')].map(cite => cite.dataset.id))"
        return settled(page).eval_on_selector_all("#suggestions li:visible", script)

    page = visit(f"{worked_home}compare/")
    assert pairs() == [["1", "3"], ["4", "5"]]
    # Able wrote Plain but not Weak, and Baker drew Split but not Alpha.
    for query, expected in {"staff=1": [["1", "3"]], "staff=2": [["4", "5"]]}.items():
        page.goto(f"compare/?{query}")
        assert pairs() == expected


def test_the_glance_names_no_excluded_title(visit, worked_home):
    page = visit(f"{worked_home}for-you/glance/", stored=stored_list({"v1": 90, "v7": 80}) | WITHOUT_GEM)
    expect(page.locator(".squares a")).to_have_count(8)
    expect(page.locator(".squares [href]")).to_have_count(7)
    expect(page.locator(".scatter circle")).to_have_count(2)
    assert "Alpha" in page.inner_html(".scatter") and "Gem" not in page.inner_html("#glance")


def test_one_from_a_series_holds_on_a_makers_page(visit, worked_home):
    page = settled(visit(f"{worked_home}p5/?series=1"))
    assert listed(page, ".shelf li:visible") == ["v1", "v7"]
    page.goto("p5/?series=1&from=2011")
    assert listed(settled(page), ".shelf li:visible") == ["v7", "v2"]


@pytest.mark.parametrize(
    ("own", "theirs", "shelf"), [(["v1"], ["v1", "v2"], "#borrow"), (["v1", "v2"], ["v1"], "#lend")]
)
def test_a_borrowed_next_part_has_no_warning(visit, worked_home, own, theirs, shelf):
    page = visit(f"{worked_home}for-you/?u=friend", stored=stored_list(dict.fromkeys(own, 90)))
    VndbMock(page, {"friend": [(id, 90, [FINISHED]) for id in theirs]})
    page.click("#accept")
    becomes(lambda: listed(page, shelf), ["v2"])
    expect(page.locator(f"{shelf} .order")).to_have_count(0)


@pytest.mark.parametrize("address", ["?wishlist=1", "?unread=1", "p5/?wishlist=1"])
def test_a_filter_that_needs_a_list_says_so(visit, worked_home, address):
    page = visit(worked_home + address)
    expect(page.locator(".needs-list")).to_contain_text("needs your own list, and this browser has none.")
    page = settled(visit(worked_home + address, stored=stored_list({}, v1="wishlist")))
    expect(page.locator(".needs-list")).to_have_count(0)


def test_a_list_that_only_hides_follows_the_readers_list(visit, worked_home):
    page = settled(visit(f"{worked_home}p5/?unread=1", stored=stored_list({"v1": 90})))
    assert listed(page, ".shelf li:visible") == ["v7", "v2"]
    page.evaluate("""() => {
        localStorage["vnrank-marks"] = '[[7, 80, "read"]]';
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    }""")
    becomes(lambda: listed(page, ".shelf li:visible"), ["v2"])


def test_the_covers_to_begin_with_say_what_preferences_hide(visit, worked_home):
    page = visit(f"{worked_home}for-you/", stored={"preferences": {"without": "19"}})
    expect(page.locator(".in-force:visible .chips")).to_have_text("Without tags: Mystery")
    expect(page.locator(".hidden-count:visible")).to_contain_text("hidden.")
    alpha = page.locator("#starter [data-id='1']")
    expect(alpha).to_be_hidden()
    page.get_by_role("button", name="Show them").click()
    expect(alpha).to_be_visible()


@pytest.mark.parametrize("address", ["", "?votes=1", "map/?v=v1", "p5/"])
def test_no_list_warns_against_the_readers_next_part(visit, worked_home, address):
    page = visit(worked_home + address, stored=stored_list({"v5": 90}))
    warning = settled(page).locator(".order:visible", has_text="Later part. Start with Alpha")
    expect(warning.first).to_be_visible()
    page = visit(worked_home + address, stored=stored_list({"v1": 90}))
    expect(page.locator("main cite[data-id='2']:visible").first).to_be_visible()
    expect(warning).to_have_count(0)
