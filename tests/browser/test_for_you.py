import re
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import reading
from tests.browser.reading import PHONE, becomes, choose, is_in_view, listed, stored_list
from tests.browser.vndb_mock import VndbMock
from vnrank.recommend.picks.scoring import may_be_offered, pick_scores
from vnrank.recommend.picks.taste import RANGE_ERRORS, predict_votes
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.site.data.reader import PickWeights, chance_without_votes
from vnrank.support.parallel import repeatable_sums

READING, FINISHED, STALLED, DROPPED, WISHLIST, BLACKLIST, VOTED = range(1, 8)
EXPORT = """<?xml version="1.0" encoding="UTF-8"?>
<vndb-export version="1.0">
  <user><name>&lt;b&gt;reader</name></user>
  <labels><label id="4" label="Dropped"/></labels>
  <vns>
    <vn id="v2"><title>A</title><label id="2"/><label id="7"/><vote timestamp="2025-02-09T18:02:41Z">8.5</vote>
      <release id="r5"><title>A, boxed</title></release></vn>
    <vn id="v3"><title>B</title><label id="5"/></vn>
    <vn id="v99999"><title>Deleted</title><label id="2"/></vn>
  </vns>
  <length-votes><vn id="v4"><title>C</title><minutes>900</minutes></vn></length-votes>
  <reviews><review id="w9"><vn id="v1">D</vn></review></reviews>
</vndb-export>
"""


@pytest.fixture(scope="module")
def trained(sample_ratings, sample_traits):
    """The test site has the sample's votes."""
    with repeatable_sums():
        recommenders = Recommenders(sample_ratings, sample_traits, Settings())
        assert recommenders.weights and recommenders.taste
    return recommenders


@pytest.fixture(scope="module")
def python(trained):
    """What Python makes of a list: the new titles that the evaluation scores, what continues it, and the votes."""
    ids = np.array([f"v{id}" for id in trained.ratings.ids])

    def result(list, has_votes=True):
        titles, votes = np.array([np.flatnonzero(ids == id)[0] for id in list]), np.array([*list.values()]) / 10
        prediction = predict_votes(trained.taste, *(values[: len(list) * has_votes] for values in (titles, votes)))
        order = np.argsort(-pick_scores(trained.weights, titles, votes, prediction.chance), kind="stable")
        is_new, _ = may_be_offered(trained.traits.series, titles, votes)
        fresh = order[is_new[order]]
        liked, disliked = (trained.ratings.ids[titles[own]].tolist() for own in (votes >= 6, votes < 6))
        _, firsts = np.unique(trained.traits.series.standings.series[fresh], return_index=True)
        return SimpleNamespace(
            picks=ids[fresh[np.sort(firsts)]].tolist(),
            continuing={f"v{step.ids[0]}" for step in trained.traits.series.next_steps(liked, disliked)},
            vote=dict(zip(ids.tolist(), prediction.vote, strict=True)),
            error=dict(zip(ids.tolist(), prediction.error, strict=True)),
        )

    return result


@pytest.fixture(scope="module")
def chains(sample_traits):
    """Main lines whose first two parts are ranked, as ids."""
    series = sample_traits.series
    lines = ([part[0] for part in line.parts[:2]] for line in series.lines if not line.parent_ids)
    return [[f"v{id}" for id in line] for line in lines if len(line) == 2 and set(line) <= series.votes.keys()]


def random_votes(ranking, count, seed=0):
    rng = np.random.default_rng(seed)
    return {str(id): int(rng.integers(10, 101)) for id in rng.choice(list(ranking), count, replace=False)}


def as_entries(votes):
    return [(id, vote, [VOTED]) for id, vote in votes.items()]


def open_forms(page):
    page.wait_for_selector("#ways > div:not([hidden])", state="attached")
    page.evaluate("document.querySelector('#ways').open = true")


def load_user(page, name):
    open_forms(page)
    page.fill("#user", name)
    page.click("#by-name button")


