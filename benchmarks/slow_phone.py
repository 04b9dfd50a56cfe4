"""How long a reader waits on a slow phone with an empty cache."""

import json
import random
from collections.abc import Callable
from contextlib import closing
from functools import partial
from statistics import median

from playwright.sync_api import Browser, Page

# 1.6 Mbit/s, 150 ms of latency, and a processor slowed four times.
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
SLOWDOWN = 4
RUNS = 5
# The time since the navigation began at which an element can be seen, and the frame is drawn.
TIME_SHOWN = """async (selector) => {
  const isShown = () => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true });
  while (!isShown()) await new Promise((resume) => setTimeout(resume, 10));
  await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""
FIRST_PAINT = """() => new Promise((resolve) => new PerformanceObserver((paints) => {
  for (const { startTime } of paints.getEntriesByName("first-contentful-paint")) resolve(startTime / 1000);
}).observe({ type: "paint", buffered: true }))"""
# A link that a script has made is absolute, and the pages' own are relative.
SCRIPTED_LINK = "a[href^=http]"
PREFERENCES = {"preferences": {"lang": "en", "noadult": "1"}}

Wait = Callable[[Page, str], float]


def _search(page: Page, home: str) -> float:
    page.goto(home)
    start = page.evaluate("performance.now() / 1000")
    page.fill(".search input", "steins gate")
    return page.evaluate(TIME_SHOWN, ".search [role=option]:not([aria-disabled])") - start


def _link(address: str, selector: str, page: Page, home: str) -> float:
    page.goto(home + address, wait_until="commit")
    return page.evaluate(TIME_SHOWN, selector)


def _painted(address: str, page: Page, home: str) -> float:
    page.goto(home + address, wait_until="domcontentloaded")
    return page.evaluate(FIRST_PAINT)


def _loaded(address: str, page: Page, home: str) -> float:
    page.goto(home + address, wait_until="domcontentloaded")
    return page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventStart / 1000")


def _stored_list(codes: list[str], size: int) -> dict[str, object]:
    rng = random.Random(0)
    entries = [[int(code[1:]), 10 * rng.randint(4, 10), "read"] for code in rng.sample(codes, min(size, len(codes)))]
    return {"list": {"source": "list.xml", "entries": entries}}


def _timed(browser: Browser, wait: Wait, stored: dict[str, object], home: str) -> float:
    items = [{"name": f"vnrank-{name}", "value": json.dumps(value)} for name, value in stored.items()]
    state = {"origins": [{"origin": home.rstrip("/"), "localStorage": items}]}
    with closing(browser.new_page(viewport={"width": 390, "height": 800}, storage_state=state)) as page:
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        return wait(page, home)


def on_a_slow_phone(browser: Browser, homes: list[str], codes: list[str], tag: str, only: str) -> None:
    """Prints the median wait on each site. The sites take turns, so that they meet the same machine."""
    picks, title = f"#picks {SCRIPTED_LINK}", f"{codes[0]}/"
    waits: dict[str, Wait] = {
        "A link with a tag filter": partial(_link, f"?tag={tag}", f"tbody {SCRIPTED_LINK}"),
        "Picks from a link": partial(_link, f"for-you/?v={','.join(codes[5:8])}", picks),
        "The first search result, from typing": _search,
        "A title's page, painted": partial(_painted, title),
        "A title's page, with its scripts": partial(_loaded, title),
    }
    cases = [(name, wait, {}) for name, wait in waits.items()]
    cases += [(f"{name}, with preferences", wait, PREFERENCES) for name, wait in waits.items()]
    for size in (20, 500, 5000):
        cases.append((f"Picks for a list of {size:,}", partial(_link, "for-you/", picks), _stored_list(codes, size)))
    for name, wait, stored in cases:
        if only.lower() in name.lower():
            runs = [[_timed(browser, wait, stored, home) for home in homes] for _ in range(RUNS)]
            print(f"{name:<56}", *(f"{median(seconds):6.2f} s" for seconds in zip(*runs, strict=True)), flush=True)
