"""Filters, sorting and compare, against the catalogue and the votes."""

import codecs
import csv
import io
import math
import re
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from tests import awkward
from tests.browser.reading import PHONE, becomes, choose, follow, listed, settled, with_tools
from vnrank.sources.vndb.load import read_folder


@pytest.fixture(scope="module")
def dump(site_dump):
    return read_folder(site_dump.path)


@pytest.fixture(scope="module")
def titles(dump, ranking):
    """Best first."""
    rows = dump.catalogue.rows(np.array([int(id[1:]) for id in ranking]))
    editions = dump.catalogue.editions
    return [SimpleNamespace(**row, editions=editions.filter(title_id=row["id"]).to_dicts()) for row in rows.to_dicts()]


def in_an_edition(title, field, code):
    return any(code in edition[field] for edition in title.editions)


def ids(titles):
    return [f"v{title.id}" for title in titles][:100]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("lang=zh-Hans", lambda title: in_an_edition(title, "languages", "zh-Hans")),
        ("platform=swi&length=3", lambda title: in_an_edition(title, "platforms", "swi") and title.length == 3),
        ("from=2012&to=2014", lambda title: 2012 <= title.year <= 2014),
        ("developer=6,7", lambda title: title.developers in ([6], [7])),
        ("lang=zh&length=9", lambda title: in_an_edition(title, "languages", "zh-Hans")),
        ("origin=en&length=2,4", lambda title: title.language == "en" and title.length in (2, 4)),
        ("noadult=1", lambda title: not title.adult),
        ("allages=1&free=1", lambda title: any(own["is_all_ages"] and own["is_free"] for own in title.editions)),
    ],
)
def test_a_filter_in_the_address(visit, titles, query, wanted):
    page, expected = visit(f"?{query}"), ids(filter(wanted, titles))
    assert expected
    becomes(lambda: listed(page), expected)


def test_tags_votes_and_series_through_the_form_and_back(visit, titles, dump, ranking, sample_traits):
    series = dict(zip(sample_traits.series.ids, sample_traits.series.standings.series, strict=True))
    tags = dump.catalogue.tags

    def tagged(name):
        below = tags.paths.filter(ancestor_id=tags.names.filter(name=name)["id"].item())["tag_id"].to_list()
        return {id for id, tag, _, is_shown in tags.applied.rows() if tag in below and is_shown}

    fantasy = [title for title in titles if title.id in tagged("Fantasy")]
    no_dragons = [title for title in fantasy if title.id not in tagged("Dragons")]
    known = [title for title in no_dragons if int(ranking[f"v{title.id}"]["votes"]) >= 60]
    one_each = [
        title for title in known if title is next(other for other in known if series[other.id] == series[title.id])
    ]
    steps = [ids(step) for step in (titles, fantasy, no_dragons, known, one_each)]
    assert len(set(map(tuple, steps))) == 5

    page = visit()
    page.click(".filters summary")
    actions = [
        lambda: choose(page, "With tags", "fantasy"),
        lambda: choose(page, "Without tags", "drag"),
        lambda: page.locator("[name=votes]").press_sequentially("60"),
        lambda: page.check("[name=series]"),
    ]
    for act, expected in zip(actions, steps[1:], strict=True):
        act()
        becomes(lambda: listed(page), expected)
    expect(page.locator(".toolbar .chips button")).to_have_count(4)
    page.reload()
    for expected in steps[:1:-1]:
        becomes(lambda: listed(page), expected)
        page.go_back()
    # An avoided tag is a preference, which going back does not undo.
    becomes(lambda: listed(page), ids(title for title in titles if title.id not in tagged("Dragons")))


def test_sorting_paging_and_switching_methods(visit, ranking):
    def ordered_by(key):
        return sorted(ranking, key=lambda id: (int(ranking[id][f"{key}_rank"]), int(id[1:])))

    page = with_tools(visit())
    page.click("#view summary")
    page.check("#sides")
    page.keyboard.press("Escape")
    page.click("[data-sort=ponet_percentage]")
    becomes(lambda: listed(page), ordered_by("ponet_percentage")[:100])
    page.click("#view summary")
    page.select_option("[name=sort]", "votes")
    by_votes = sorted(ranking, key=lambda id: -int(ranking[id]["votes"]))
    becomes(lambda: listed(page), by_votes[:100])
    page.click("[rel=next]")
    becomes(lambda: listed(page), by_votes[100:200])
    page.click(".tabs >> text=Scientific")
    becomes(lambda: listed(page), sorted(ordered_by("scientific"), key=lambda id: -int(ranking[id]["votes"]))[:100])
    page.goto("ranking/od_mean/")
    becomes(lambda: listed(page), ordered_by("od_mean")[:100])
    page.click("[rel=next]")
    becomes(lambda: listed(page), ordered_by("od_mean")[100:200])


