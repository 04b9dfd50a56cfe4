"""Pasted lines and Bangumi's lists, from the form to what the browser keeps."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.bangumi_mock import bangumi, game
from tests.browser.reading import PHONE, becomes, findings
from tests.browser.real_names import FAMOUS, YEAR
from vnrank.site.addresses import BANGUMI_API

# Each says: Steins;Gate 90, WHITE ALBUM2 80, "Hello, world." 60 and Saya no Uta 100.
VOTES = {2002: 90, 7771: 80, 431: 60, 97: 100}
LAYOUTS = {
    "spaces": "Steins;Gate 9\nWhite Album 2 8\nHello, world. 6\nSaya no Uta 10",
    "a post": "1. Steins;Gate - 9/10 - a classic\n2. White Album 2: 4/5\n\n3) Hello, world. (60%)\n- Saya no Uta → 10",
    "score first": "90点 命运石之门\n８０　ＷＨＩＴＥ　ＡＬＢＵＭ２\n[60] Hello, world.\n沙耶の唄100点",
    "stars": "Steins;Gate ★★★★½\nWhite Album 2 ★★★★☆\nHello, world. 3 stars\nSaya no Uta ⭐️⭐️⭐️⭐️⭐️",
    "under headings": "【100点】\n沙耶の唄\n90点\nSteins;Gate\n80点\nWHITE ALBUM2\n60点\nHello, world.",
    "a cell a line": "Steins;Gate\n9\nWhite Album 2\n8\nHello, world.\n6\nSaya no Uta\n10\n",
    "a spreadsheet": (
        "\ufeffMy list\t\t\t\r\n\t\t\t\r\n#\tTitle\tHours\tMy score\tNotes\r\n1\tSteins;Gate\t44\t4,5\t\r\n"
        '2\tWhite Album 2\t80\t4\t"Two\nlines, ""quoted"""\r\n3\tHello, world.\t50\t3\t\r\n4\tSaya no Uta\t6\t5\t\r\n'
    ),
    "no headings": "1\tSteins;Gate\t2009\t9\n2\tWhite Album 2\t2010\t8\n3\tv431\t2002\t6\n4\t沙耶の唄 (2003)\t\t10",
    "commas": 'Name,Rating\nSteins;Gate,9\nWhite Album 2,8\n"Hello, world.",6\nSaya no Uta,10',
    "commas without quotes": "Title,Score\nSteins;Gate,9.0\nWhite Album 2,8\nHello, world.,6\nSaya no Uta,10",
    "semicolons": '"Steins;Gate";9,0;x\nWhite Album 2;8;\nHello, world.;6;\nSaya no Uta;10;',
    "Markdown": "|VN|Vote|\n|-|-:|\n|Steins;Gate|9|\n| White Album 2 | 8 |\n| Hello, world. | 6 |\n| v97 | 10 |",
    "ErogameScape": (
        "ゲーム名\tブランド名\t発売日\t中央値\t得点\nSTEINS;GATE(XB360) OHP\t5pb.\t2009-10-15\t91\t90\n"
        "WHITE ALBUM2 (PS3)\tLeaf\t2012-12-20\t90\t80\nゲーム名\tブランド名\t発売日\t中央値\t得点\n"
        '"Hello, world."\tNitro+\t2002-09-27\t75\t60\n沙耶の唄 廉価版\tNitro+\t2003-12-26\t82\t100'
    ),
}


def kept(page):
    """By id, the stored row without its id."""
    stored = page.evaluate("JSON.parse(localStorage['vnrank-list'] ?? 'null')")
    return stored and {id: rest for id, *rest in stored["entries"]}


def send(page, form, box, text):
    page.eval_on_selector(form, "form => { for (let at = form; at; at = at.parentElement) at.open = true }")
    # Playwright would type the text a line at a time, which takes minutes for a long list.
    page.eval_on_selector(f"{form} {box}", "(box, text) => { box.value = text }", text)
    page.click(f"{form} button")


def paste(page, text):
    send(page, "#by-paste", "textarea", text)
    return page.locator(".review")


def keep(page, expected):
    page.click(".review [value=keep]")
    becomes(lambda: kept(page), expected)


def read(votes):
    return {id: [vote, "read"] for id, vote in votes.items()}