def settled(page):
    """Waits until every section has been filled."""
    page.wait_for_selector("#results[aria-busy=false]")
    return page


def export_file(body):
    return {"name": "list.xml", "mimeType": "text/xml", "buffer": body}


def test_a_newcomers_chances_are_those_of_an_empty_list(trained):
    expected = predict_votes(trained.taste, np.array([], int), np.array([])).chance
    assert chance_without_votes(trained.taste) == pytest.approx(expected)


def test_a_link_names_the_shards_that_its_script_asks_for(visit):
    page = settled(visit("for-you/?v=v300"))
    preloaded = page.eval_on_selector_all("[rel=preload][as=fetch]", "links => links.map(({ href }) => href)")
    names = ["newcomer", f"weights/{300 % PickWeights.shards}"]
    assert [re.sub(r".*/app/\w+/|\.bin", "", href) for href in preloaded] == names


def test_picking_titles_gives_a_link_to_share(visit, python, sample, ranking):
    page = visit("for-you/")
    choose(page, "Pick a few titles you like", "v2")
    choose(page, "Pick a few titles you like", "eclair")
    expected = python({"v2": 80, "v3": 80}, has_votes=False).picks
    becomes(lambda: listed(page, "#picks"), expected[:20])
    assert page.url.endswith("for-you/?v=v2,v3")
    expect(page.locator("#picks li").first).to_contain_text("Because you liked")
    page.click("#more")
    becomes(lambda: listed(page, "#picks"), expected[:40])
    page.locator(".toolbar:not([inert]) [name=niche]").fill("8")
    expect(page.locator("#picks li")).to_have_count(20)
    fame = [sum(int(ranking[id]["votes"]) for id in picks) for picks in (listed(page, "#picks"), expected[:20])]
    assert fame[0] < fame[1]

    free = {f"v{id}" for id in sample.catalogue.editions.filter("is_free")["title_id"]}
    page.goto("for-you/?v=v2,v3&free=1")
    expect(page.locator("#picks li"), "a narrow filter still fills the list").to_have_count(20)
    assert set(listed(page, "#picks")) <= free


@pytest.mark.parametrize(("count", "pages"), [(6, 1), (100, 1), (230, 3)])
def test_the_browser_and_python_agree(visit, python, ranking, count, pages):
    votes = random_votes(ranking, count, seed=count)
    page, expected = visit("for-you/"), python(votes)
    api = VndbMock(page, {"Reader": as_entries(votes)})
    page.fill("#user", "READER")
    assert api.requests == 0
    page.keyboard.press("Enter")
    becomes(lambda: listed(page, "#picks"), expected.picks[:6])
    page.click("#more")
    becomes(lambda: listed(page, "#picks"), expected.picks[:20])
    assert api.requests == 1 + pages
    for id, text in zip(expected.picks, page.locator("#picks .predicted").all_inner_texts(), strict=False):
        middle, reach = np.clip(expected.vote[id], 1, 10), RANGE_ERRORS * expected.error[id]
        numbers = list(map(float, re.findall(r"[\d.]+", text)))
        assert numbers == pytest.approx(np.clip([middle, middle - reach, middle + reach], 1, 10), abs=0.0501)
    page.goto("for-you/?continue-page=99&extras-page=99")
    assert {*listed(settled(page), "#continue"), *listed(page, "#extras")} == expected.continuing


def test_the_predicted_vote_orders_the_ranking_and_the_wishlist_and_stands_on_a_titles_page(visit, python, ranking):
    votes = random_votes(ranking, 30)
    wished = [id for id in ranking if id not in votes][::40]
    predicted = python(votes).vote
    page = visit("?sort=taste&votes=60", stored=stored_list(votes, **dict.fromkeys(wished, "wishlist")))
    known = [id for id in ranking if int(ranking[id]["votes"]) >= 60]
    becomes(lambda: listed(page)[:20], sorted(known, key=predicted.get, reverse=True)[:20])
    page.goto("for-you/?wishlist-page=1")
    becomes(lambda: listed(page, "#wishlist"), sorted(wished, key=predicted.get, reverse=True))
    page.goto(f"ja/{wished[0]}/")
    expect(page.locator(".predicted")).to_contain_text(f"予想 {predicted[wished[0]]:.1f}点")


