"""Search, on the test site and on a few real names that are hard to type."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import becomes, findings, is_in_view, settled, with_tools
from tests.browser.real_names import FAMOUS

QUERIES = {
    **{"stiens gate": 2002, "clanad": 4, "danganrompa": 7014, "tsukihme": 7, "phoenix write": 711},
    **{"katawa shojo": 945, "Mahōtsukai no Yoru": 777, "Jyuzaengi": 10289, "sayanouta": 97},
    **{"月姬": 7, "櫻之詩": 562, "海貓鳴泣之時": 24},
    **{"white album ii": 7771, "toushin toshi 2": 889, "Our Life Beginnings and Always": 26391, "Steins;Gate™": 2002},
    **{"the house of fata morgana": 12402, "Dies irae": 548, "song of saya": 97, "ace attorney": 711},
    **{"nitroplus saya": 97, "nitroplus sayaa": 97, "urobuchi saya": 97, "Gyakuten Saiban": 711},
    **{"c": 4, "the h": 12402},
    **{"沙耶の歌": 97, "ひぐらしの鳴く頃に": 67, "素晴しき日々": 3144, "魔法使の夜": 777, "命运石之们": 2002},
    **{"沙耶のうた": 97, "ひぐらしのなくころに": 67, "素晴らしき日日": 3144, "不連俗存在": 3144, "海猫泣鸣之时": 24},
}


def test_search_forgives(visit, real_names):
    page = visit(f"{real_names}about/")
    # An emptied box hides its suggestions but keeps them, and the next query may mean the same title.
    first = page.locator(".search [role=option]:visible").first
    for typed, meant in [*((typed, FAMOUS[id]) for typed, id in QUERIES.items()), ("key", "KeyDeveloper")]:
        page.fill(".search input", "")
        page.fill(".search input", typed)
        expect(first, typed).to_contain_text(meant)
    page.fill(".search input", "v123456")
    expect(first).to_have_text("v123456not in this data · opens VNDB")


@pytest.mark.parametrize(
    ("language", "typed", "address"), [("", "good", "p5/"), ("", "pen name", "s1/"), ("zh/", "悬疑", "?tag=19")]
)
def test_developers_people_and_tags_are_found(visit, worked_home, language, typed, address):
    page = visit(f"{worked_home}{language}about/")
    page.fill(".search input", typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(worked_home + language + address)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("eclair wide", "v3"),
        ("ＷＩＤＥ　ÉCL", "v3"),
        ("бесконечное", "v3"),
        ("FIRST ALIAS", "v3"),
        ("すのう", "v3"),
        ("ｽﾉｳ", "v3"),
        ("V4", "v4"),
        ("https://vndb.org/v4/chars#main", "v4"),
        ("</script><b>bold", "v1"),
    ],
)
def test_search_by_keyboard(visit, home, typed, title):
    page = visit("discover/gems/")
    page.keyboard.press("/")
    page.keyboard.insert_text(typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{home}{title}/")


def test_search_loads_on_demand_and_finds_unranked_titles(visit, ranking, site_dump):
    page = settled(visit("zh/"))
    assert not page.evaluate("performance.getEntries().filter(entry => entry.name.endsWith('.bin')).length")
    name = next(row for row in site_dump.read("vn_titles") if row["id"] not in ranking and row["lang"] == "ja")
    page.fill(".search input", name["title"])
    expect(page.locator(".search [role=option]").first).to_contain_text(" 票 · 未上榜")
    assert findings(page) == []
    page.route("https://vndb.org/**", lambda route: route.fulfill(body="VNDB"))
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"https://vndb.org/{name['id']}")


def test_arrow_keys_and_escape_in_search(visit):
    page = visit()
    options = page.locator(".search [role=option]")
    page.fill(".search input", "no")
    expect(options).to_have_count(8)
    settled(page)
    for key, position in (("ArrowDown", 1), ("ArrowUp", 0), ("ArrowUp", 7)):
        page.keyboard.press(key)
        expect(options.nth(position)).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Escape")
    expect(options.first).to_be_hidden()
    page.fill(".search input", "qqqq")
    expect(options).to_have_text(["Nothing found"])
    page.keyboard.press("Enter")
    page.locator(".search input").blur()
    expect(options).to_be_hidden()


def suggested(page, typed, box=".search input"):
    """The suggestions once the last index is in, each as its text."""
    page.fill(box, "")
    page.fill(box, typed)
    expect(page.locator(box).first, "its code has come").to_have_attribute("aria-autocomplete", "list")
    settled(page)
    options = page.locator("[role=listbox]:visible [role=option]")
    expect(options.first).not_to_have_text("Loading…")
    return options


def test_any_one_slip_in_a_japanese_or_chinese_name_is_forgiven(visit, real_names):
    page, rng = visit(f"{real_names}about/"), random.Random(0)
    for id in rng.choices([562, 24, 67, 3144], k=24):
        name = FAMOUS[id].split("～")[0]
        at, wrong = rng.randrange(len(name)), rng.choice("鬼ぱヌ")
        before, after = name[:at], name[at + 1 :]
        typed = before + rng.choice([wrong + after, after, wrong + name[at:], after[:1] + name[at] + after[1:]])
        expect(suggested(page, typed).first, typed).to_contain_text(FAMOUS[id])
    expect(suggested(page, "海鬼鸣鬼之时")).to_have_text(["Nothing found"])


def test_ids_and_addresses_of_developers_people_and_tags(visit, real_names):
    page = visit(f"{real_names}about/")
    for typed, label, address in [
        ("p24", "Key", f"{real_names}?developer=24"),
        ("https://vndb.org/p24/vn?s=1", "Key", f"{real_names}?developer=24"),
        ("Ｓ１", "Urobuchi Gen", f"{real_names}?staff=1"),
        ("vndb.org/g19", "Mystery", f"{real_names}?tag=19"),
        ("whodunit", "Mystery", f"{real_names}?tag=19"),
        ("ミステリー", "Mystery", f"{real_names}?tag=19"),
        ("吸血鬼", "Vampire", f"{real_names}?tag=5"),
        ("p999", "not in this data", "https://vndb.org/p999"),
    ]:
        first = suggested(page, typed).first
        expect(first, typed).to_contain_text(label)
        expect(first, typed).to_have_attribute("href", address)


def test_a_sexual_tag_is_named_only_when_typed_in_order_to_avoid_it(visit, real_names):
    page = with_tools(visit(real_names))
    page.click(".filters summary")
    avoid, want = (f":has(> [name={key}]) [type=search]" for key in ("without", "tag"))
    for typed in ("netorare", "NTR"):
        expect(suggested(page, typed, avoid).first).to_contain_text("Netorare")
    unmeant = [(avoid, typed) for typed in ("n", "neto", "netorore", "g513")]
    for box, typed in unmeant + [
        (box, typed) for box in (want, ".search input") for typed in ("netorare", "ntr", "g513")
    ]:
        assert "Netorare" not in str(suggested(page, typed, box).all_inner_texts())
    assert "Erotic" not in str(suggested(page, "erotic myst").all_inner_texts())


def test_search_marks_what_a_preference_excludes(visit, real_names):
    page = visit(f"{real_names}about/", stored={"preferences": {"without": "513"}})
    options = suggested(page, "white album")
    expect(options).to_have_count(2)
    expect(options.filter(has_text="Outside your preferences (Your avoided tags)")).to_contain_text(["WHITE ALBUM2"])
    expect(options.first).not_to_contain_text("Outside")
    assert findings(page) == []


@pytest.mark.parametrize("how", [{"modifiers": ["Control"]}, {"button": "middle"}])
def test_a_suggestion_opens_in_a_new_tab(visit, home, how):
    page = visit("about/")
    option = suggested(page, "v4").first
    with page.context.expect_page() as opened:
        option.click(**how)
    expect(opened.value).to_have_url(f"{home}v4/")
    assert page.url == f"{home}about/"
    expect(option).to_be_visible()


def test_the_highlighted_suggestion_scrolls_into_view(visit):
    page = visit("about/")
    page.set_viewport_size({"width": 640, "height": 260})
    expect(suggested(page, "no")).to_have_count(8)
    page.keyboard.press("ArrowUp")
    becomes(lambda: is_in_view(page, "[role=option]:last-child[aria-selected=true]"), True)


def test_text_typed_before_the_scripts_have_come_gets_suggestions(visit):
    page, held = visit("about/"), []
    page.route("**/pages/site.js", lambda route: held.append(route))
    page.goto("methods/", wait_until="commit")
    page.fill(".search input", "v4")
    page.unroute_all()  # which lets the held one through
    expect(page.locator(".search [role=option]").first).to_have_attribute("href", re.compile("/v4/$"))
