import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.reading import becomes, choose, listed
from tests.browser.vndb_mock import VndbMock
from vnrank.recommend.picks.ease import PickSettings, pick_weights
from vnrank.recommend.picks.scoring import Entry, pick_order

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
def evaluated_picks(sample_ratings, sample_facts):
    """The order that the evaluation scores, less the later parts of series. The test site has the sample's votes."""
    ids, weights = [f"v{id}" for id in sample_ratings.ids], pick_weights(sample_ratings, PickSettings())

    def picks(votes, niche=0):
        entries = [Entry(ids.index(id), vote) for id, vote in votes.items()]
        order = pick_order(weights, sample_ratings.vote_counts, entries, niche).order
        return [ids[title] for title in order if sample_facts.start[title] == title]

    return picks


@pytest.fixture(scope="module")
def chains(sample_ratings, sample_facts):
    """Series with three ranked parts, as ids."""
    groups = (sample_ratings.ids[sample_facts.start == start] for start in np.unique(sample_facts.start))
    return [[f"v{id}" for id in group[:3]] for group in groups if len(group) >= 3]


def load_user(page, name):
    page.fill("#user", name)
    page.click("#by-name button")


def export_file(body):
    return {"name": "list.xml", "mimeType": "text/xml", "buffer": body}


def test_picking_titles_gives_a_link_to_share(visit, evaluated_picks, sample):
    page = visit("for-you/")
    choose(page, "Pick a few titles you like", "v2")
    choose(page, "Pick a few titles you like", "eclair")
    expected = evaluated_picks({"v2": None, "v3": None})
    becomes(lambda: listed(page, "#picks"), expected[:20])
    assert page.url.endswith("for-you/?v=v2,v3")
    expect(page.locator("#picks li").first).to_contain_text("Because you liked")
    page.click("#more")
    becomes(lambda: listed(page, "#picks"), expected[:40])
    page.locator("[name=niche]").fill("6")
    becomes(lambda: listed(page, "#picks"), evaluated_picks({"v2": None, "v3": None}, 0.75)[:20])

    free = {f"v{id}" for id in sample.catalogue.titles.filter("free")["id"]}
    page.goto("for-you/?v=v2,v3&free=1")
    becomes(lambda: listed(page, "#picks"), [id for id in expected if id in free][:20])
    assert len(listed(page, "#picks")) == 20, "a narrow filter still fills the list"


@pytest.mark.parametrize("seed", range(3))
def test_a_users_picks_equal_those_that_the_evaluation_scores(visit, evaluated_picks, ranking, seed):
    rng = np.random.default_rng(seed)
    votes = {
        str(id): int(rng.integers(10, 101)) for id in rng.choice(list(ranking), [3, 100, 230][seed], replace=False)
    }
    page = visit("for-you/")
    api = VndbMock(page, {"Reader": [(id, vote, [VOTED]) for id, vote in votes.items()]})
    page.fill("#user", "READER")
    assert api.requests == 0
    page.keyboard.press("Enter")
    becomes(lambda: listed(page, "#picks"), evaluated_picks(votes)[:20])
    assert api.requests == 1 + [1, 1, 3][seed]


def test_statuses_and_series(visit, chains, ranking, evaluated_picks):
    liked, dropped, disliked, begun, unread = chains[:5]
    others = [id for id in evaluated_picks({liked[0]: 90}) if not any(id in chain for chain in chains)]
    entries = [(liked[0], 90, [FINISHED]), (dropped[0], 90, [DROPPED]), (disliked[0], 20, [FINISHED])]
    entries += [(begun[0], None, [READING]), (others[0], None, [BLACKLIST]), (others[1], None, [STALLED])]
    page = visit("for-you/?page=99")
    VndbMock(page, {"reader": [*entries, (others[2], None, [WISHLIST])]})
    load_user(page, "reader")
    becomes(lambda: listed(page, "#continue"), [liked[1]])
    page.goto("for-you/?page=99")
    expect(page.locator(f"#picks a[href$='/{others[2]}/'] .mark")).to_have_text("Wishlist")
    picks = set(listed(page, "#picks"))
    assert unread[0] in picks
    assert not picks & {*liked, *dropped, *disliked, *begun, *unread[1:], *others[:2]}


def test_an_export_is_known_to_the_whole_site_until_it_is_forgotten(visit, evaluated_picks, ranking):
    page = visit("for-you/")
    page.set_input_files("#file", export_file(EXPORT.replace("\n", "\r\n").encode("utf-8-sig")))
    expect(page.locator("#loaded")).to_contain_text("The list of <b>reader: 3 titles.")
    becomes(lambda: listed(page, "#picks"), evaluated_picks({"v2": 85})[:20])
    page.goto("v2/")
    expect(page.locator("h1 .mark")).to_have_text("Read · 8.5")
    page.goto("./")
    page.click(".filters summary")
    page.check("[name=unread]")
    expect(page.locator("#status")).to_have_text(f"{len(ranking) - 1} titles")

    page.goto("map/", wait_until="networkidle")
    marked = page.evaluate("document.querySelector('canvas').toDataURL()")
    page.click(".menu summary")
    page.click("text=Forget my list")
    becomes(lambda: page.evaluate("document.querySelector('canvas').toDataURL()") == marked, False)
    assert page.evaluate("localStorage.length") == 0


def test_a_dropped_file_and_where_the_reader_disagrees(visit, ranking):
    best, *middle, worst = list(ranking)[::60]
    votes = {best: 2, worst: 10} | dict.fromkeys(middle, 7)
    xml = "".join(f'<vn id="{id}"><vote>{vote}</vote></vn>' for id, vote in votes.items())
    page = visit("for-you/")
    script = "xml => { const data = new DataTransfer(); data.items.add(new File([xml], 'list.xml')); return data; }"
    data = page.evaluate_handle(script, f"<vndb-export><vns>{xml}</vns></vndb-export>")
    page.dispatch_event("main", "drop", {"dataTransfer": data})
    becomes(lambda: (listed(page, "#liked-more"), listed(page, "#liked-less")), ([worst], [best]))


@pytest.mark.parametrize(
    ("name", "faults", "message"),
    [
        ("<i>nobody&", {}, "VNDB has no user named <i>nobody&."),
        ("hermit", {}, "private or empty"),
        ("reader", {2: 429}, "limiting requests, so nothing was loaded"),
        ("reader", {2: 502}, "error 502, so nothing was loaded"),
        ("reader", {2: "offline"}, "could not be reached, so nothing was loaded"),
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
        (bytes(20_000_001), "limit of 20 MB"),
    ],
    ids=["CSV", "other XML", "cut short", "another scale", "empty", "too large"],
)
def test_a_bad_file_leaves_the_loaded_list(visit, body, message):
    # Chromium styles its own report of malformed XML, which the page's policy forbids.
    page = visit("for-you/", expected_error="Applying inline style")
    page.set_input_files("#file", export_file(EXPORT.encode()))
    expect(page.locator("#picks li")).to_have_count(20)
    page.set_input_files("#file", export_file(body))
    expect(page.locator("#status")).to_contain_text(message)
    expect(page.locator("#loaded")).to_contain_text("3 titles")
