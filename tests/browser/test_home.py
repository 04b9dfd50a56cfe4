"""For you as a reader's home, on the worked site: marks, news, refreshing, years, and what earlier releases stored."""

import json
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.reading import PHONE, becomes, listed, stored_list
from tests.browser.test_for_you import EXPORT, FINISHED, WISHLIST, export_file, load_user, open_forms, settled
from tests.browser.vndb_mock import VndbMock

STATUSES = ["read", "reading", "stalled", "dropped", "wishlist", "blacklist"]
ROWS = [[id, 85 if id == 1 else None, status] for id, status in enumerate(STATUSES, 1)] + [[99999, 70, "read"]]
MARKS = {1: "Read · 8.5", 2: "Reading", 3: "Stalled", 4: "Dropped", 5: "Wishlist", 6: "Blacklist"}


@pytest.fixture
def for_you(visit, worked_home):
    return lambda query="", **options: visit(f"{worked_home}for-you/{query}", **options)


def marks_in_ranking(page):
    page.goto("./")
    page.wait_for_selector("tbody .mark")
    script = "marks => marks.map(mark => [Number(mark.previousElementSibling.dataset.id), mark.textContent])"
    return dict(page.eval_on_selector_all("tbody .mark", script))


@pytest.mark.parametrize(
    ("stored", "summary", "marks"),
    [
        ({"list": {"source": "reader", "entries": ROWS}}, "The list of reader: 7 titles.", MARKS),
        (
            {"list": {"source": "reader", "user": "reader", "entries": [*ROWS, [7, None, "listed"]]}},
            "The list of reader: 8 titles.",
            MARKS | {7: "On your list"},
        ),
        ({"rated": {"1": 90, "4": 30}}, "You have marked 2 titles.", {1: "Read · 9", 4: "Read · 3"}),
        (
            {"list": {"source": "list.xml", "entries": ROWS}, "rated": {"1": 20, "7": 100}},
            "The list of list.xml: 7 titles. You have marked 2 titles.",
            MARKS | {7: "Read · 10"},
        ),
    ],
    ids=["0.1 list", "0.2 list", "0.2 ratings", "0.2 ratings under a list"],
)
def test_what_an_earlier_release_stored_opens_whole_and_stays(for_you, stored, summary, marks):
    page = settled(for_you(stored=stored))
    expect(page.locator("#loaded span")).to_have_text(summary)
    expect(page.locator("#refresh"), "it may be an export, with private entries").to_be_hidden()
    page.goto("v8/")
    page.click("#yours >> text=Want it")
    expect(page.locator("h1 .mark")).to_have_text("Wishlist")
    assert marks_in_ranking(page) == marks | {8: "Wishlist"}


def test_a_title_is_marked_on_its_page_and_the_mark_taken_back(visit, worked_home):
    page = visit(f"{worked_home}v1/")
    page.click("#yours >> text=Read it")
    page.click("dialog [value='9']")
    expect(page.locator("h1 .mark")).to_have_text("Read · 9")
    expect(page.locator("#yours [aria-pressed=true]")).to_have_text("Read it")
    expect(page.locator("#yours a")).to_have_attribute("href", "https://vndb.org/v1")
    page.click("#yours >> text=Not interested")
    expect(page.locator("h1 .mark")).to_have_text("Not interested")
    page.click("#undo")
    expect(page.locator("h1 .mark")).to_have_text("Read · 9")

    page.goto("v2/")
    expect(page.locator(".hero .order"), "Alpha is read, so nothing warns against its sequel").to_be_hidden()
    page.goto("v1/")
    page.click("#yours >> text=Read it")
    page.click("text=I have not read it")
    becomes(lambda: page.evaluate("localStorage.length"), 0)


def test_a_pick_is_marked_by_keyboard_and_the_place_is_kept(for_you):
    page = settled(for_you(stored=stored_list({"v1": 90})))
    first, second = listed(page, "#picks")[:2]
    page.locator("#picks [value=blacklist]").first.press("Enter")
    becomes(lambda: listed(page, "#marks"), [first])
    assert listed(page, "#picks")[0] == second and first not in listed(page, "#picks")
    expect(page.locator("#picks [value=blacklist]").first).to_be_focused()
    page.click("#marks [aria-pressed=true]")
    becomes(lambda: listed(page, "#picks")[:2], [first, second])