@pytest.fixture
def page(visit, real_names):
    return visit(f"{real_names}for-you/", expected_error="Failed to load resource", **PHONE)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_list(page, layout):
    review = paste(page, LAYOUTS[layout])
    expect(review.locator("summary:visible")).to_have_text(["4 sure matches"])
    keep(page, read(VOTES))


def test_any_list_comes_back_as_it_was_written(page):
    rng = random.Random(0)
    ids = [id for id, name in FAMOUS.items() if name != "Kanon"]
    for separator, scale in zip(["\t", " ", " - ", ",", ";", ": "], [5, 10, 100] * 2, strict=True):
        votes = {id: rng.randrange(20, 101, 10) for id in rng.sample(ids, 15)}
        paste(page, "\n".join(f"{FAMOUS[id]}{separator}{vote * scale / 100:g}" for id, vote in votes.items()))
        keep(page, read(votes))
        page.evaluate("localStorage.clear()")
        page.reload()


def test_doubtful_lines_are_shown_and_nothing_is_kept_until_they_are_settled(page):
    lines = [
        "Clanad 9",
        "Kanon 7",
        "White Album 2",
        "Unheard Of 8",
        "月姫 85",
        "Ever17 10",
        "Ever 17 3",
        "♥ 4",
        "428 6",
    ]
    review = paste(page, "\n".join([*lines, "<img src=x> 5"]))
    doubts = review.locator(".doubtful li")
    expect(doubts.locator("p")).to_have_text(
        [
            "Clanad 9Is this the title?",
            "Kanon 7Is this the title?",
            "White Album 2Is the number a score, or a part of the name?",
            "Unheard Of 8Not found",
            "月姫 85This score does not fit the scale",
            "Ever 17 3Another line has this title, and counts instead",
            "<img src=x> 5Not found",
        ]
    )
    assert findings(page) == []
    doubts.nth(1).get_by_label("Title for").select_option("9000")
    doubts.nth(3).locator("[type=search]").fill("katawa")
    doubts.nth(3).locator("[type=search]").press("Enter")
    expect(doubts.nth(3).get_by_label("Title for")).to_have_value("945")
    doubts.nth(4).locator("[inputmode]").fill("lots")
    page.click(".review [value=keep]")
    expect(review).to_be_visible()
    assert kept(page) is None
    doubts.nth(4).locator("[inputmode]").fill("8,5")
    keep(page, read({4: 90, 9000: 70, 7771: None, 945: 80, 7: 85, 17: 100, 6: 40, 1299: 60}))


def test_the_scale_and_the_column_can_be_corrected(page):
    review = paste(page, "CLANNAD\t5\t70\nEver17\t3\t90\tDropped\nSaya no Uta\t\t\tPlan to read")
    expect(review.get_by_label("Scores are out of")).to_have_value("5")
    review.get_by_label("Your scores are in").select_option(label="Column 3")
    expect(review.get_by_label("Scores are out of")).to_have_value("100")
    review.get_by_label("Your scores are in").select_option(label="Column 2")
    review.get_by_label("Scores are out of").select_option("10")
    keep(page, {4: [50, "read"], 17: [30, "dropped"], 97: [None, "wishlist"]})


@pytest.mark.parametrize(
    "text",
    [
        "Ever17 8/10 worth reading\nClannad 9/10 dropped\nSaya no Uta plan to read",
        "Ever17 - 8 - wish it were longer\nClannad (dropped) 9\nWishlist: Saya no Uta",
        "Wishlist\nSaya no Uta\n\nDropped (1):\nClannad 9\n## Finished\nEver17 8",
        "80点\nEver17\n【積みゲー】\n沙耶の唄\n90点\nClannad 断念",
        "Ever17\n8\nFinished\nClannad\n9\nDropped\nSaya no Uta\nWishlist",
        "Title\tYear\tScore\nEver17\t2002\t8\nDropped\t\t\nClannad\t2004\t9\nWishlist\nSaya no Uta\t2003\t",
    ],
)
def test_a_status_is_read_beside_a_title_or_above_it(page, text):
    expect(paste(page, text).locator(".statuses")).to_have_text("Read 1 · Dropped 1 · Wishlist 1")
    keep(page, {17: [80, "read"], 4: [90, "dropped"], 97: [None, "wishlist"]})


