"""Where to start keeps its promises."""

import pytest

from tests.awkward import BASE_PATH
from tests.browser.reading import becomes, listed, settled
from tests.cases import cases_dump
from tests.commands import succeeds
from tests.servers import static_host

MEDIUM, MYSTERY = "[data-list=medium]", "[data-list='19']"


@pytest.fixture(scope="module")
def start(browser, tmp_path_factory):
    """The best six of the cases, of which v6 is mainly adult. Here v4 is a version of v1, v3 is the sequel of a title
    that is not ranked, and v5 is a later title of the series of v2. All are mysteries, but v1 is more of a drama."""
    folder = tmp_path_factory.mktemp("start")
    dump = cases_dump(folder / "dump")
    links = [("v1", "alt", "v4"), ("v71", "seq", "v3"), ("v2", "ser", "v5")]
    dump.write("vn_relations", [{"id": id, "relation": kind, "vid": other} for id, kind, other in links])
    dump.change(
        "releases", {"released": 20000101}, id=next(r["id"] for r in dump.read("releases_vn") if r["vid"] == "v71")
    )
    dump.write("tags", [*dump.read("tags"), {"id": "g147", "name": "Drama"}])
    dump.write("tags_parents", [*dump.read("tags_parents"), {"id": "g147", "parent": "g1", "main": "t"}])
    dump.write("tags_vn", [*dump.read("tags_vn"), {"vid": "v1", "tag": "g147", "uid": "u1", "vote": 3, "spoiler": 0}])
    (config := folder / "settings.toml").write_text("[site]\nlanguages = []")
    succeeds("build", "--dump", dump.path, "--config", config, "--base-url", BASE_PATH, "--out", folder / "site")
    with static_host(folder / "site", BASE_PATH) as url:
        yield f"{url}start/"


@pytest.mark.parametrize("search", ["", "?votes=1"])
def test_nothing_has_an_earlier_part_and_a_genre_has_its_best(visit, start, search):
    page = settled(visit(start + search))
    page.wait_for_selector(f"{MEDIUM} a:visible")
    assert listed(page, MEDIUM) == listed(page, MYSTERY) == ["v1", "v2", "v5"]
    assert page.locator(f"{MEDIUM} .order").all_inner_texts() == ["The series began with Ported"]


def test_one_from_a_series_is_chosen_after_the_filter(visit, start):
    page = visit(f"{start}?without=305")
    becomes(lambda: listed(page, MEDIUM), ["v2", "v4", "v5"])


def test_no_note_leads_to_an_excluded_title(visit, start):
    page = visit(start, stored={"preferences": {"without": "513"}})
    becomes(lambda: listed(page, MEDIUM), ["v1", "v5"])
    assert settled(page).locator(".order:visible").count() == 0


@pytest.mark.parametrize("address", ["", "s1/", "for-you/?v=v1&page=1", "compare/?a=v5"])
def test_no_other_list_says_that_a_series_began_with_an_excluded_title(visit, start, address):
    url = start.removesuffix("start/") + address
    note = ".began:visible:has-text('Ported')"
    assert settled(visit(url)).locator(note).count()
    page = settled(visit(url, stored={"preferences": {"without": "513"}}))
    assert page.locator("cite[data-id='5']:visible").count() and not page.locator(note).count()
