"""What scripts add to a title's page, and the facts in Compare, on tests/cases.py."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.reading import COVERS, PHONE, becomes, settled
from tests.cases import SAFE_SHOT


def test_screenshots_are_fetched_only_when_asked_for(visit, cases_home):
    page, asked = visit(f"{cases_home}about/"), []
    page.route(f"{COVERS}**", lambda route: (asked.append(route.request.url), route.abort()))
    page.goto(f"{cases_home}v1/")
    settled(page)
    assert asked == []
    page.get_by_text("Screenshots").click()
    link = page.get_by_role("link", name="Screenshot 1")
    expect(link).to_have_attribute("href", f"{COVERS}sf/05/{SAFE_SHOT}.jpg")
    becomes(lambda: page.wait_for_timeout(1) or asked, [f"{COVERS}sf.t/05/{SAFE_SHOT}.jpg"])


@pytest.mark.parametrize(
    ("code", "languages"), [("ja", ["Japanese", "English"]), ("ta", ["Filipino", "English", "Japanese"])]
)
def test_the_preferred_language_is_first(visit, cases_home, code, languages):
    page = visit(f"{cases_home}v1/", stored={"preferences": {"lang": code}})
    expect(page.locator("#editions dt")).to_have_text(languages)
    expect(page.locator("#editions dd").first).to_contain_text("Official" if code == "ja" else "No edition")


def test_suggestions_obey_preferences_and_the_series_only_marks(visit, cases_home):
    page = visit(f"{cases_home}v80/", stored={"preferences": {"lang": "en"}})
    expect(page.locator(".onward")).to_contain_text("Outside your preferences")
    expect(page.locator("ol.series li:visible > a")).to_have_text(
        ["Saga", "Saga 2", "Saga Reborn", "Elsewhere", "Elsewhere 2"]
    )
    page.get_by_text("Close rivals").click()
    entries, in_english = ":is(#similar, #next, #rivals) li", {"Whole", "Ported", "Patched", "Gratis", "Saga Reborn"}
    named = set(page.locator(f"{entries} > a cite").all_text_contents())
    assert named - in_english
    becomes(lambda: set(page.locator(f"{entries}:visible > a cite").all_text_contents()), named & in_english)


def test_compare_shows_editions_and_who_dropped_it(visit, cases_home):
    def facts(pair):
        page = visit(f"{cases_home}compare/?{pair}")
        expect(page.locator(".side-by-side")).to_be_visible()
        rows = [row.locator("td, th").all_inner_texts() for row in page.locator(".side-by-side tr").all()]
        return {caption: (first, second) for first, caption, second in rows}

    assert {
        "VNDB rank": ("#2", "#4"),
        "Readers who dropped it": ("25%", "10%"),
        "Wishlists": ("3", "–"),
        "Edition": ("All ages", "18+"),
        "Voices": ("Fully voiced", "–"),
        "Languages": ("Japanese, English", "Japanese, English (By fans)"),
        "Stores": ("Steam, MangaGamer", "Steam"),
    }.items() <= facts("a=v1&b=v3").items()
    assert {
        "Status": ("In development", "–"),
        "Languages": ("Japanese (Partial)", "Japanese, English (Partial)"),
    }.items() <= facts("a=v20&b=v61").items()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_with_all_unfolded_is_accessible_and_fits_a_phone(visit, cases_home, scheme):
    for address in ("v1/", "v80/"):
        page = visit(cases_home + address, **PHONE)
        page.emulate_media(color_scheme=scheme)
        page.evaluate("for (const fold of document.querySelectorAll('main details')) fold.open = true")
        settled(page)
        assert [(found["id"], found["nodes"][0]["html"]) for found in Axe().run(page).response["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
