import numpy as np
from playwright.sync_api import expect

from tests.browser.reading import becomes, choose, listed
from vnrank.site.files.vector_file import read_vectors


def picture(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.evaluate("document.querySelector('canvas').toDataURL()")


def middle(page):
    page.locator("canvas").scroll_into_view_if_needed()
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


def test_pinch_keys_and_buttons_move_the_view(visit):
    page = visit("map/", has_touch=True, viewport={"width": 360, "height": 740})
    page.wait_for_load_state("networkidle")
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
    page = visit("map/")
    for label, title in (("Like", "v2"), ("but less", "v3"), ("and more", "v4")):
        choose(page, label, title)
    expect(page.locator(".blend button")).to_have_count(3)
    best = sorted((own @ target for own in vector.values()), reverse=True)[:10]
    # The browser's vectors are rounded to a byte.
    np.testing.assert_allclose([vector[id] @ target for id in listed(page, "#blended")], best, atol=0.02)
