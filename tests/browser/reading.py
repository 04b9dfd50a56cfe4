"""Reads pages as a person would."""

import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

COVERS = "https://t.vndb.org/"
PHONE = {"viewport": {"width": 360, "height": 740}}
PATIENCE_SECONDS = 15
# tests/browser/conftest.py has every page count its work: the files that it fetches and unpacks, and the short timers
# after which a script that is still busy says so. An import cannot be counted, but runs under such a timer.
COUNT_WORK = """{
    const counted = (work) => function (...given) {
        window.fetching++;
        return work.apply(this, given).finally(() => window.fetching--);
    };
    const [set, clear] = [setTimeout, clearTimeout];
    Object.assign(window, { fetching: 0, timers: new Set(), fetch: counted(fetch) });
    Response.prototype.arrayBuffer = counted(Response.prototype.arrayBuffer);
    window.setTimeout = (work, delay, ...given) => {
        if (!(delay >= 100 && delay <= 500)) return set(work, delay, ...given);
        const timer = set(() => (window.timers.delete(timer), work(...given)), delay);
        window.timers.add(timer);
        return timer;
    };
    window.clearTimeout = (timer) => (window.timers.delete(timer), clear(timer));
}"""
BUSY = ".waiting, .tools:not(.ready), .filtering:not(.obeyed) .in-force, #results[aria-busy=true]:not([hidden])"
SETTLED = """async ([busy, seconds]) => {
    const state = () => [performance.getEntriesByType("resource").length, document.body.innerHTML.length].join();
    const deadline = performance.now() + 1000 * seconds;
    for (let calm = 0; calm < 6; ) {
        const before = state();
        await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, 10)));
        const work = fetching || timers.size || document.querySelector(busy)?.cloneNode().outerHTML;
        calm = before === state() && !work ? calm + 1 : 0;
        if (!calm && performance.now() > deadline) throw new Error(`The page does not settle: ${work}`);
    }
}"""


def listed(page, within="tbody"):
    """The ids of the titles linked in a list, in order."""
    return page.eval_on_selector_all(
        f"{within} a:has([data-cover]) cite", "names => names.map(n => `v${n.dataset.id}`)"
    )


def becomes(read, expected):
    """Waits for `read()` to equal `expected`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.03)
    assert found == expected


def settled(page):
    """Waits until the page's scripts have all that they asked for, and have drawn it."""
    page.evaluate(SETTLED, [BUSY, PATIENCE_SECONDS])
    return page


def with_tools(page):
    """Waits for the code of a ranking's filters and menus, which comes after the page has loaded."""
    page.wait_for_selector(".tools.ready", state="attached")
    return page


def follow(page, link):
    """Follows a link on a filtered page, once the links there carry the filters."""
    page.wait_for_selector("html.obeyed", state="attached")
    with page.expect_event("load"):
        page.click(link)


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