@pytest.mark.parametrize("address", ["", "ja/", "zh/ranking/ponet_total/", "year/2015/"])
def test_scripts_make_the_same_rows_as_the_templates(visit, address):
    page = visit(address, stored={"sides": True})
    static = page.locator("tbody tr").all_inner_texts()
    page.goto(f"./{address}?page=1")
    expect(page.locator("tbody a").first).to_have_attribute("href", re.compile("^http"))
    becomes(page.locator("tbody tr").all_inner_texts, static)


def test_a_slow_answer_to_an_earlier_filter_does_not_replace_a_later_one(visit, titles):
    page, held = with_tools(visit()), []
    page.route("**/holders/ranked/origin.bin", lambda route: held.append(route))
    page.click(".filters summary")
    page.select_option("[name=origin]", "en")
    becomes(lambda: page.evaluate("0") or len(held), 1)
    page.select_option("[name=origin]", "")
    becomes(lambda: listed(page), ids(titles))
    with page.expect_response("**/origin.bin"):
        held[0].continue_()
    assert listed(settled(page)) == ids(titles)


def test_compare(visit, dump, ranking):
    def margins(a, b):
        first, second = (
            dict(
                zip(
                    *(part[dump.votes.title_id == int(id[1:])] for part in (dump.votes.voter, dump.votes.vote)),
                    strict=True,
                )
            )
            for id in (a, b)
        )
        return np.array([first[voter] - second[voter] for voter in first.keys() & second.keys()])

    by_votes = sorted(ranking, key=lambda id: -int(ranking[id]["votes"]))
    high = max(by_votes[:30], key=lambda id: int(id[1:]))
    page = visit("compare/")
    for a, b in [(by_votes[0], by_votes[1]), (by_votes[1], by_votes[0]), (high, "v2"), ("v3", high)]:
        choose(page, "First title", a)
        choose(page, "Second title", b)
        margin = margins(a, b)
        x, ties, y = (margin > 0).sum(), (margin == 0).sum(), (margin < 0).sum()
        expect(page.locator(".shares").first.locator("span")).to_have_text([f"{x}", f"{ties} tied", f"{y}"])
        expect(page.locator("#outcome")).to_contain_text(f"{len(margin)} readers voted on both")
        assert parse_qs(urlsplit(page.url).query) == {"a": [a], "b": [b]}

    a, b = by_votes[-1], next(other for other in by_votes[::-1] if len(margins(by_votes[-1], other)) < 5)
    page.goto(f"compare/?a={a}&b={b}")
    chance = 100 / (1 + math.exp(float(ranking[b]["strength"]) - float(ranking[a]["strength"])))
    expect(page.locator("#outcome")).to_contain_text("too few common voters")
    expect(page.locator("#outcome")).to_contain_text(f"is {chance:.0f}%")
    page.goto("compare/?a=v2&b=v99999")
    expect(page.locator("#status")).to_have_text("v99999 is not a ranked title.")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("tag=19", "17"),
        # Alpha 2 has the tag as a spoiler, and Plain through a sexual tag.
        ("without=19", "3568"),
        ("tag=901", "1"),
        ("tag=19,901", "1"),
        ("tag=235", "5"),
        ("tag=214", ""),
        ("wayin=1", "173456"),
        ("notmainlyadult=1&from=2011&to=2012", "258"),
        ("developer=9", "36"),
        ("staff=3", "1"),
    ],
)
def test_filters_by_hand(visit, worked_home, query, expected):
    page = visit(f"{worked_home}?{query}")
    becomes(lambda: listed(page), [f"v{id}" for id in expected])


def test_every_order_by_hand(visit, worked_home):
    orders = {"newest": "62875134", "oldest": "13475286", "name": "12687435", "votes": "12347568"}
    orders |= {"vndb": "87234516", "above": "16723458", "below": "87234561"}
    page = visit(worked_home)
    for order, expected in orders.items():
        page.goto(f"?sort={order}")
        becomes(lambda: listed(page), [f"v{id}" for id in expected])


def test_asking_for_no_sexual_content_offers_the_switches(visit, worked_home):
    page = visit(worked_home)
    page.click(".filters summary")
    choose(page, "Without tags", "sexual content")
    becomes(lambda: listed(page), ["v2", "v3", "v4", "v5", "v6", "v8"])
    assert page.url.endswith("?noadult=1")


def test_back_more_and_clear_keep_their_promises(visit):
    page = visit("?votes=31&page=2")
    page.wait_for_selector("tbody a[href^=http]")
    expect(page.locator("tbody tr")).to_have_count(100)
    page.locator("[rel=next]").scroll_into_view_if_needed()
    position = page.evaluate("scrollY")
    page.click("[rel=next]")
    expect(page).to_have_title("The best visual novels with 31 votes or more (3) · vnrank")
    page.go_back()
    becomes(lambda: page.evaluate("scrollY"), position)

    follow(page, ".methods .more")
    expect(page.locator("#percentile a").first).to_have_attribute("href", re.compile("votes=31"))
    page.click("#percentile a")
    expect(page.locator(".toolbar .chips")).to_have_text("Votes, at least: 31")
    page.click("[rel=next]")
    expect(page).to_have_title(re.compile(r"\(2\) · vnrank$"))
    with_tools(page).click(".filters summary")
    page.get_by_label("With tags").fill("left behind")
    page.keyboard.press("Tab")
    page.click("[type=reset]")
    expect(page.get_by_label("With tags")).to_have_value("")
    expect(page).to_have_title("Visual novel ranking: Percentile · vnrank")


