"""Reads pages as a person would."""

import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

COVERS = "https://t.vndb.org/"
PHONE = {"viewport": {"width": 360, "height": 740}}
# tests/browser/conftest.py has every page count the fetches that are under way.
COUNT_FETCHES = """{
    const send = fetch;
    window.fetching = 0;
    window.fetch = (...asked) => (fetching++, send(...asked).finally(() => fetching--));
}"""
SETTLED = """async () => {
    const state = () => [performance.getEntriesByType("resource").length, document.body.innerHTML.length].join();
    for (let calm = 0; calm < 6; ) {
        const before = state();
        await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, 10)));
        calm = before === state() && !fetching && !document.querySelector(".waiting") ? calm + 1 : 0;
    }
}"""


def listed(page, within="tbody"):
    """The ids of the titles linked in a list, in order."""
    return page.eval_on_selector_all(
        f"{within} a:has([data-cover]) cite", "names => names.map(n => `v${n.dataset.id}`)"
    )


def becomes(read, expected):
    """Waits for `read()` to equal `expected`."""
    deadline = time.monotonic() + 10
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.03)
    assert read() == expected


def settled(page):
    """Waits until the page's scripts have all that they asked for, and have drawn it."""
    page.evaluate(SETTLED)
    return page


def choose(page, label, text):
    box = page.get_by_role("combobox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")
    expect(box).to_have_value("")


def stored_list(votes, **statuses):
    """A list as the first release stored it. `votes` and `statuses` are by VNDB's ids."""
    entries = [[int(id[1:]), votes.get(id), statuses.get(id, "read")] for id in votes | statuses]
    return {"list": {"source": "reader", "entries": entries}}


def is_in_view(page, selector):
    box = page.locator(selector).first.bounding_box()
    return bool(box) and 0 <= box["y"] < page.viewport_size["height"] - 20


def findings(page, only=()):
    """All that axe-core reports."""
    options = {"resultTypes": ["violations"]} | ({"runOnly": list(only)} if only else {})
    violations = Axe().run(page, options=options).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in violations]


def with_covers(page):
    """Reloads the page with a blank picture for every cover."""
    blank = '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="7"/>'
    page.route(f"{COVERS}**", lambda route: route.fulfill(body=blank, content_type="image/svg+xml"))
    page.reload()
    return page
