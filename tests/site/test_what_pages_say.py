"""The pages of tests/worked.py, against the answers in its table."""

from functools import partial

import pytest

from tests.commands import rows, succeeds
from tests.pages import Page
from tests.worked import worked_dump

BEST_FIRST = ["Alpha", "Gem", "Alpha 2", "Split", "Plain", "Weak", "Coming", "Dud"]


@pytest.fixture
def page(worked_site):
    return partial(Page, worked_site)


def scores(page):
    return dict(zip(BEST_FIRST, map(float, page().texts("tbody td:nth-child(3)")), strict=True))


def test_the_ranking(page):
    home = page()
    assert home.texts("tbody td > a cite") == BEST_FIRST
    assert [cell.split()[0] for cell in home.texts("tbody th")] == list("12345678")
    assert home.texts("tbody tr:nth-child(3) td:nth-child(2) > small") == [
        "Good · 2012 · 40 votes",
        "Short",
        "Later part. Start with Alpha",
    ]
    assert home.text("tbody tr:first-child td:nth-child(2) > small + small") == "21 h · Mystery 18+ edition"
    assert home.texts("tbody td:last-child") == ["7 +6", "2", "3", "4", "5", "6", "8 +1", "1 −7"]
    shown = list(scores(page).values())
    assert shown == sorted(shown, reverse=True) and 8.5 < shown[0] < 10 and 1 < shown[-1] < 4


def test_ponet_by_hand(page):
    # Alpha beats Alpha 2 and Plain 40–0, the four titles of 30 voters 30–0, and draws with Split: 200 / 7.
    ranking = page("ranking/ponet_total")
    assert (ranking.texts("tbody td > a cite")[0], ranking.texts("tbody td:nth-child(3)")[0]) == ("Alpha", "28.6")
    assert page("v1").facts(".ranks")["PONet total"] == "#1"


def test_names_in_the_readers_language(page):
    assert page("ja/v1").texts("#editions dt") == ["日本語", "ポルトガル語 (ブラジル)"]
    assert (page("zh/v1").texts(".by a")[0], page("zh/v1").text(".chips a")) == ("良", "悬疑")
    assert [page(f"{folder}404.html").texts("h1")[0] for folder in ("", "zh/", "ja/")] == [
        *("Page not found", "找不到页面", "ページが見つかりません")
    ]


def test_best_of_each_year(page):
    years = page("discover")
    assert [heading.split()[0] for heading in years.texts("h2")] == ["2012", "2011", "2010"]
    assert years.listed("ol") == ["Alpha 2", "Dud", "Gem", "Weak", "Alpha", "Split", "Plain"]


def test_gems_show_what_they_are_sorted_by(page, worked_site):
    gems = page("discover/gems")
    assert gems.listed("ol") == ["Gem", "Weak", "Coming"]
    assert "at most 35 votes that need no earlier part" in gems.text(".rule")
    table = {row["id"]: row for row in rows(worked_site / "data/rankings.csv")}
    ends = [table[id]["strength_rank_high"] for id in ("v7", "v5", "v6")]
    assert gems.texts("li > small + small") == [f"At worst #{end}" for end in ends]


def test_divisive_titles(page):
    # Split's squares are 40 × 3.5² and Alpha's 7.5, among 280 votes: √((490 + 30 × 497.5 / 280) / 70) = 2.79.
    divisive = page("discover/divisive")
    assert divisive.listed("ol") == ["Split", "Alpha"]
    assert divisive.texts("li > small + small")[0] == "Spread 2.79"


def test_where_we_differ(page):
    differences = page("discover/differences")
    assert [differences.listed(f"section:nth-child({side}) ol")[0] for side in (1, 2)] == ["Alpha", "Dud"]
    assert differences.texts("li > small + small")[0] == "#7 on VNDB"


def test_developers_show_what_they_are_sorted_by(page):
    own = scores(page)
    middling = (own["Split"] + own["Plain"]) / 2
    # Poor only ported Split, so it has four titles and is judged on three.
    expected = [
        (sum(own[name] for name in names) + 2 * middling) / 5 for names in (BEST_FIRST[:3], ["Plain", "Weak", "Dud"])
    ]
    index = page("discover/developers")
    assert index.texts("h2") == ["1 Good", "2 Poor"]
    assert list(map(float, index.texts(".topics > li > small b"))) == pytest.approx(expected, abs=0.011)


