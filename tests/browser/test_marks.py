"""Nothing that a reader gave the site is lost: marks beside a list, files of marks, and the ways back."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reading import becomes, stored_list
from tests.browser.test_for_you import EXPORT, export_file, open_forms, settled

DAY = "2026-01-02"


@pytest.fixture
def for_you(visit, worked_home):
    def open_page(stored=None):
        page = visit(f"{worked_home}for-you/", stored=stored)
        open_forms(page)
        return page

    return open_page


def marks(page):
    return {id: rest for id, *rest in page.evaluate("JSON.parse(localStorage['vnrank-marks'] ?? '[]')")}


def load_marks(page, votes, date=DAY):
    rows = [{"id": f"v{id}", "status": "read", "vote": vote, "date": date} for id, vote in votes.items()]
    page.set_input_files("#file", export_file(json.dumps({"format": "vnrank-marks-1", "marks": rows}).encode()))


def tap(page, name):
    open_forms(page)
    page.get_by_role("button", name=name).click()


def test_the_ways_back_outlast_later_notices(for_you):
    page = for_you(stored_list({"v1": 90}) | {"marks": [[4, 60, "read", DAY]]})
    page.set_input_files("#file", export_file(EXPORT.encode()))
    expect(page.locator("#notice")).to_contain_text("takes the place")
    tap(page, "Forget my list")
    expect(page.locator(".way-back")).to_have_text(["Bring back what was forgotten"])
    load_marks(page, {5: 5})
    expect(page.locator("#notice")).to_contain_text("1 mark was loaded.")
    tap(page, "Bring back what was forgotten")
    expect(page.locator("#loaded span")).to_have_text("The list of <b>reader: 3 titles. You have marked 2 titles.")
    tap(page, "Bring back the list of reader")
    expect(page.locator("#loaded span")).to_have_text("The list of reader: 1 title. You have marked 2 titles.")
    expect(page.locator(".way-back")).to_have_text(["Bring back the list of <b>reader"])


def test_undoing_a_file_keeps_what_another_tab_has_marked_since(for_you):
    page = for_you({"marks": [[1, 60, "read", "2025-01-01"]]})
    load_marks(page, {1: 9, 2: 8, 3: 7})
    expect(page.locator("#notice")).to_contain_text("3 marks were loaded.")
    other = page.context.new_page()
    for id in (3, 4):
        other.goto(f"v{id}/")
        other.click("#yours >> text=Want it")
        expect(other.locator("h1 .mark")).to_have_text("Wishlist")
    expect(page.locator("#loaded span")).to_have_text("You have marked 4 titles.")
    page.click("#undo")
    assert {id: own[:2] for id, own in marks(page).items()} == {
        1: [60, "read"],
        3: [None, "wishlist"],
        4: [None, "wishlist"],
    }


def test_a_file_wins_on_the_same_day_and_only_changes_are_counted(for_you):
    page = for_you({"marks": [[1, 60, "read", DAY], [2, 60, "read", DAY], [3, 60, "read", "2026-01-03"]]})
    load_marks(page, {1: 9, 2: 6, 3: 9})
    expect(page.locator("#notice")).to_contain_text("1 mark was loaded.")
    assert [own[0] for own in marks(page).values()] == [90, 60, 60]
    load_marks(page, {3: 9})
    expect(page.locator("#notice")).to_contain_text("Nothing was loaded")


def test_coming_back_keeps_an_unsent_paste(for_you):
    page = for_you()
    page.eval_on_selector("#by-paste textarea", "box => { box.value = 'Alpha 9' }")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.locator("#by-paste textarea")).to_have_value("Alpha 9")
    load_marks(page, {1: 9})
    expect(page.locator("#notice")).to_be_visible()
    tap(page, "Forget my list")
    expect(page.locator("#by-paste textarea")).to_have_value("")


@pytest.mark.parametrize("status", ["reading", "stalled", "dropped"])
def test_a_mark_without_a_vote_keeps_the_imported_vote(visit, worked_home, status):
    page = visit(f"{worked_home}v1/", stored=stored_list({"v1": 80}, v1=status) | {"marks": [[1, None, "read", DAY]]})
    expect(page.locator("h1 .mark")).to_have_text("Read · 8")


def test_a_vote_changed_among_the_starters_keeps_its_day(for_you):
    page = for_you({"marks": [[1, 60, "read", DAY]]})
    for id in (1, 4):
        page.click(f"#starter button:has([data-id='{id}'])")
        page.click("dialog [value='9']")
    becomes(lambda: marks(page), {1: [90, "read", DAY], 4: [90, "read"]})


@pytest.mark.parametrize(("status", "button"), [("read", "Remove my earlier mark"), ("wishlist", "Want it")])
def test_a_wish_that_the_list_has_overtaken_can_be_removed(for_you, status, button):
    page = settled(for_you(stored_list({}, v1=status) | {"marks": [[1, None, "wishlist", DAY]]}))
    page.locator("#marks").get_by_role("button", name=button).click()
    expect(page.locator("#loaded span")).to_have_text("The list of reader: 1 title.")
