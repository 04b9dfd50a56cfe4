"""What pages say of a series, on copies of the shapes of well-known works. Each title is named by its id."""

from functools import partial
from itertools import pairwise

import pytest

from tests.commands import succeeds
from tests.dumps import DumpFolder
from tests.pages import Page

LONG_LINE = range(900, 912)
RELEASED = {
    **{93: 2003, 92: 2006, 67: 2002, 68: 2004, 21343: 2017, 34: 2004, 27747: 2021, 515: 2005, 810: 2008},
    **{382: 2008, 2002: 2009, 6618: 2011, 5883: 2012, 14018: 2014, 17102: 2015, 23221: 2018, 17101: 2022},
    **{7014: 2010, 7679: 2012, 18334: 2017, 50: 2001, 51: 2002, 24938: 2019, 25280: 2019, 60: 2001, 61: 2002},
    **{id: 1090 + id for id in LONG_LINE},
}
UNRANKED = 61
LINKS = [
    *[(93, "seq", 92), (67, "seq", 68), (93, "fan", 21343), (67, "fan", 21343), (34, "preq", 27747), (515, "seq", 810)],
    *[(2002, "seq", 17102), (2002, "fan", 6618), (2002, "alt", 23221), (382, "seq", 14018)],
    *[(382, "ser", 2002), (2002, "ser", 5883), (5883, "ser", 17101), (7014, "seq", 7679), (7679, "ser", 18334)],
    *[(50, "set", 51), (25280, "seq", 24938), (60, "seq", UNRANKED)],
    *((first, "seq", second) for first, second in pairwise(LONG_LINE)),
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("series")
    releases = [
        {"id": f"r{id}", "vid": f"v{id}", "released": f"{year}0101", "title": r"\N"} for id, year in RELEASED.items()
    ]
    votes = [
        {"uid": f"u{user}", "vid": f"v{id}", "vote": 40 + (id * 7 + user * (1 + id % 5)) % 60}
        for id in RELEASED
        for user in range(1, {810: 60, 2002: 40, UNRANKED: 2}.get(id, 32))
    ]
    dump = DumpFolder.tiny(
        folder / "dump",
        vn=[{"id": f"v{id}"} for id in RELEASED],
        vn_titles=[{"id": f"v{id}", "title": str(id)} for id in RELEASED],
        vn_relations=[{"id": f"v{id}", "vid": f"v{other}", "relation": kind} for id, kind, other in LINKS],
        users=[{"id": f"u{user}"} for user in range(1, 60)],
        ulist_vns=votes,
        **dict.fromkeys(["releases", "releases_vn", "releases_titles"], releases),
    )
    (config := folder / "settings.toml").write_text("[site]\nlanguages = []")
    succeeds("build", "--dump", dump.path, "--config", config, "--out", folder / "site")
    return partial(Page, folder / "site")


def first_suggestion(page):
    """(its name, what is said of it), of all that the page suggests."""
    entry = page.main.select_one("li:has(cite)")
    return int(entry.cite.text), entry.select("small")[-1].text


@pytest.mark.parametrize(
    ("id", "following"),
    [(93, 92), (67, 68), (34, 27747), (2002, 17102), (23221, 17102), (6618, 17102), (25280, 24938), (60, UNRANKED)],
)
def test_the_next_part_is_first(page, id, following):
    assert first_suggestion(page(f"v{id}")) == (following, "The next part")


def test_where_a_line_ends_its_family_goes_on(page):
    assert first_suggestion(page("v7679")) == (18334, "The next related story")
    assert not page("v18334").texts(".onward") and not page("v92").texts(".onward")


def test_a_family_is_whole_and_in_order_of_release_with_its_own_line_marked(page):
    for id, own_line in {382: ["382", "14018"], 2002: ["2002", "17102"], 5883: []}.items():
        family = page(f"v{id}")
        assert family.listed("ol.series") == ["382", "2002", "5883", "14018", "17102", "17101"]
        assert family.texts(".series li[value] > a") == own_line
        assert family.texts(".series [aria-current] > a") == [str(id)]
        assert family.text("#series h2") == "The series, in order of release"
    assert page("v2002").text("#series details").startswith("Optional extras 1 6618")


def test_a_crossover_fandisc_joins_nothing(page):
    assert page("v93").texts("#series cite") == ["92", "93", "92", "21343"]
    assert page("v21343").texts("#series summary") == ["Main stories 2"]


def test_a_long_line_is_whole_with_its_ends_folded(page):
    middle = page("v904")
    assert middle.listed("ol.series") == list(map(str, LONG_LINE))
    assert middle.texts("#series summary") == ["Earlier titles 2", "Later titles 4"]
    assert [part["value"] for part in middle.main.select(".series li")] == [str(n) for n in range(1, 13)]


def test_a_card_warns_only_of_what_must_be_read_first(page):
    notes = {int(row.cite.text): row.select_one(".order") for row in page().main.select("tbody tr")}
    expected = {
        **dict.fromkeys([93, 67, 34, 382, 7014, 50, 51, 25280]),
        **{92: "Later part. Start with 93", 27747: "Later part. Start with 34", 6618: "An extra. Start with 2002"},
        **{18334: "The series began with 7014", 2002: "The series began with 382"},
        810: "Later part, but many start here. Or start with 515",
    }
    assert {id: notes[id] and notes[id].text for id in expected} == expected
