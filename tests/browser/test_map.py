import re
from itertools import combinations
from math import dist

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    PHONE,
    becomes,
    choose,
    findings,
    is_in_view,
    listed,
    settled,
    stored_list,
    with_covers,
)
from vnrank.site.exports.vector_file import read_vectors


def picture(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.evaluate("document.querySelector('canvas').toDataURL()")


def labels(page):
    """What the map has drawn that is not a dot, with its box on the page."""
    return page.evaluate("""async () => {
        const { view } = await (await import(document.querySelector("[src$='pages/map.js']").src)).loadMap();
        await new Promise(requestAnimationFrame);
        const { x, y } = view.canvas.getBoundingClientRect();
        return view.labels.map(({ point, isName, box }) => ({
            id: point && `v${point.id}`, isName,
            left: x + box.left, right: x + box.right, top: y + box.top, bottom: y + box.bottom,
        }));
    }""")


def dots(page):
    """By id, where on the page each title's dot is, in view or not."""
    return page.evaluate("""async () => {
        const { view } = await (await import(document.querySelector("[src$='pages/map.js']").src)).loadMap();
        const { x, y } = view.canvas.getBoundingClientRect();
        const places = view.points.map((point) => [`v${point.id}`, view.camera.place(point)]);
        return Object.fromEntries(places.map(([id, at]) => [id, [x + at.x, y + at.y]]));
    }""")


def centre(label):
    return (label["left"] + label["right"]) / 2, (label["top"] + label["bottom"]) / 2


def middle(page):
    box = page.locator("canvas").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_title_links_to_its_place_and_follows_a_drag(visit):
    page = visit("v2/")
    page.click("text=On the map")
    becomes(lambda: listed(page, "#selected"), ["v2"])
    x, y = middle(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y + 10, steps=3)
    page.mouse.up()
    choose(page, "Find on the map", "v3")
    becomes(lambda: listed(page, "#selected"), ["v3"])

    page.mouse.move(x, y)
    for _ in range(3):
        page.mouse.wheel(0, -500)
    page.mouse.down()
    page.mouse.move(x + 90, y + 40, steps=3)
    page.mouse.up()
    page.mouse.click(x, y)
    expect(page.locator("#selected a[href$='/v3/']")).to_have_count(0)
    page.mouse.click(x + 90, y + 40)
    becomes(lambda: listed(page, "#selected"), ["v3"])
    assert page.url.endswith("map/?v=v3")

    choose(page, "Find on the map", "v2")
    becomes(lambda: listed(page, "#selected"), ["v2"])
    page.go_back()
    becomes(lambda: dist(dots(page)["v3"], middle(page)) < 1, True)
    page.mouse.down(button="right")
    page.mouse.move(x, y, steps=3)
    page.mouse.up(button="right")
    assert dist(dots(page)["v3"], middle(page)) < 1


def test_pinch_keys_and_buttons_move_the_view(visit):
    page = visit("map/", has_touch=True, **PHONE)
    settled(page)
    views, (x, y) = [picture(page)], middle(page)
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 20), ("touchMove", 50), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + side * spread, "y": y} for side in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    views.append(picture(page))
    page.press("canvas", "ArrowLeft")
    views.append(picture(page))
    page.click("#zoom-in")
    views.append(picture(page))
    assert len(set(views)) == 4
    page.click("#zoom-reset")
    assert picture(page) == views[0]