def test_no_choice_can_be_made_before_its_code_has_come(visit):
    page, held = visit("about/"), []
    page.route("**/list-tools.js", lambda route: held.append(route))
    page.goto("./#filters", wait_until="domcontentloaded")
    page.click("#view summary")
    expect(page.locator("[name=lang]")).to_be_disabled()
    expect(page.locator("#view :is(input, select):visible")).to_have_count(0)
    page.unroute_all()  # which lets the held one through
    expect(page.locator("[name=lang]")).to_be_enabled()
    expect(page.locator("#view :is(input, select):visible")).to_have_count(3)


def test_the_views_are_remembered(visit):
    page = visit()
    row = page.locator("tbody tr").first
    expect(row.locator("td:visible")).to_have_count(3)
    with_tools(page).click("#view summary")
    page.check("#sides")
    page.goto("ranking/scientific/")
    expect(row.locator("td:visible")).to_have_count(7)
    with_tools(page).click("#view summary")
    page.check("#posters")
    page.goto("./")
    assert row.bounding_box()["y"] == page.locator("tbody tr").nth(3).bounding_box()["y"]


def test_a_filtered_list_downloads_as_a_spreadsheet_opens_it(visit, ranking):
    page = visit("?sort=votes&developer=" + ",".join(map(str, range(1, 37))) + "&votes=60")
    with page.expect_download() as download:
        page.click("#share summary")
        page.click("#share [value=csv]")
    body = download.value.path().read_bytes()
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))
    expected = sorted((row for row in ranking.values() if int(row["votes"]) >= 60), key=lambda row: -int(row["votes"]))
    assert body.startswith(codecs.BOM_UTF8) and len(rows) > 100
    assert [row["Votes"] for row in rows] == [row["votes"] for row in expected]
    by_id = {row["VNDB"].split("/")[-1]: row for row in rows}
    assert (by_id["v1"]["Title"], by_id["v1"]["Rank"]) == (awkward.MARKUP, ranking["v1"]["strength_rank"])
    assert by_id["v2"]["Title"] == f"'{awkward.FORMULA}"


@pytest.mark.parametrize("address", ["discover/", "zh/discover/gems/", "ja/discover/divisive/", "trending/", "start/"])
def test_scripts_make_the_same_cards_as_the_templates(visit, address):
    page = visit(address)
    static = page.locator("[data-list] li").all_inner_texts()
    page.goto(f"{address}?votes=1")
    page.wait_for_selector("[data-list] a[href^=http]")
    assert settled(page).locator("[data-list] li").all_inner_texts() == static


def test_discover_takes_filters(visit, worked_home):
    page = visit(f"{worked_home}discover/?developer=1")
    becomes(lambda: listed(page, "#lists"), ["v8", "v5", "v3", "v4"])
    follow(page, "header >> text=Discover")
    follow(page, ".tabs >> text=Hidden gems")
    becomes(lambda: listed(page, "#lists"), ["v5"])


def test_discover_counts_the_titles_on_the_page(visit):
    every = set(listed(visit("discover/divisive/"), "#lists"))
    page = settled(visit("discover/divisive/", stored={"preferences": {"noadult": "1"}}))
    shown = set(listed(page, "#lists"))
    expect(page.locator(".done")).to_have_text(f"Done: {len(shown)} titles")
    expect(page.locator(".hidden-count span")).to_have_text(f"{len(every - shown)} titles hidden.")


def test_links_onward_from_discover_keep_the_filters(visit, worked_home):
    page = visit(f"{worked_home}discover/?lang=en&tag=19&from=2000")
    link = page.locator("h2 a", has_text="All of 2010")
    expect(link).to_have_attribute("href", f"{worked_home}year/2010/?lang=en&tag=19")


def test_a_phone_shows_the_difference_that_it_sorts_by(visit, worked_home):
    page = visit(f"{worked_home}?sort=above", **PHONE)
    expect(page.locator("tbody tr:first-child td:last-child:visible")).to_have_text("7+6")


def test_compare_gives_a_verdict_and_the_facts_and_swaps(visit, worked_home):
    page = visit(f"{worked_home}compare/?a=v4&b=v1")
    expect(page.locator("h1")).to_have_text("Readers prefer Alpha to Plain")
    expect(page).to_have_title("Plain vs Alpha · vnrank")
    expect(page.locator(".side-by-side tr:has-text('Edition') td")).to_have_text(["All ages", "All ages, 18+"])
    page.click("#swap")
    expect(page.locator(".shares").first.locator("span")).to_have_text(["40", "0 tied", "0"])
    page.goto("ja/compare/?a=v1&b=v3")
    expect(page.locator("h1")).to_have_text("『Alpha』と『Split』は互角です")
