"""A ranking as something to read on a phone and to share, and the lists of years and topics."""

import csv
import io
import re
import struct
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests import awkward
from tests.browser.reading import PHONE, becomes, findings, follow, listed, settled, with_tools

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def ordered_by(ranking, key):
    return sorted(ranking, key=lambda id: (int(ranking[id][f"{key}_rank"]), int(id[1:])))


def share(page, way):
    if not page.locator("#share[open]").count():
        page.click("#share summary")
    page.click(f"#share [value={way}]")


def copied(page, way):
    share(page, way)
    expect(page.locator("#share p")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page, way):
    with page.expect_download() as download:
        share(page, way)
    return download.value.path().read_bytes()


HEADINGS = {
    "?from=2010&to=2010&lang=en": "The best of 2010 in English",
    "zh/?from=2010&to=2010&lang=en": "2010年最佳视觉小说（英语版）",
    "ja/year/2010/?lang=en": "2010年 ビジュアルノベル ランキング（英語版）",
    "?tag=19&from=2010&length=1,2&platform=win": "The best short Mystery visual novels since 2010 on Windows",
    "zh/?tag=19&from=2010&to=2012": "2010–2012年最佳悬疑视觉小说",
    "year/2011/?developer=5": "The best visual novels of 2011 by Good",
    "?developer=1,5,9": "The best visual novels by Poor, Good and others",
    "ranking/scientific/?noadult=1": "The best visual novels with no adult edition, by Scientific",
    # Neither a sexual tag nor words that a link made up.
    "?without=900": "The best visual novels without certain tags",
    "?tag=900": "The best visual novels with certain tags",
    "?lang=buy-now&votes=35": "The best visual novels with 35 votes or more",
}


def test_a_filtered_list_has_its_own_heading_and_tab_title(visit, worked_home):
    page = visit(worked_home)
    for address, heading in HEADINGS.items():
        page.goto(worked_home + address)
        expect(page.locator("h1")).to_have_text(heading)
        expect(page).to_have_title(f"{heading} · vnrank")


def test_places_go_by_merit_beside_the_overall_ranks(visit, worked_home):
    page = visit(f"{worked_home}?developer=1")
    cells = page.locator("tbody th")
    expect(cells).to_have_text([re.compile(f"^{place}#{rank}") for place, rank in enumerate((4, 5, 6, 8), 1)])
    expect(page.locator("thead th").first).to_have_text("Place overall rank", use_inner_text=True)
    page.goto("?developer=1&sort=newest")
    expect(cells.first).to_have_text(re.compile("^4#8"))
    page.click(".in-force .chips button")
    expect(page.locator("h1")).to_have_text("The best visual novels")
    expect(page.locator("thead th").first).to_have_text("Rank likely range", use_inner_text=True)


def test_a_year_keeps_to_its_year_under_filters(visit, worked_home):
    page = visit(f"{worked_home}year/2010/?from=2000&developer=1")
    becomes(lambda: listed(page), ["v3", "v4"])
    follow(page, ".tabs >> text=2011")
    becomes(lambda: listed(page), ["v5"])


def test_a_post_for_a_forum_by_hand(visit, worked_home):
    page = visit(f"{worked_home}?from=2010&to=2010&developer=1", stored={"preferences": {"noadult": "1"}}, **CLIPBOARD)
    link = f"{worked_home}?from=2010&to=2010&developer=1&noadult=1"
    assert copied(page, "link") == link
    split, plain = page.locator("tbody td:nth-child(3)").all_inner_texts()
    heading, remark, items, source = copied(page, "markdown").split("\n\n")
    assert (heading, remark) == (
        f"**[The best visual novels of 2010 by Poor]({link})**",
        "Only titles with no adult edition",
    )
    assert items.splitlines() == [
        f"1. [Split]({worked_home}v3/) – {split} · Small · 2010 · #4 overall",
        f"2. [Plain]({worked_home}v4/) – {plain} · Poor · 2010 · #5 overall",
    ]
    assert "from VNDB, under the ODbL" in source
    lines = copied(page, "bbcode").splitlines()
    assert lines[0] == f"[b][url={link}]The best visual novels of 2010 by Poor[/url][/b]"
    assert lines[4].startswith(f"1. [url={worked_home}v3/]Split[/url] – ")


def test_a_later_page_shares_what_it_shows_and_a_preference_starts_at_the_top(visit):
    page = with_tools(visit("ranking/strength/2/", **CLIPBOARD))
    assert "/2/?page=1)" in copied(page, "markdown"), "a post has the top of the list"
    page.click(".filters summary")
    page.select_option("[name=lang]", "ja")
    expect(page.locator("tbody th").first).to_have_text(re.compile("^1#"))
    top = listed(page)[:4]
    fresh = visit(copied(page, "link"), **PHONE)
    becomes(lambda: listed(fresh)[:4], top)