def test_vector_arithmetic_equals_numpy(visit, site):
    ids, vectors = read_vectors(site / "data/vectors.txt")
    vector = dict(zip((f"v{id}" for id in ids), vectors, strict=True))
    target = vector.pop("v2") - vector.pop("v3") + vector.pop("v4")
    page = visit("map/?like=v5")
    for label, title in (("Like", "v2"), ("but less", "v3"), ("and more", "v4")):
        choose(page, label, title)
    expect(page.locator(".blend button")).to_have_count(3)
    page.wait_for_url("**/?like=v2&less=v3&more=v4")
    assert set(listed(page, "#blended")) <= {label["id"] for label in labels(page)}, "the view moves to the results"
    best = sorted((own @ target for own in vector.values()), reverse=True)[:10]
    # The browser's vectors are rounded to a byte.
    np.testing.assert_allclose([vector[id] @ target for id in listed(page, "#blended")], best, atol=0.02)


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_name_selects_its_own_title(visit, by_touch):
    page = visit("map/?v=v2", has_touch=True, **(PHONE if by_touch else {}))
    expect(page.locator("#neighbours li")).to_have_count(10)
    drawn = labels(page)
    named = [label["id"] for label in drawn if label["isName"]]
    assert len(set(listed(page, "#neighbours")) & set(named)) >= (7 if by_touch else 10)
    for a, b in combinations(drawn, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    for id in list(filter(None, named))[1:5]:
        label, every = next(label for label in labels(page) if label["id"] == id), dots(page).values()
        along = [(x, centre(label)[1]) for x in range(int(label["left"]) + 2, int(label["right"]) - 1)]
        clear_of_dots = max(along, key=lambda at: min(dist(at, dot) for dot in every))
        (page.touchscreen.tap if by_touch else page.mouse.click)(*clear_of_dots)
        becomes(lambda: listed(page, "#selected"), [id])


def test_a_dot_selects_its_own_title_even_under_a_name(visit):
    page = visit("map/?v=v2", has_touch=True, **PHONE)
    expect(page.locator("#neighbours li")).to_have_count(10)
    page.click("#zoom-reset")
    page.click("#zoom-in")
    tried = set()
    for _ in range(4):
        names, every = [label for label in labels(page) if label["id"]], dots(page)
        id = next(
            id
            for id, (x, y) in every.items()
            for name in names
            if name["left"] < x < name["right"] and name["top"] < y < name["bottom"]
            if id not in {name["id"], *tried} and all(dist((x, y), every[other]) > 15 for other in tried)
        )
        tried.add(id)
        page.mouse.click(*every[id])
        becomes(lambda: listed(page, "#selected"), [id])


def test_hovering_names_a_title_and_a_double_click_keeps_the_selection(visit):
    page = visit("map/?v=v3")
    expect(page.locator("#selected")).to_contain_text("Éclair")
    page.mouse.move(*middle(page))
    expect(page.locator(".tip")).to_contain_text("Éclair")
    before, (x, y) = labels(page), middle(page)
    page.mouse.dblclick(x + 200, y - 200)
    assert labels(page) != before
    becomes(lambda: listed(page, "#selected"), ["v3"])


def test_the_keyboard_selects(visit):
    page = visit("map/?v=v3")
    becomes(lambda: listed(page, "#selected"), ["v3"])
    page.press("canvas", "Escape")
    becomes(lambda: listed(page, "#selected"), [])
    page.press("canvas", "Enter")
    becomes(lambda: listed(page, "#selected"), ["v3"])


def test_one_finger_scrolls_the_page(visit):
    page = visit("map/?v=v3", has_touch=True, is_mobile=True, **PHONE)
    expect(page.locator("#neighbours li")).to_have_count(10)
    touch, (x, y) = page.context.new_cdp_session(page), middle(page)
    for kind, up in (("touchStart", 0), ("touchMove", 40), ("touchMove", 100), ("touchMove", 160), ("touchEnd", None)):
        fingers = [] if up is None else [{"x": x, "y": y - up}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    becomes(lambda: page.evaluate("scrollY") > 50, True)


def test_covers_appear_when_zoomed_in(visit):
    page = with_covers(visit("map/?v=v1"))
    becomes(lambda: [label["id"] for label in labels(page) if not label["isName"]], ["v1"])


def test_the_readers_list_and_a_tag_light_up(visit, worked_home):
    page = visit(f"{worked_home}map/", stored=stored_list({"v3": 80}, v5="wishlist", v4="blacklist"))
    for choice, lit in (("My list", {"v3", "v5"}), ("Mystery", {"v1", "v7"})):
        page.select_option("#light", label=choice)
        becomes(lambda: {label["id"] for label in labels(page)} - {None}, lit)


def test_one_from_a_series_is_the_best_and_my_list_leads_to_a_list(visit):
    page = visit("map/?series=1&light=list")
    expect(page.locator("#status a")).to_have_attribute("href", re.compile("/for-you/"))
    drawn = set(dots(settled(page)))
    page.goto("./?series=1")
    expect(page.locator("tbody a[href^=http]:has([data-cover])")).to_have_count(100)
    assert set(listed(page)) <= drawn


def test_any_tag_lights_up_in_view(visit, real_names):
    page = visit(f"{real_names}map/?v=v97", **PHONE)
    expect(page.locator("#neighbours li")).to_have_count(10)
    page.click("#zoom-in", click_count=4)
    choose(page, "Or any tag", "vampire")
    expect(page.locator("#lit")).to_have_text("Vampire · 2 titles")
    becomes(lambda: is_in_view(page, "#lit"), True)
    assert {label["id"] for label in labels(page)} - {None} == set(listed(page, "#best-lit")) == {"v7", "v17909"}
    assert findings(page) == []
    framed = dots(page)["v7"]
    page.click("#zoom-in")
    assert dist(dots(page)["v7"], framed) > 1
    choose(page, "Or any tag", "vampire")
    becomes(lambda: dist(settled(page) and dots(page)["v7"], framed) < 1, True)
    choose(page, "Find on the map", "whodunit")
    expect(page.locator("#lit")).to_have_text("Mystery · 5 titles")
    page.goto(f"{real_names}map/?light=5")
    expect(page.locator("#light :checked")).to_have_text("Vampire")
    page.click("#lit button")
    expect(page).to_have_url(f"{real_names}map/")


def test_the_map_obeys_preferences_but_shows_a_title_that_is_asked_for(visit, real_names):
    mysteries = {"v2002", "v17", "v67", "v7", "v17909"}
    page = visit(f"{real_names}map/?v=v17&like=v97", stored={"preferences": {"without": "19"}})
    expect(page.locator("#selected")).to_contain_text("Outside your preferences")
    expect(page.locator(".in-force")).to_contain_text("5 titles hidden.")
    assert mysteries & set(dots(page)) == {"v17"}
    assert len(listed(page, "#neighbours")) == 10 and mysteries.isdisjoint(listed(page, ".beside"))
    page.click("text=Show them")
    becomes(lambda: mysteries <= set(dots(page)), True)


def test_regions_are_named_in_the_pages_language(visit):
    english = visit("map/").locator(".regions summary").all_inner_texts()
    page = visit("ja/map/")
    japanese = page.locator(".regions summary").all_inner_texts()
    drawn = page.evaluate("""async () => {
        const { view } = await (await import(document.querySelector("[src$='pages/map.js']").src)).loadMap();
        return view.regions.map(({ tags }) => tags.join(" · "));
    }""")
    assert drawn == japanese != english


def test_a_link_to_an_empty_blend_says_why_in_view(visit):
    page = visit("map/?like=v2&less=v2", **PHONE)
    expect(page.locator("#status")).to_contain_text("cancel out")
    assert is_in_view(page, "#status")


def test_an_empty_blend_says_why_and_errors_are_in_view(visit):
    page = visit("map/?like=v2&less=v2&v=v99999", **PHONE)
    expect(page.locator("#no-blend")).to_contain_text("cancel out")
    expect(page.locator("#status")).to_have_text("v99999 is not a ranked title.")
    assert is_in_view(page, "#status")