def test_a_status_can_be_corrected(page):
    review = paste(page, "Clannad 9/10 dropped")
    review.get_by_text("1 sure match").click()
    expect(review.get_by_label("Status for")).to_have_value("dropped")
    review.get_by_label("Status for").select_option("stalled")
    keep(page, {4: [90, "stalled"]})


def test_a_cell_that_is_no_score_is_shown(page):
    review = paste(page, "CLANNAD\t8.125\nEver17\t9\nSaya no Uta\tabout 7\n月姫\t-\nSteins;Gate\t0")
    expect(review.locator(".doubtful [inputmode]")).to_have_value("about 7")
    keep(page, read({4: 81, 17: 90, 97: None, 7: None, 2002: None}))


def test_places_in_a_list_are_no_scores(page):
    paste(page, "1 CLANNAD\n2 Ever17\n3 White Album 2")
    keep(page, read({4: None, 17: None, 7771: None}))


def test_cancelling_and_bad_input_keep_nothing(page):
    paste(page, "CLANNAD 9").get_by_text("Cancel").click()
    expect(page.locator(".review")).to_have_count(0)
    expect(page.locator("#by-paste textarea")).to_have_value("CLANNAD 9")
    for text, message in [("\t\n---\n7", "no title in this text"), ("a 1\n" * 5001, "5,000 lines at most")]:
        paste(page, text)
        expect(page.locator("#status")).to_contain_text(message)
    assert kept(page) is None


GAMES = [
    game("STEINS;GATE", 9, name_cn="命运石之门", tags=["Galgame"]),
    game("Our Life: Beginnings &amp; Always", kind=1, tags=["视觉小说"]),
    *[game(f"Some other game {n}", 7, tags=["RPG"]) for n in range(95)],
    None,
    game("Journey", 10, date="2012-03-13", tags=["AVG"]),  # has the name of an obscure visual novel
    game("Kanon", 8, tags=["GAL"]),  # two have this name
    game("Clanad", 8, tags=["GAL"]),
    game("Saya no Uta", 2, date=f"{YEAR - 9}-01-01", tags=["GAL"]),
    game("逆転裁判", 6, kind=5, name_cn="Gyakuten Saiban", date=f"{YEAR}-10-12"),
]


def test_bangumi_gives_only_sure_matches_and_says_how_many(page):
    with bangumi(page, {"sai": GAMES}) as server:
        send(page, "#by-bangumi", "input", " https://bgm.tv/game/list/sai/collect ")
        expect(page.locator(".review")).to_contain_text("Games on Bangumi: 102. Sure matches with a visual novel: 3.")
        assert kept(page) is None
        day = "2025-03-04"
        keep(page, {2002: [90, "read", day], 26391: [None, "wishlist", day], 711: [60, "dropped", day]})
        assert server.offsets == [0, 50, 100]


def test_a_list_that_bangumi_does_not_give_whole_is_not_kept(page):
    with bangumi(page, {"sai": GAMES, "new": [], "gamer": GAMES[2:9]}) as server:
        for user, faults, message in [
            ("nobody", {}, "Bangumi has no user nobody."),
            ("new", {}, "new has no public games"),
            ("gamer", {}, "Games on Bangumi: 7. Sure matches with a visual novel: 0."),
            ("sai", {50: 429}, "limiting requests"),
            ("sai", {100: 502}, "error 502"),
            ("sai", {50: {"data": [{"rate": 11}], "total": 103}}, "could not be understood"),
            ("sai", {0: {"data": [], "total": 10_001}}, "over 10,000 games"),
        ]:
            server.faults = faults
            send(page, "#by-bangumi", "input", user)
            expect(page.locator("#status")).to_contain_text(message)
    assert kept(page) is None


def test_another_list_ends_a_load_from_bangumi(page):
    page.route(f"{BANGUMI_API}/**", lambda route: None)  # which never answers
    with page.expect_request(f"{BANGUMI_API}/**"):
        send(page, "#by-bangumi", "input", "sai")
    with page.expect_event("requestfailed", lambda request: request.url.startswith(BANGUMI_API)):
        paste(page, "CLANNAD 9")
    keep(page, read({4: 90}))
    expect(page.locator("#loaded span")).to_have_text("Your pasted list: 1 title.")
    expect(page.locator("#status")).to_be_empty()