def test_with_a_long_list_the_first_pick_needs_no_scrolling_on_a_phone(visit, ranking):
    votes = random_votes(ranking, 250)
    stored = stored_list(votes, **{f"v{id}": "wishlist" for id in range(90_000, 90_250)})
    stored["list"]["account"] = "u1"
    page = settled(visit("for-you/", stored=stored | {"marks": [[1, None, "wishlist", "2026-01-01"]]}, **PHONE))
    box = page.locator("#picks li").first.bounding_box()
    assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] < PHONE["viewport"]["height"]
    expect(page.locator("#user")).to_be_hidden()
    assert max(page.eval_on_selector_all("#results ol", "lists => lists.map(list => list.children.length)")) == 6


@pytest.mark.parametrize(
    ("address", "last"),
    [("for-you/?lang=en", "[aria-busy=false]"), ("for-you/?v=v5", "[aria-busy=false]"), ("for-you/glance/", "#years")],
)
def test_the_files_that_are_fetched_say_nothing_about_a_list(visit, address, last):
    def fetched(stored):
        page = visit(address, stored=stored)
        page.wait_for_selector("#glance .figures, #no-titles:not([hidden])" if last == "#years" else last)
        reading.settled(page)
        addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {address for address in addresses if address.startswith(page.url[:17]) and "icon" not in address}

    other = stored_list({"v3": 90, "v40": 70, "v77": 30}, v99999="wishlist")
    assert fetched(stored_list({"v1": 80, "v2": 60})) == fetched(other)


def test_a_short_list_is_too_short_to_tell(visit):
    page = visit("v3/", stored=stored_list({"v1": 80, "v2": 60}))
    expect(page.locator(".predicted")).to_contain_text("too short")


def test_statuses_and_series(visit, chains, python):
    liked, dropped, disliked, begun, unread = chains[:5]
    others = [id for id in python({liked[0]: 90}).picks if not any(id in chain for chain in chains)]
    entries = [(liked[0], 90, [FINISHED]), (dropped[0], 90, [DROPPED]), (disliked[0], 20, [FINISHED])]
    entries += [(begun[0], None, [READING]), (others[0], None, [BLACKLIST]), (others[1], None, [STALLED])]
    page = visit("for-you/")
    VndbMock(page, {"reader": [*entries, (others[2], None, [WISHLIST]), (others[3], None, [10])]})
    load_user(page, "https://vndb.org/u1/ulist?vnlist=1")
    becomes(lambda: listed(page, "#continue"), [liked[1]])
    expect(page.locator("#loaded"), "a custom label counts too").to_contain_text("8 titles")
    page.goto("for-you/?page=99")
    settled(page)  # Until then the last visit's few picks stand in.
    expect(page.locator(f"#picks a[href$='/{others[2]}/'] .mark")).to_have_text("Wishlist")
    picks = set(listed(page, "#picks"))
    assert unread[0] in picks
    assert not picks & {*liked, *dropped, *disliked, *begun, unread[1], *others[:2]}
    reasons, name = page.inner_text("#picks"), page.locator("#picks").get_by_text("Because you are reading").first
    assert f"Because you liked {name.inner_text().removeprefix('Because you are reading ')}\n" not in reasons


@pytest.mark.parametrize("status", ["dropped", "blacklist"])
def test_a_title_that_was_given_up_counts_as_disliked(visit, python, status):
    page = visit("for-you/", stored=stored_list({}, v2="read", v3=status))
    becomes(lambda: listed(page, "#picks"), python({"v2": 80, "v3": 40}, has_votes=False).picks[:6])