def test_a_developers_page(page, worked_site):
    poor = page("p1")
    assert (poor.text("h1"), poor.listed(".shelf"), poor.listed(".cards")) == (
        "Poor",
        ["Plain", "Weak", "Dud"],
        ["Plain"],
    )
    assert not (worked_site / "p9").exists() and page("v6").links(".by a")[0] == "../?developer=9"


def test_people(page):
    assert page("staff").texts("h2") == ["1 Able", "2 Chief", "3 Baker"]
    assert (page("s4").listed(".shelf")[0], page("s4").listed(".cards")) == ("Gem", ["Split"]), "Gem is mainly adult"
    assert page("s1").listed(".shelf") == BEST_FIRST[:5]
    assert page("s1").text(".lead").startswith("Writer · 5 titles")


def test_newcomers_get_ways_in_that_are_not_mainly_adult(page):
    start = page("start")
    assert start.texts("#lists h2") == [
        "An evening or two: under 10 hours",
        "A week or two: 10 to 30 hours",
        "Mystery More…",
    ]
    assert start.listed("ol") == ["Split", "Plain", "Alpha", "Alpha"]


def test_new_titles(page):
    assert page("new").texts("ol li") == [
        "Fresher Unranked · mean 7.00 · Small · 2026 · 1 vote 18+ Oct 1, 2026",
        "Fresh Unranked · mean 7.50 · Small · 2026 · 4 votes Sep 20, 2026",
        f"Split {scores(page)['Split']:.2f} · #4 · Small · 2010 · 40 votes · Short Sep 1, 2026",
    ]
    assert page("new").links("ol a")[0] == "https://vndb.org/v10"
    assert page("zh/new").listed("#translated ol") == page("new/zh-hans").listed("ol") == ["Plain"]


def test_new_titles_with_fewer_votes_are_folded_away(tmp_path, monkeypatch):
    monkeypatch.setattr("vnrank.site.gather.arrivals.SHOWN", 1)
    succeeds("build", "--dump", worked_dump(tmp_path / "dump").path, "--out", tmp_path / "site")
    new = Page(tmp_path / "site", "new")
    assert new.listed("section:first-child .shelf") == ["Fresh"]
    assert new.text("#lists details") == "With fewer votes 1 Fresher Oct 1, 2026"


def test_trending(page):
    assert page("trending").listed("ol") == ["Weak", "Plain"]
    assert page("trending").texts("li > small + small") == ["10 readers, usually 0", "4 readers, usually 0"]


def test_movers(page):
    movers = page("discover/movers")
    sections = [f"#lists > section:first-child section:nth-child({n})" for n in (1, 2, 3, 4)]
    assert movers.texts("#lists h2") == ["Since October 5, 2026", "Since September 29, 2026", "Since September 6, 2026"]
    assert {movers.text(f"{own} h3"): movers.listed(f"{own} ol") for own in sections} == {
        "In the top 100": ["Alpha", "Dud", "Plain", "Weak", "Alpha 2"],
        "New entries": ["Gem"],
        "Rising": ["Alpha", "Weak", "Alpha 2"],
        "Falling": ["Dud", "Plain"],
    }
    assert movers.texts(f"{sections[3]} .down") == ["▼7", "▼3"]
    assert page().texts("tbody th :is(.up, .down)") == ["▲44", "new", "▲1", "▼3", "▲3", "▼7"]


def test_the_chart_has_the_true_extremes_and_the_latest_days(page):
    alpha = page("v1")
    assert alpha.text("#course .key") == "Between #1 and #300"
    points = [tuple(map(int, point.split(","))) for point in alpha.main.polyline["points"].split()]
    # The axes are 300 wide for 40 days, and 60 high from the best rank down to the worst.
    assert {(142, 60), (278, 9), (285, 9), (292, 9), (300, 0)} <= set(points)


def test_the_best_figure_is_marked_whoever_has_it(page):
    methods = page("methods")
    assert methods.texts("#evaluation td b") == ["0.700", "0.900", "18", "1.100"]
    assert methods.texts("#cheating tbody td") == ["1", "900"] and not methods.texts("#cheating td b")