def test_the_last_report_goes_as_soon_as_another_way_is_chosen(visit):
    page = visit("?votes=60", **CLIPBOARD)
    copied(page, "link")
    chosen = "menu => (menu.querySelector('[value=markdown]').click(), menu.querySelector('p').textContent)"
    assert page.eval_on_selector("#share", chosen) == "Loading…"
    expect(page.locator("#share p")).to_have_text("Copied the top 25.")


def test_names_stay_text_in_a_post(visit):
    page, name = visit(), "[url=x]a[/url] *b* `c` <i>&amp; \\\n1. _d_"
    markdown, bbcode = page.evaluate(
        """async (name) => {
          const code = await import(new URL("../sharing/text.js", document.querySelector("[src$='site.js']").src));
          const lines = [{name, href: "t[2]", note: name}];
          const post = {heading: name, href: "h(1)", remarks: [], lines, source: name};
          return [code.asMarkdown(post), code.asBbcode(post)];
        }""",
        name,
    )
    safe = r"\[url=x\]a\[/url\] \*b\* \`c\` \<i\>\&amp; \\ 1. \_d\_"
    assert markdown == f"**[{safe}](h%281%29)**\n\n1. [{safe}](t%5B2%5D) – {safe}\n\n{safe}"
    assert re.findall(r"\[.*?\]", bbcode) == ["[b]", "[url=h%281%29]", "[/url]", "[/b]", "[url=t%5B2%5D]", "[/url]"]


def test_the_picture_has_the_top_ten_and_the_spreadsheet_their_places(visit, ranking):
    page = visit("?votes=60")
    page.evaluate(
        """() => { window.drawn = []; const {fillText} = CanvasRenderingContext2D.prototype;
          CanvasRenderingContext2D.prototype.fillText = function (...given) {
            drawn.push(given[0]); fillText.apply(this, given) } }"""
    )
    picture = downloaded(page, "image")
    assert picture.startswith(b"\x89PNG") and struct.unpack(">II", picture[16:24]) == (1200, 1280)
    expect(page.locator("tbody tr").nth(9)).to_be_visible()
    drawn, scores = page.evaluate("drawn"), page.locator("tbody td:nth-child(3)").all_inner_texts()
    assert drawn[0] == "The best visual novels with 60 votes or more"
    assert (drawn[1:41:4], drawn[4:41:4]) == ([str(place) for place in range(1, 11)], scores[:10])
    table = list(csv.DictReader(io.StringIO(downloaded(page, "csv").decode("utf-8-sig"), newline="")))
    ranks = [row["strength_rank"] for row in ranking.values() if int(row["votes"]) >= 60]
    assert [(int(row["Place"]), row["Rank"]) for row in table] == list(enumerate(ranks, 1))
    assert awkward.MARKUP in (row["Title"] for row in table)


def test_a_download_that_fails_says_so_and_can_be_tried_again(visit):
    page = visit("?votes=31", expected_error="ERR_FAILED")
    page.route("**/part/8/*", lambda route: route.abort())
    page.reload()
    share(page, "csv")
    expect(page.locator("#share p")).to_contain_text("could not be loaded")
    page.unroute_all()
    assert downloaded(page, "csv").count(b"\n") > 100
    page.evaluate("() => { HTMLCanvasElement.prototype.toBlob = (done) => done(null) }")
    share(page, "image")
    expect(page.locator("#share p")).to_have_text("Your browser could not make the file.")


def test_without_a_clipboard_the_text_is_offered(visit, home):
    page = visit("?votes=60")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    share(page, "link")
    expect(page.locator("#share textarea")).to_have_value(f"{home}?votes=60")
    assert findings(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("#share summary")).to_be_focused()


def test_the_first_rows_need_only_the_first_part(visit, ranking):
    page, held = visit("about/"), []
    page.route(re.compile(r"/part/[1-9]/"), lambda route: held.append(route))
    page.goto("./?votes=31")
    expected = [id for id, row in ranking.items() if int(row["votes"]) >= 31]
    page.wait_for_selector("html.refilled", state="attached")
    becomes(lambda: listed(page)[:4], expected[:4])
    expect(page.locator("#status")).to_have_text(f"{len(expected)} titles")
    page.unroute_all()  # which lets the held ones through
    becomes(lambda: listed(page), expected[:100])