def test_marks_survive_an_import_and_only_a_later_word_on_vndb_outweighs_them(for_you):
    marks = [[id, 90, "read", "2026-05-05"] for id in (1, 2, 3)] + [
        [id, None, "wishlist", "2026-05-05"] for id in (4, 5)
    ]
    page = for_you(stored={"marks": marks})
    entries = [("v1", 60, [FINISHED], "2026-05-04"), ("v2", 60, [FINISHED], "2026-05-06"), ("v3", None, [WISHLIST])]
    VndbMock(page, {"reader": [*entries, ("v4", 70, [FINISHED])]})
    load_user(page, "reader")
    expect(page.locator("#loaded span")).to_have_text("The list of reader: 4 titles. You have marked 5 titles.")
    assert marks_in_ranking(page) == {1: "Read · 9", 2: "Read · 6", 3: "Read · 9", 4: "Read · 7", 5: "Wishlist"}


@pytest.mark.parametrize("finished", ["2019-03-04", "2099-01-01"])
def test_a_new_vote_on_an_imported_title_counts_and_keeps_its_year(visit, worked_home, finished):
    page = visit(f"{worked_home}v1/", stored={"list": {"source": "reader", "entries": [[1, 60, "read", finished]]}})
    expect(page.locator("#yours button")).to_have_text(["Vote"])
    page.click("#yours button")
    page.click("dialog [value='9']")
    expect(page.locator("h1 .mark")).to_have_text("Read · 9")
    page.goto("for-you/glance/")
    expect(page.locator("#years a")).to_have_text(["All years", finished[:4]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_marks_are_saved_to_a_file_and_loaded_beside_newer_ones(for_you, encoding):
    page = for_you(
        stored={"marks": [[1, 85, "read", "2026-01-02"], [3, None, "blacklist", "2026-01-02"]], "rated": {"4": 60}}
    )
    open_forms(page)
    with page.expect_download() as download:
        page.click("#save-marks")
    text = download.value.path().read_text()
    assert {"id": "v1", "status": "read", "vote": 8.5, "date": "2026-01-02"} in json.loads(text)["marks"]

    page.click("#forget")
    page.goto("v3/")
    page.click("#yours >> text=Want it")
    expect(page.locator("h1 .mark")).to_be_visible()
    page.goto("for-you/")
    page.set_input_files("#file", export_file(text.replace("\n", "\r\n").encode(encoding)))
    expect(page.locator("#notice")).to_contain_text("2 marks were loaded.")
    assert marks_in_ranking(page) == {1: "Read · 8.5", 3: "Wishlist", 4: "Read · 6"}


def test_forgetting_and_replacing_a_list_can_be_undone(for_you):
    page = settled(for_you(stored=stored_list({"v1": 90}) | {"rated": {"4": 60}}))
    open_forms(page)
    page.click("#forget")
    expect(page.locator("#undo")).to_be_focused()
    assert page.evaluate("localStorage.length") == 0
    page.click("#undo")
    expect(page.locator("#loaded span")).to_have_text("The list of reader: 1 title. You have marked 1 title.")
    page.set_input_files("#file", export_file(EXPORT.encode()))
    expect(page.locator("#notice")).to_contain_text("This takes the place of the list of reader.")
    page.click("#undo")
    assert marks_in_ranking(page) == {1: "Read · 9", 4: "Read · 6"}


def test_a_list_that_came_by_name_is_refreshed_in_one_tap(for_you):
    page = for_you()
    api = VndbMock(page, {"reader": [("v1", 90, [FINISHED])]})
    load_user(page, "reader")
    expect(page.locator("#loaded")).to_contain_text("1 title.")
    api.users["u1"], api.lists["renamed"] = "renamed", [("v1", 90, [FINISHED]), ("v3", None, [WISHLIST])]
    requests = api.requests
    page.reload()
    assert settled(page) and api.requests == requests
    page.click("#refresh")
    expect(page.locator("#loaded")).to_contain_text("The list of renamed: 2 titles.")


def test_the_wishlist_is_counted_has_unranked_titles_last_and_obeys_preferences(for_you):
    stored = stored_list({}, **{f"v{id}": "wishlist" for id in (10, 9, 8, 7, 4, 1)})
    page = settled(for_you(stored=stored))
    expect(page.locator("#your-wishlist h2 small")).to_have_text("6")
    assert listed(page, "#wishlist") == ["v1", "v7", "v4", "v8"]
    page.click("#your-wishlist >> text=Show more")
    becomes(lambda: listed(page, "#wishlist"), ["v1", "v7", "v4", "v8", "v9", "v10"])

    page = settled(for_you("?wishlist-page=1", stored=stored | {"preferences": {"notmainlyadult": "1"}}))
    assert listed(page, "#wishlist") == ["v1", "v4", "v8", "v9"] and not {"v7", "v10"} & set(listed(page, "#results"))
    expect(page.locator("#wishlist-note")).to_have_text("Your filters hide 2 more.")


WISHES = stored_list({}, v3="wishlist", v4="wishlist", v10="wishlist")


@pytest.mark.parametrize(
    ("stored", "query", "last_visit", "expected"),
    [
        (WISHES, "", 20260831, {"v10": "Came out: Oct 1, 2026", "v3": "Translated: Sep 1, 2026"}),
        (WISHES, "", 20260901, {"v10": "Came out"}),
        (WISHES, "", None, {"v10": "Came out", "v3": "Translated"}),
        (WISHES, "?lang=zh", 20260101, {"v4": "Translated: Aug 1, 2026"}),
        (stored_list({"v1": 70, "v2": 70}), "", 20260901, {"v9": "After Alpha 2"}),
        (stored_list({"v1": 70}), "", 20260901, {"v9": "Read Alpha 2 first"}),
        (stored_list({"v1": 70}, v2="dropped"), "", 20260901, {}),
        # Small made Fresh too, but that comes after Alpha.
        (stored_list({"v3": 90, "v6": 90, "v5": 50}), "", 20260901, {"v10": "By Small, whom you rate highly"}),
        (stored_list({"v3": 60, "v6": 70, "v5": 90}), "", 20260901, {}),
        (stored_list({"v4": 90, "v7": 90}), "", 20260801, {"v3": "By Able, whom you rate highly"}),
    ],
)
def test_what_is_new_since_the_last_visit(for_you, stored, query, last_visit, expected):
    page = settled(for_you(query, stored=stored | ({"visits": {"latest": last_visit}} if last_visit else {})))
    assert listed(page, "#news") == list(expected)
    expect(page.locator("#news li")).to_contain_text(list(expected.values()))
    expect(page.locator("#your-news h2 small")).to_have_text(str(len(expected)))


def test_news_stays_all_day_and_the_older_is_a_tap_away(for_you):
    page = settled(for_you(stored=WISHES | {"visits": {"before": 20250101, "latest": 20260925}}))
    page.reload()
    expect(settled(page).locator("#news-note")).to_have_text("New since Sep 25, 2026.")
    assert listed(page, "#news") == ["v10"]
    visits = page.evaluate("JSON.parse(localStorage['vnrank-visits'])")
    assert (visits["before"], visits["latest"]) == (20260925, 20261006)
    page.click("text=Show more of the past year")
    becomes(lambda: listed(page, "#news"), ["v10", "v3"])

    # Had the data of October 4 lacked only Split's translation of September 1:
    arrived = ",".join(key for key in visits["arrived"].split(",") if key != "3en")
    page = settled(for_you(stored=WISHES | {"visits": {"latest": 20261004, "arrived": arrived}}))
    assert listed(page, "#news") == ["v3"]
    open_forms(page)
    page.click("#forget")
    page.click("#undo")
    page.reload()
    expect(settled(page).locator("#news-note")).to_have_text("New since Oct 4, 2026.")
    assert listed(page, "#news") == ["v3"]


def test_the_last_visits_picks_stand_in_unless_the_filters_have_changed(for_you):
    page = settled(for_you(stored=stored_list({"v1": 90})))
    picks, held = listed(page, "#picks"), []
    page.route("**/weights/all.bin", lambda route: held.append(route))
    page.reload()
    becomes(lambda: listed(page, "#picks"), picks)
    page.goto("for-you/?notmainlyadult=1")
    expect(page.locator("#loaded")).to_be_visible()
    # The earlier picks would be shown as soon as this script had come.
    page.evaluate("""async () => {
        await import(new URL("../reader/picks-view.js", document.querySelector("[src$='site.js']").src));
        await new Promise(requestAnimationFrame);
    }""")
    assert "v7" in picks and not listed(page, "#picks")


def test_a_dropped_file_at_a_glance_and_as_an_image(for_you):
    votes = {"v1": 5, "v2": 9, "v7": 10, "v4": 6, "v8": 7}
    xml = "".join(f'<vn id="{id}"><vote>{vote}</vote></vn>' for id, vote in votes.items())
    page = for_you()
    open_forms(page)
    script = "xml => { const data = new DataTransfer(); data.items.add(new File([xml], 'list.xml')); return data; }"
    data = page.evaluate_handle(script, f"<vndb-export><vns>{xml}</vns></vndb-export>")
    page.dispatch_event("main", "drop", {"dataTransfer": data})
    page.click("text=At a glance")
    # Alpha and two short titles have a length: 21 + 6 + 6 hours. Everyone's means add up to 33.75.
    figures = ["5titles read", "33hours, about", "5of the top 8", "7.4mean vote; everyone's is 6.8"]
    expect(page.locator("#glance .figures li")).to_have_text(figures)
    expect(page.locator(".meters li")).to_have_text(
        ["Good8.0 · 3 titles", "Chief8.5 · 2 titles", "Able7.5 · 4 titles", "Mystery7.5 · 2 titles"]
    )
    assert (listed(page, "#liked-more"), listed(page, "#liked-less")) == (["v8", "v7", "v2"], ["v1"])

    page.evaluate("""() => {
        const { fillText } = CanvasRenderingContext2D.prototype;
        window.written = [];
        CanvasRenderingContext2D.prototype.fillText = function (...all) {
            written.push(all[0]);
            fillText.apply(this, all);
        };
    }""")
    with page.expect_download() as download:
        page.click("#save-image")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    written, address = page.evaluate("written"), page.url.removeprefix("http://").split("/for-you")[0]
    top = written.index("The highest votes") + 1
    assert written[top : top + 6] == ["10", "Gem", "9", "Alpha 2", "7", "Dud"] and f"vnrank · {address}" in written

    page.goto("for-you/glance/?year=latest")
    expect(page.locator("#no-dates")).to_be_visible()


@pytest.mark.parametrize("way", ["name", "export"])
def test_a_year_goes_by_the_day_finished_or_else_by_the_vote(for_you, way):
    rows = [("v1", 50, "2025-12-31", 2026), ("v2", 100, None, 2025), ("v9", 70, None, 2025), ("v4", 60, None, 2026)]
    page = for_you()
    if way == "name":
        entries = [
            (id, vote, [FINISHED], day, datetime(year, 6, 1, tzinfo=UTC).timestamp()) for id, vote, day, year in rows
        ]
        VndbMock(page, {"reader": entries})
        load_user(page, "reader")
    else:
        vns = "".join(
            f'<vn id="{id}"><vote timestamp="{year}-06-01T10:06:00Z">{vote / 10}</vote>'
            f"<finished>{day or ''}</finished></vn>"
            for id, vote, day, year in rows
        )
        xml = f"<vndb-export><user><name>reader</name></user><vns>{vns}</vns></vndb-export>"
        page.set_input_files("#file", export_file(xml.encode()))
    page.click("text=My year")
    expect(page.locator("h1")).to_have_text("reader's 2026 in visual novels")
    page.click("#years >> text=2025")
    figures = ["3titles read", "27hours, about", "2of the top 8", "7.5mean vote; everyone's is 8.6"]
    expect(page.locator(".figures li")).to_have_text(figures)
    assert page.url.endswith("glance/?year=2025") and "1 of these titles is unranked" in page.inner_text("main")
    assert [listed(page, f"#{own}") for own in ("best", "liked-more", "liked-less")] == [["v2", "v1"], ["v2"], ["v1"]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(for_you, scheme):
    def findings():
        violations = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        return [(own["id"], own["nodes"][0]["html"]) for own in violations]

    page = for_you(stored=stored_list({"v1": 90, "v4": 80}, v3="wishlist", v10="wishlist"), **PHONE)
    page.emulate_media(color_scheme=scheme)
    open_forms(settled(page))
    page.locator("#continue").get_by_role("group", name="Alpha 2").get_by_text("Read it").click()
    expect(page.locator("dialog")).to_be_visible()
    assert not findings()
    page.click("dialog [value='8']")
    becomes(lambda: listed(page, "#marks"), ["v2"])
    assert not findings() and page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto("for-you/glance/")
    expect(page.locator("#years")).to_be_visible()
    assert not findings() and page.evaluate("document.documentElement.scrollWidth <= innerWidth")
