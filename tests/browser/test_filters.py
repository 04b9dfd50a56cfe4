"""What each filter keeps, on the titles of tests/cases.py, and against a plain reading of the sample's dump."""

import random
from urllib.parse import urlencode

import pytest

from tests import cases
from vnrank.site.filters import FILTERS
from vnrank.sources.vndb.load import read_folder

RANKED = set(cases.NAMES) - {71}
WITH_AN_EDITION = RANKED - {20, 21, 56, 57, 64}
KEPT_BY = """async ([search, module]) => {
    const own = (path) => import(new URL(path, module).href);
    const [{ filterFor }, { loadTitles }] = await Promise.all([own("titles/filters.js"), own("titles/titles.js")]);
    return (await filterFor(new URLSearchParams(search)))((await loadTitles()).all).map(({ id }) => id);
}"""
KEPT = {
    # Neither a machine translation (5) nor a partial one (61).
    "lang=en": {1, 2, 3, 4, 80, 82},
    "lang=EN&platform=win": {1, 2, 3, 4, 80, 82},
    # Japanese on Switch, and an English patch for Windows.
    "platform=swi": {2},
    "lang=ja&platform=swi": {2},
    "lang=en&platform=swi": set(),
    # The free patches of 2 and 3 are for games that are paid for.
    "free=1": {4},
    "lang=en&free=1": {4},
    "lang=en&official=1": {1, 80, 82},
    "lang=en&official=1&free=1": set(),
    "official=1": WITH_AN_EDITION,
    # The patch of 3 has its game's age. 64 is for all ages, but only a part of it is out.
    "allages=1": WITH_AN_EDITION - {3, 6, 60},
    "lang=en&allages=1": {1, 2, 4, 80, 82},
    # 56 has only an 18+ trial, and 57 is only announced. 59 was boxed with 60, which has no release of its own.
    "noadult=1": RANKED - {3, 6, 56, 57, 60},
    "notmainlyadult=1": RANKED - {6},
    # Only the Japanese edition of 3 is on Steam, and of 20 only a part.
    "store=steam": {1, 3},
    "store=steam&lang=en": {1},
    "store=mg&lang=ja": set(),
    "store=a_new_store": set(),
    "staff=1": {1, 2, 3, 4, 5},
    "staff=1&role=scenario": {1, 2},
    "staff=1&role=music,scenario": {1, 2, 3, 4, 5},
    "staff=1&role=art": set(),
    "role=art": RANKED,
    # 3 has the sexual tag, and 2 a narrower one as a spoiler. Neither can be looked for.
    "without=513": RANKED - {2, 3},
    "tag=513": set(),
    # All are of 10 to 30 hours, with no closer figure.
    "hours=29": set(),
    "hours=30": RANKED,
    "hours=soon": RANKED,
}


def kept(page, search):
    return set(page.evaluate(KEPT_BY, [search, page.evaluate("document.scripts[0].src")]))


@pytest.mark.parametrize("search", KEPT)
def test_a_filter_keeps(visit, cases_home, search):
    assert kept(visit(f"{cases_home}about/"), search) == KEPT[search]


def test_hours_are_never_exceeded(visit, worked_home):
    """Alpha takes 20 hours and 50 minutes. Three are short, and the others' lengths are not known."""
    page = visit(f"{worked_home}about/")
    assert [kept(page, f"hours={hours}") for hours in (9, 10, 20, 21)] == [set(), {2, 3, 4}, {2, 3, 4}, {1, 2, 3, 4}]


def test_one_edition_meets_all_the_filters_on_editions(visit, site_dump, ranking):
    editions = read_folder(site_dump.path).catalogue.editions.to_dicts()
    rules = {
        "lang": (
            ["en", "ja", "zh"],
            lambda own, code: any(f"{one}-".startswith(f"{code}-") for one in own["languages"]),
        ),
        "platform": (["win", "swi"], lambda own, code: code in own["platforms"]),
        "store": (["steam", "dlsite"], lambda own, code: code in [store["site"] for store in own["stores"]]),
        "free": ([1], lambda own, _: own["is_free"]),
        "allages": ([1], lambda own, _: own["is_all_ages"]),
        "official": ([1], lambda own, _: own["is_official"]),
    }
    assert rules.keys() == {filter.key for filter in FILTERS if filter.of == "edition"}
    page, rng, sizes = visit("about/"), random.Random(1), []
    for _ in range(40):
        asked = {key: rng.choice(rules[key][0]) for key in rng.sample(list(rules), rng.randint(1, 4))}
        meeting = (own for own in editions if all(rules[key][1](own, code) for key, code in asked.items()))
        expected = {own["title_id"] for own in meeting if f"v{own['title_id']}" in ranking}
        assert kept(page, urlencode(asked)) == expected, asked
        sizes.append(len(expected))
    assert len(set(sizes)) > 10