def test_the_plain_lists_lead_on_to_the_same_titles(visit, home, ranking):
    page = visit("zh/ranking/ponet_total/2/")
    expect(page).to_have_url(f"{home}zh/ranking/ponet_total/?page=2")
    becomes(lambda: listed(page), ordered_by(ranking, "ponet_total")[100:200])
    page.goto("ranking/scientific/3/?votes=60")
    known = [id for id in ordered_by(ranking, "scientific") if int(ranking[id]["votes"]) >= 60]
    becomes(lambda: listed(page), known[:100])
    page.goto("ranking/colley_mean/all/")
    links = [f"{home}{id}/" for id in ordered_by(ranking, "colley_mean")]
    becomes(lambda: page.eval_on_selector_all(".bare a", "links => links.map(a => a.href)"), links)


def test_a_methods_sort_stays_behind_and_another_follows(visit, home, ranking):
    page = visit("?sort=ponet_total&votes=31")
    page.wait_for_selector("tbody a[href^=http]")
    page.click(".methods >> text=Scientific")
    expect(page).to_have_url(f"{home}ranking/scientific/?votes=31")
    page.goto("./?sort=newest")
    expect(page.locator(".methods a", has_text="Scientific")).to_have_attribute("href", re.compile("sort=newest"))


def test_posters_are_in_the_address_and_a_link_does_not_store_them(visit, home):
    page = visit("?view=posters")
    rows = page.locator("tbody tr")
    expect(page.locator("#posters")).to_be_checked()
    assert rows.first.bounding_box()["y"] == rows.nth(3).bounding_box()["y"]
    page.goto("./")
    assert rows.first.bounding_box()["y"] < rows.nth(3).bounding_box()["y"]
    with_tools(page).click("#view summary")
    page.check("#posters")
    expect(page).to_have_url(f"{home}?view=posters")
    page.uncheck("#posters")
    expect(page).to_have_url(home)


@pytest.mark.parametrize("folder", ["", "ja/"])
def test_a_phones_first_screen_has_three_titles_under_the_chips(visit, worked_home, folder):
    page = visit(worked_home + folder, stored={"preferences": {"lang": "ja", "noadult": "1"}}, **PHONE)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".in-force .chips button")).to_have_count(2)
    expect(page.locator(".hidden-count")).to_be_visible()
    third = page.locator("tbody tr").nth(2).bounding_box()
    assert third["y"] + third["height"] <= 640


@pytest.mark.parametrize("address", ["", "ja/ranking/od_mean/"])
def test_side_by_side_keeps_each_number_under_its_heading(visit, address):
    page = visit(address, stored={"sides": True}, **PHONE)
    page.wait_for_selector("tbody tr:nth-child(9)")
    for width in (360, 390, 412, 430, 900, 1280):
        page.set_viewport_size({"width": width, "height": 740})
        head, *body = page.eval_on_selector_all(
            ".ranking tr:nth-child(-n + 9)",
            "rows => rows.map(row => [...row.children].slice(3).map(cell => cell.getBoundingClientRect().x | 0))",
        )
        assert all(row == head for row in body) and all(a < b for a, b in pairwise(head)) and len(head) >= 5
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_provisional_title_is_marked_in_its_row(visit, ranking):
    provisional = {id for id, row in ranking.items() if row["provisional"] == "true"}
    page = visit("?sort=newest")
    page.wait_for_selector(".pager a[href^='?']")
    assert set(listed(page, "tr:has(em:text-is('Provisional'))")) == provisional & set(listed(page))


def test_an_index_refills_its_topics_and_drops_those_with_nothing(visit, worked_home):
    page = visit(f"{worked_home}staff/?from=2012&to=2012")
    entries = page.locator(".topics > li:visible")
    expect(entries.locator(".count")).to_have_text(["1 title"] * 3)
    assert listed(page, ".topics") == ["v2", "v8", "v8"]
    page.goto("staff/?from=2027")
    expect(entries.locator("h2 a")).to_have_text(["Chief", "Baker"])
    page.click(".in-force .chips button")
    expect(entries.locator(".count")).to_have_text(["5 titles"] * 3)


def test_a_tags_page_refills_from_all_its_titles(visit):
    stored = {"preferences": {"lang": "en", "noadult": "1"}}
    page = visit("?tag=34", stored=stored)
    expect(page.locator("h1")).to_contain_text("in English")
    count = page.locator("#status").inner_text()
    expect(page.locator("tbody tr")).to_have_count(min(int(count.split()[0]), 100))
    expected = listed(page)[:12]
    page.goto("g34/")
    becomes(lambda: listed(page, ".shelf"), expected)
    expect(page.locator(".count")).to_have_text(count)


@pytest.mark.parametrize(
    ("address", "opened"),
    [("browse/", ".tree summary"), ("year/2015/?lang=en", "#view summary"), ("ranking/vndb/all/", "h1")],
)
def test_axe_finds_nothing_in_what_unfolds(visit, address, opened):
    page = settled(visit(address, **PHONE))
    page.click(opened)
    settled(page)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert findings(page) == []
