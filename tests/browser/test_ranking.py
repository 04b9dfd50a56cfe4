"""Filters, sorting and compare, against the catalogue and the votes."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.reading import becomes, choose, listed
from vnrank.sources.vndb.load import read_folder


@pytest.fixture(scope="module")
def dump(site_dump):
    return read_folder(site_dump.path)


@pytest.fixture(scope="module")
def titles(dump, ranking):
    """Best first."""
    return dump.catalogue.records(np.array([int(id[1:]) for id in ranking]))


def ids(titles):
    return [f"v{title.id}" for title in titles][:100]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("lang=zh-Hans", lambda title: "zh-Hans" in title.languages),
        ("platform=swi&length=3", lambda title: "swi" in title.platforms and title.length == 3),
        ("from=2012&to=2014", lambda title: 2012 <= title.year <= 2014),
        ("developer=6,7", lambda title: title.developers in ([6], [7])),
        ("allages=1&free=1", lambda title: title.all_ages and title.free),
    ],
)
def test_a_filter_in_the_address(visit, titles, query, wanted):
    page, expected = visit(f"?{query}"), ids(filter(wanted, titles))
    assert expected
    becomes(lambda: listed(page), expected)


def test_tags_votes_and_series_through_the_form_and_back(visit, home, titles, dump, ranking):
    tags = dump.catalogue.tags

    def tagged(name):
        return set(tags.inherited.filter(tag=tags.names.filter(name=name)["id"].item())["title"])

    fantasy = [title for title in titles if title.id in tagged("Fantasy")]
    no_dragons = [title for title in fantasy if title.id not in tagged("Dragons")]
    known = [title for title in no_dragons if int(ranking[f"v{title.id}"]["votes"]) >= 60]
    one_each = [title for title in known if title is next(other for other in known if other.series == title.series)]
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
    for expected in steps[:0:-1]:
        becomes(lambda: listed(page), expected)
        page.go_back()
    becomes(lambda: listed(page), steps[0])
    expect(page).to_have_url(home)


def test_sorting_paging_and_switching_methods(visit, ranking):
    def ordered_by(key):
        return sorted(ranking, key=lambda id: (int(ranking[id][f"{key}_rank"]), int(id[1:])))

    page = visit()
    page.click("[data-sort=ponet_percentage]")
    becomes(lambda: listed(page), ordered_by("ponet_percentage")[:100])
    page.select_option("[name=sort]", "votes")
    page.click("[rel=next]")
    becomes(lambda: listed(page), sorted(ranking, key=lambda id: -int(ranking[id]["votes"]))[100:200])
    page.click(".tabs >> text=Scientific")
    becomes(lambda: listed(page), sorted(ordered_by("scientific"), key=lambda id: -int(ranking[id]["votes"]))[:100])
    page.goto("ranking/od_mean/")
    page.click("[rel=next]")
    becomes(lambda: listed(page), ordered_by("od_mean")[100:200])


@pytest.mark.parametrize("address", ["", "ja/", "zh/ranking/ponet_total/"])
def test_scripts_make_the_same_rows_as_the_templates(visit, address):
    page = visit(address)
    static = page.locator("tbody tr").all_inner_texts()
    page.goto(f"./{address}?page=1", wait_until="networkidle")
    assert page.locator("tbody a").first.get_attribute("href").startswith("http")
    becomes(page.locator("tbody tr").all_inner_texts, static)


def test_compare(visit, dump, ranking):
    def margins(a, b):
        first, second = (
            dict(
                zip(
                    *(part[dump.votes.title == int(id[1:])] for part in (dump.votes.voter, dump.votes.vote)),
                    strict=True,
                )
            )
            for id in (a, b)
        )
        return np.array([first[voter] - second[voter] for voter in first.keys() & second.keys()])

    by_votes = sorted(ranking, key=lambda id: -int(ranking[id]["votes"]))
    high = max(by_votes[:30], key=lambda id: int(id[1:]))
    page = visit("compare/")
    for a, b in [(by_votes[0], by_votes[1]), (by_votes[1], by_votes[0]), (high, "v2"), ("v258", high)]:
        choose(page, "First title", a)
        choose(page, "Second title", b)
        margin = margins(a, b)
        x, ties, y = (margin > 0).sum(), (margin == 0).sum(), (margin < 0).sum()
        expect(page.locator(".shares").first.locator("span")).to_have_text([f"{x}", f"{ties} tied", f"{y}"])
        expect(page.locator("#status")).to_contain_text(f"{len(margin)} readers voted on both")
        assert page.url.endswith(f"compare/?a={a}&b={b}")

    a, b = by_votes[-1], next(other for other in by_votes[::-1] if len(margins(by_votes[-1], other)) < 5)
    page.goto(f"compare/?a={a}&b={b}")
    chance = 100 / (1 + math.exp(float(ranking[b]["strength"]) - float(ranking[a]["strength"])))
    expect(page.locator("#status")).to_contain_text("too few common voters")
    expect(page.locator("#status")).to_contain_text(f"is {chance:.0f}%")
    page.goto("compare/?a=v2&b=v99999")
    expect(page.locator("#status")).to_have_text("v99999 is not a ranked title.")
