"""A reader sets their preferences once, and then sees no excluded title in any kind of list, not for one frame."""

import polars as pl
import pytest
from playwright.sync_api import expect

from tests.browser.reading import becomes, choose, settled, stored_list, with_tools
from vnrank.sources.vndb.load import read_folder

# The titles in sight. What a page is about, a series' own order and the reason for a pick are no offers.
WATCH = """{
    const exempt = "h1, .order, [data-marks], li > small, #selected > :first-child";
    window.seen = new Set();
    window.look = () => {
        for (const cite of document.querySelectorAll("main cite[data-id]"))
            if (!cite.closest(exempt) && cite.checkVisibility({ visibilityProperty: true })) seen.add(+cite.dataset.id);
        return [...seen];
    };
    (function frame() {
        look();
        requestAnimationFrame(frame);
    })();
}"""
LISTS = [
    *("", "ranking/strength/2/", "ranking/ponet_total/", "ranking/percentile/", "?sort=votes", "year/{year}/", "zh/"),
    *("start/", "new/", "new/en/", "trending/", "discover/", "discover/gems/", "discover/divisive/"),
    *("discover/differences/", "discover/movers/"),
    *("discover/developers/", "staff/", "tags/", "p{developer}/", "s{person}/", "g{tag}/", "ja/g{tag}/"),
    *("v{title}/", "for-you/", "for-you/?v=v{title}", "map/", "map/?v=v{title}", "map/?like=v{title}"),
]


@pytest.fixture(scope="module")
def catalogue(site_dump):
    return read_folder(site_dump.path).catalogue


def test_preferences_set_once_hold_in_every_list(visit, site, catalogue, ranking):
    tags, titles = catalogue.tags, catalogue.titles
    [mystery] = tags.names.filter(name="Mystery")["id"]
    mysteries = tags.applied.join(tags.paths.filter(ancestor_id=mystery), "tag_id")["title_id"]
    english = catalogue.editions.filter(pl.col("languages").list.contains("en"))["title_id"]
    allowed = set(titles.filter(~pl.col("adult"))["id"]) & set(english) - set(mysteries)
    ranked = [int(id[1:]) for id in ranking]
    kept = titles.filter(pl.col("id").is_in(allowed & set(ranked)))

    def commonest(values):
        return values.drop_nulls().mode().min()

    with_page = pl.col("tag_id").is_in([int(folder.name[1:]) for folder in site.glob("g[0-9]*")])
    names = {
        "title": next(id for id in ranked if id in allowed),
        "tag": commonest(
            tags.applied.filter("is_shown", with_page).join(kept, left_on="title_id", right_on="id")["tag_id"]
        ),
        "year": commonest(kept["year"]),
        "developer": commonest(kept["developers"].explode()),
        "person": commonest(catalogue.credits.join(kept, left_on="title_id", right_on="id")["person_id"]),
    }
    own = stored_list({f"v{id}": 90 - 5 * at for at, id in enumerate(kept["id"][:6])})
    page = visit(stored=own, locale="en-GB")  # A tab of its own, as the watch stays on.
    page.add_init_script(WATCH)
    with_tools(page).click(".filters summary")
    page.select_option("[name=lang]", "en")
    page.select_option("[name=adult]", "noadult")
    choose(page, "Without tags", "Mystery")
    becomes(lambda: page.locator("#status").text_content(), f"{len(kept)} titles")

    empty = []
    for address in (pattern.format(**names) for pattern in LISTS):
        page.goto(f"./{address}")
        expect(page.locator(".in-force .chips button:visible"), address).to_have_count(3)
        page.evaluate("document.querySelectorAll('main details:not(.filters)').forEach((fold) => fold.open = true)")
        seen = set(settled(page).evaluate("look()"))
        assert seen - allowed == set(), address
        if not seen:
            empty.append(address)
    assert empty == [], "these show no title, and so prove nothing"


def test_a_list_whose_filters_cannot_be_loaded_stays_hidden(visit):
    page = visit("about/", expected_error="Failed to load resource", stored={"preferences": {"noadult": "1"}})
    page.route("**/holders/**", lambda route: route.abort())
    page.goto("v2/")
    expect(page.locator("#status")).to_contain_text("could not be loaded")
    expect(page.locator("[data-obeys] cite:visible")).to_have_count(0)
    page.unroute("**/holders/**")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-obeys] cite:visible").first).to_be_visible()
    expect(page.locator("#status")).to_be_empty()