def test_a_filter_never_skips_the_next_part(visit, sample_traits):
    series = sample_traits.series
    lines = ([part[0] for part in line.parts] for line in series.lines if all(len(part) == 1 for part in line.parts))
    first, second, third = next(line[:3] for line in lines if len(line) > 2 and set(line[:3]) <= series.votes.keys())
    page = visit("for-you/", stored=stored_list({f"v{first}": 90}))
    becomes(lambda: listed(page, "#continue"), [f"v{second}"])
    year = int(re.search(r" (\d{4}) ·", page.inner_text("#continue li > small"))[1])
    page.goto(f"for-you/?from={year + 1}&page=99")
    expect(settled(page).locator("#continue-note")).to_contain_text("The next part of 1 series does not pass")
    assert not {f"v{second}", f"v{third}"} & set(listed(page, "#results"))


def test_a_picked_title_is_no_progress_beside_a_list(visit, chains):
    first, second = chains[0]
    page = visit(f"for-you/?v={first}&page=99")
    becomes(lambda: listed(page, "#continue"), [second])
    assert not {first, second} & set(listed(page, "#picks"))
    for stored in (stored_list({}, **{first: "dropped"}), stored_list({chains[1][1]: 20})):
        page = settled(visit(f"for-you/?v={first}&page=99", stored=stored))
        assert not {first, second} & set(listed(page, "#results"))


def test_an_export_is_known_to_the_whole_site_until_it_is_forgotten(visit, python, ranking):
    page = visit("for-you/", **PHONE)
    with_a_bell = EXPORT.replace("<title>B</title>", "<title>B</title><notes>\x07&#27;</notes>")
    page.set_input_files("#file", export_file(with_a_bell.replace("\n", "\r\n").encode("utf-8-sig")))
    expect(page.locator("#loaded")).to_contain_text("The list of <b>reader: 3 titles.")
    becomes(lambda: listed(page, "#picks"), python({"v2": 85}).picks[:6])
    becomes(lambda: is_in_view(page, "#picks li"), True)

    other_tab = page.context.new_page()
    other_tab.goto("v2/")
    expect(other_tab.locator("h1 .mark")).to_have_text("Read · 8.5")
    other_tab.goto("./?unread=1")
    expect(other_tab.locator("#status")).to_have_text(f"{len(ranking) - 1} titles")
    open_forms(page)
    page.fill("#user", "my name")
    other_tab.goto("for-you/")
    open_forms(other_tab)
    other_tab.click("#forget")
    expect(page.locator("#user")).to_have_value("")
    becomes(lambda: "&lt;b&gt;reader" in page.content(), False)
    assert not listed(page, "#results")
    becomes(lambda: page.evaluate("localStorage.length"), 0)


def test_a_shared_list_is_asked_for_only_with_consent_and_never_replaces_ones_own(visit, worked_home):
    own = stored_list({"v1": 90, "v3": 50, "v4": 70, "v7": 100})
    page = visit(f"{worked_home}about/", stored=own)
    api = VndbMock(page, {"friend": as_entries({"v1": 80, "v3": 60, "v4": 40, "v5": 90})})
    page.goto("for-you/?u=friend")
    expect(settled(page).locator("#offer")).to_contain_text("the public VNDB list of friend")
    assert api.requests == 0
    page.click("#accept")
    # Both put Alpha above Split and above Plain, and they differ over those two.
    expect(page.locator("#two-lists h2")).to_have_text("You and friend agree 67% of the time")
    assert (listed(page, "#borrow"), listed(page, "#lend")) == (["v5"], ["v7"])
    assert page.evaluate("JSON.parse(localStorage['vnrank-list'])") == own["list"]
    expect(page.locator("#lend .mark"), "one's own marks say so").to_have_text(["You: Read · 10"])
    marks = settled(page).locator("#results .mark").all_text_contents()
    assert all(mark.startswith("You: ") for mark in marks) and not page.locator(".acts").count()


