"""The pages of years, of the lesser rankings and of Browse, as a reader without scripts finds them."""

import re
from collections import defaultdict
from functools import partial
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tests import worked
from tests.commands import rows, succeeds
from tests.pages import Page
from vnrank.site.render import pages


@pytest.fixture
def page(worked_site):
    return partial(Page, worked_site)


def ordered_by(site, key):
    return sorted(rows(site / "data/rankings.csv"), key=lambda row: (int(row[f"{key}_rank"]), int(row["id"][1:])))


@pytest.mark.parametrize("address", ["start", "new", "trending", "discover", "discover/gems", "discover/movers"])
def test_only_a_page_without_titles_says_that_it_has_nothing(site, worked_site, address):
    for page in Page(site, address), Page(worked_site, address):
        assert ("Nothing to show" in page.main.text) == (not page.texts("#lists cite"))


def numbered(items):
    """The numbers that a browser gives the items of a list."""
    numbers = [0]
    for item in items:
        numbers.append(int(item.get("value", numbers[-1] + 1)))
    return numbers[1:]


def test_a_year_has_places_beside_the_ranks(page):
    year = page("year/2010")
    assert year.text("h1") == "The best of 2010"
    assert year.texts("tbody td > a cite") == ["Alpha", "Split", "Plain"]
    assert [cell.split()[:2] for cell in year.texts("tbody th")] == [["1", "#1"], ["2", "#4"], ["3", "#5"]]
    assert (year.text("#status"), year.texts(".tabs a")) == ("3 titles", ["2027", "2012", "2011", "2010"])
    assert page("zh/year/2011").text("h1") == "2011年最佳视觉小说"


def test_a_later_page_of_a_ranking_holds_its_hundred_titles(site):
    for key in ("ponet_simple", "scientific"):
        second, expected = Page(site, f"ja/ranking/{key}/2"), ordered_by(site, key)[100:200]
        assert second.links(".bare a") == [f"../../../{row['id']}/" for row in expected]
        assert numbered(second.main.select(".bare li")) == [int(row[f"{key}_rank"]) for row in expected]
        assert second.links("[rel=prev]") == [f"../../../ranking/{key}/"]


def test_a_lesser_method_has_its_top_and_its_whole_list(site):
    expected = ordered_by(site, "vndb")
    assert Page(site, "ranking/vndb").links("noscript .bare a") == [f"../../{row['id']}/" for row in expected[:100]]
    text = (site / "ranking/vndb/all/index.html").read_text("utf-8")
    items = [BeautifulSoup(item, "html.parser").li for item in re.findall(r"<li\b[^>]*>[^<]*", text)]
    assert numbered(items) == [int(row["vndb_rank"]) for row in expected]
    names = {row["id"]: Page(site, row["id"]).text("h1") for row in expected[::40]}
    assert [item.text for item in items[::40]] == list(names.values())


def test_the_main_ranking_goes_on_in_plain_pages(site_dump, tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "FULL_PAGES", 2)
    succeeds("build", "--dump", site_dump.path, "--out", tmp_path / "site")
    links = [f"../../../{row['id']}/" for row in ordered_by(tmp_path / "site", "strength")]
    second, third = (Page(tmp_path / "site", f"ranking/strength/{number}") for number in (2, 3))
    assert second.links("tbody td > a") + third.links(".bare a") == links[100:300]
    assert third.main["data-ranking"] == "../../../"


def test_a_person_has_their_role_on_each_title(page):
    assert page("s1").texts(".record li > a") == ["Alpha 2", "Gem", "Plain", "Split", "Alpha"]
    assert page("s1").texts(".record small") == ["Writer · later part", "Writer", "Writer", "Writer", "Writer"]
    assert page("s2").texts(".record small")[:2] == ["Artist · Expected", "Artist · extra"]


def test_a_person_with_several_roles_has_each_where_it_is_theirs(site, sample):
    roles = defaultdict(set)
    for title, person, role in sample.catalogue.credits.select("title_id", "person_id", "role").rows():
        roles[person, title].add(role.capitalize())
    for folder in site.glob("s[0-9]*"):
        for item in Page(site, folder.name).main.select(".record li"):
            said = {word for word in item.small.text.split(" · ") if word.istitle()} - {"Expected"}
            assert said == roles[int(folder.name[1:]), int(item.cite["data-id"])]


def test_a_developers_record_marks_what_it_only_ported(page):
    assert page("p1").texts(".record li > b:first-child") == ["2012", "2011", "2010", "2010"]
    assert page("p1").texts(".record li:has(small:-soup-contains('later edition')) > a") == ["Split"]


def test_tags_begin_with_their_meaning_and_lead_up_and_down(site, site_dump):
    paged = {folder.name: Page(site, folder.name) for folder in site.glob("g[0-9]*")}
    parents = defaultdict(list)
    for link in site_dump.read("tags_parents"):
        parents[link["id"]].append(link["parent"])

    def broader(tag):
        return {found for parent in parents[tag] for found in ({parent} if parent in paged else broader(parent))}

    def linked(tag, caption):
        return {link.split("/")[-2] for link in paged[tag].links(f".kin dt:-soup-contains('{caption}') + dd a")}

    assert any(map(broader, paged))
    for tag in paged:
        assert linked(tag, "Part of") == broader(tag)
        assert linked(tag, "Includes") == {other for other in paged if tag in broader(other)}
    [fantasy] = (tag for tag in site_dump.read("tags") if tag["name"] == "Fantasy")
    first = paged[fantasy["id"]].main.select_one("h1 ~ :not(:empty)")
    assert (first["lang"], first.p.text) == ("en", "Fantasy has a part in this story.")


def test_browse_leads_to_every_tag_and_year_and_to_the_indexes(site):
    browse = Page(site, "browse")
    assert set(browse.links(".tree a")) == {f"../{folder.name}/" for folder in site.glob("g[0-9]*")}
    assert "Dragons" in browse.texts(".tree > li:has(> a:-soup-contains('Fantasy')) li > a")
    years = sorted((f"../year/{folder.name}/" for folder in site.glob("year/*")), reverse=True)
    assert years and browse.links("a[href*='year/']") == years
    assert browse.links(".tabs a")[1:] == ["../discover/developers/", "../staff/", "../tags/"]


def test_the_feeds_ids_survive_a_move(tmp_path):
    dump = worked.worked_dump(tmp_path / "dump")

    def ids(base_url):
        history, site = (tmp_path / f"{name}{len(base_url)}" for name in ("history", "site"))
        worked.write_history(history)
        succeeds("build", "--dump", dump.path, "--history", history, "--base-url", base_url, "--out", site)
        return [node.text for node in ElementTree.parse(site / "feed.xml").findall(".//{*}id")]

    before = ids("https://someone.example.org/vnrank/")
    assert before == ids("https://example.com/") and len(set(before)) == len(before) > 1


def test_each_language_has_a_feed_of_its_own(site):
    ids = {ElementTree.parse(site / folder / "feed.xml").find("{*}id").text for folder in ("", "zh", "ja")}
    assert len(ids) == 3