def test_tapping_covers_starts_a_list(visit):
    page = visit("for-you/", **PHONE)
    for cover in range(5):
        page.locator("#starter li button").nth(cover).click()
        page.click(f"dialog [value='{10 - cover}']")
        expect(page.locator("#loaded")).to_contain_text(f"You have marked {cover + 1} title")
    expect(page.locator("#picks .predicted")).to_have_count(6)
    page.set_input_files("#file", export_file(EXPORT.encode()))
    expect(page.locator("#loaded"), "they stay beside a list").to_contain_text("3 titles. You have marked 5 titles.")


def test_beside_a_list_picked_titles_alone_decide_what_is_of_interest(visit, ranking):
    votes = random_votes(ranking, 60)
    picked = next(id for id in ranking if id not in votes)
    page = visit(f"for-you/?v={picked}", stored=stored_list(votes))
    expect(page.locator("#picks-note")).to_contain_text("Like the titles that you picked")
    expect(page.locator("#picks .predicted")).to_have_count(20)
    name = page.inner_text("#favourites button")
    expect(page.locator("#picks li").get_by_text(f"For readers of {name}").nth(9)).to_be_visible()
    assert "Because you" not in page.inner_text("#picks") and not set(listed(page, "#picks")) & {*votes, picked}


def test_reasons_are_true(visit, worked_home, ranking):
    high, low = list(ranking)[:2]
    page = visit("for-you/?page=99", stored=stored_list({high: 100, low: 60}))
    reasons = set(settled(page).locator("#picks small", has_text="Because").all_inner_texts())
    assert sorted(reason.split()[2] for reason in reasons) == ["liked", "read"]
    rated = page.locator("#picks li", has_text="Well rated").locator("> a cite")
    ids = rated.evaluate_all("names => names.map(name => `v${name.dataset.id}`)")
    assert set(ids) <= set(list(ranking)[: len(ranking) // 5])
    page = visit(f"{worked_home}for-you/", stored=stored_list({}, v3="wishlist"))
    expect(settled(page).locator("#picks li", has_text="Well rated").locator("> a cite")).to_have_text(["Alpha"])


def test_full_storage_keeps_the_earlier_list_and_says_so(visit):
    earlier = stored_list({"v1": 80})
    page = settled(visit("for-you/", stored=earlier, **PHONE))
    # A new list drops the stored picks, and would fit in the room that they leave.
    page.evaluate("""() => {
        localStorage.removeItem("vnrank-picks");
        for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = "x".repeat(size) } catch { size >>= 1 }
    }""")
    page.set_input_files("#file", export_file(EXPORT.encode()))
    expect(page.locator("#notice")).to_contain_text("could not store this")
    assert is_in_view(page, "#notice")
    assert page.evaluate("JSON.parse(localStorage['vnrank-list'])") == earlier["list"]


@pytest.mark.parametrize("ended_by", ["forgetting", "another load"])
def test_a_load_that_was_ended_has_no_more_to_say(visit, ranking, ended_by):
    page = visit("for-you/", stored=stored_list({"v1": 80}))
    api = VndbMock(page, {"slow": as_entries(random_votes(ranking, 150))}, {2: "held"})
    open_forms(settled(page))
    page.fill("#user", "slow")
    page.dblclick("#by-name button")
    expect(page.locator("#status")).to_have_text("100 titles so far…")
    becomes(lambda: page.wait_for_timeout(10) or api.pages, [1, 2])
    with page.expect_event("requestfailed", lambda request: "ulist" in request.url):
        file = export_file(EXPORT.encode())
        page.click("#forget") if ended_by == "forgetting" else page.set_input_files("#file", file)
    expect(page.locator("#status")).to_be_empty()
    api.release()
    assert "slow" not in page.evaluate("JSON.stringify(localStorage)") + page.inner_text("main")


def test_a_link_to_an_anchor_does_not_end_a_load(visit, ranking):
    page = visit("for-you/")
    api = VndbMock(page, {"slow": as_entries(random_votes(ranking, 150))}, {2: "held"})
    load_user(page, "slow")
    becomes(lambda: page.wait_for_timeout(10) or api.pages, [1, 2])
    page.locator(".skip").press("Enter")
    page.wait_for_url("**#main")
    api.release()
    expect(page.locator("#loaded")).to_contain_text("150 titles")


def test_a_deleted_account_is_called_so(visit):
    page = visit("for-you/")
    VndbMock(page, {None: []})
    load_user(page, "u1")
    expect(page.locator("#status")).to_have_text("The VNDB account u1 has been deleted.")


def test_a_limited_load_goes_on_from_where_it_stopped(visit, ranking):
    page = visit("for-you/", expected_error="429")
    api = VndbMock(page, {"reader": as_entries(random_votes(ranking, 250))}, {3: 429})
    load_user(page, "reader")
    expect(page.locator("#status")).to_contain_text("The 200 titles read so far are kept")
    # Meanwhile the list loses its first ten entries, which shifts every later one to another page.
    entries = sorted(api.lists["reader"], key=lambda entry: int(entry[0][1:]))
    api.faults, api.lists["reader"] = {}, entries[10:]
    page.click("text=Try again")
    expect(page.locator("#loaded")).to_contain_text("250 titles")
    assert len(api.pages) == 4


@pytest.mark.parametrize(
    ("name", "faults", "message"),
    [
        ("<i>nobody&", {}, "VNDB has no user named <i>nobody&."),
        ("hermit", {}, "private or empty"),
        ("reader", {2: 429}, "limiting requests"),
        ("reader", {1: {"results": None}}, "could not be understood"),
        ("reader", {1: {"results": [{"id": 5}], "more": False}}, "could not be understood"),
        ("reader", {2: {"results": [], "more": True}}, "could not be understood"),
        ("reader", {2: 502}, "error 502"),
        ("reader", {2: "offline"}, "could not be reached"),
    ],
)
def test_a_list_that_cannot_be_fetched_whole_is_not_kept(visit, ranking, name, faults, message):
    page = visit("for-you/", expected_error="Failed to load resource")
    VndbMock(page, {"reader": [(id, 80, [VOTED]) for id in list(ranking)[:150]], "hermit": []}, faults)
    load_user(page, name)
    expect(page.locator("#status")).to_contain_text(message)
    assert page.evaluate("localStorage.length") == 0 and not listed(page, "#picks")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"id,vote\nv2,8", "not a whole VNDB list export"),
        (b"<myanimelist/>", "not a whole VNDB list export"),
        (EXPORT[:-200].encode(), "not a whole VNDB list export"),
        (EXPORT.replace("8.5", "85").encode(), "entry v2 has a malformed id or vote"),
        (b"<vndb-export><vns/></vndb-export>", "is empty"),
        (b'{"format": "vnrank-marks-1", "marks": [{"id": "v1", "status": "read"}', "not a whole file of marks"),
        (b'{"format": "vnrank-marks-1", "marks": [{"id": "v1", "status": "read", "vote": 85}]}', "Mark number 1"),
        (20_000_001, "limit of 20 MB"),
    ],
    ids=["CSV", "other XML", "cut short", "another scale", "empty", "marks cut short", "a bad mark", "too large"],
)
def test_a_bad_file_leaves_the_loaded_list(visit, tmp_path, body, message):
    (tmp_path / "bad.xml").write_bytes(bytes(body))
    # Chromium styles its own report of malformed XML, which the page's policy forbids.
    page = visit("for-you/", expected_error="Applying inline style")
    page.set_input_files("#file", export_file(EXPORT.encode()))
    expect(settled(page).locator("#picks li")).to_have_count(6)
    page.set_input_files("#file", tmp_path / "bad.xml")
    expect(page.locator("#status")).to_contain_text(message)
    expect(page.locator("#loaded")).to_contain_text("3 titles")
