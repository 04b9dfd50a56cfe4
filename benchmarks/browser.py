"""What a built site costs a reader: bytes, and the time from an action to the finished frame. Covers are blocked."""

import csv
import gzip
import random
import shutil
import threading
import time
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

import click
from playwright.sync_api import Browser, Page, sync_playwright

# The handlers need no network once the data is in, so their answer is in the next frame.
TIME_INPUT = """async ([selector, value]) => {
  const control = document.querySelector(selector);
  control.focus();
  await new Promise((resume) => setTimeout(resume, 200));
  const start = performance.now();
  if (control.type === "checkbox") control.checked = value; else control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((resume) => requestAnimationFrame(() => scheduler.postTask(resume, { priority: "user-blocking" })));
  return performance.now() - start;
}"""
TIME_FRAMES = """async () => {
  const canvas = document.querySelector("canvas"), start = performance.now();
  for (let i = 0; i < 120; i++) {
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowLeft" : "ArrowRight" }));
    await new Promise(requestAnimationFrame);
  }
  return 120000 / (performance.now() - start);
}"""
FILTERS = [("lang", "en"), ("platform", "win"), ("from", "2005"), ("series", True), ("sort", "name"), ("sort", "votes")]
WORDS = ["steins gate", "e", "ひぐらし", "no such title anywhere"]


# A slow phone: 1.6 Mbit/s, 150 ms of latency, and a processor slowed four times.
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
SLOWDOWN = 4
# The time since the navigation began at which a script has made a link in a list, and the frame is drawn.
TIME_SHOWN = """async (selector) => {
  while (!document.querySelector(selector)) await new Promise((resume) => setTimeout(resume, 10));
  await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""


class Handler(SimpleHTTPRequestHandler):
    """Compresses as Pages does. Chromium opens only six connections to it, so it is slower than Pages' HTTP/2."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    sent: ClassVar[list[int]] = []

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        body = path.read_bytes() if path.suffix == ".bin" else gzip.compress(path.read_bytes(), 6)
        self.sent.append(len(body))
        self.send_response(200)
        headers = {"Content-Type": self.guess_type(path), "Content-Length": len(body), "Cache-Control": "max-age=600"}
        for name, value in (headers | ({} if path.suffix == ".bin" else {"Content-Encoding": "gzip"})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args: object) -> None:
        pass


def on_a_slow_phone(browser: Browser, home: str, titles: str, tag: str) -> None:
    """Each wait is the median of three, with an empty cache."""

    def search(page: Page) -> float:
        page.goto(home)
        start = page.evaluate("performance.now() / 1000")
        page.fill(".search input", WORDS[0])
        return page.evaluate(TIME_SHOWN, ".search [role=option]:not([aria-disabled])") - start

    def link(address: str, selector: str, page: Page) -> float:
        page.goto(home + address, wait_until="commit")
        return page.evaluate(TIME_SHOWN, f"{selector} a[href^=http]")

    waits = {
        "first search result, from typing": search,
        "a link with a tag filter": partial(link, f"?tag={tag}", "tbody"),
        "picks from a link": partial(link, f"for-you/?v={titles}", "#picks"),
    }
    for name, wait in waits.items():
        seconds = []
        for _ in range(3):
            with closing(browser.new_page(viewport={"width": 390, "height": 800})) as page:
                session = page.context.new_cdp_session(page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
                session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
                seconds.append(wait(page))
        print(f"Slow phone, {name}: {sorted(seconds)[1]:.2f} s")


def keystrokes(page: Page, actions: list[tuple[str, object]]) -> str:
    page.evaluate(TIME_INPUT, actions[0])
    page.wait_for_timeout(3000)
    times = sorted(page.evaluate(TIME_INPUT, action) for action in actions[1:])
    return f"median {times[len(times) // 2]:.0f} ms, slowest {times[-1]:.0f} ms"


@click.command(help=__doc__)
@click.argument("site", type=click.Path(exists=True, path_type=Path))
def main(site: Path) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    server.handle_error = lambda *_: None  # The browser hangs up without a word.
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with (site / "data/rankings.csv").open(encoding="utf-8") as file:
        ids = [row["id"] for row in csv.DictReader(file)]
    largest = max(ids, key=lambda id: (site / "ja" / id / "index.html").stat().st_size)

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[only_loopback])

        def visit(address: str) -> Page:
            Handler.sent.clear()
            page = browser.new_page(viewport={"width": 390, "height": 800}, device_scale_factor=2)
            page.goto(f"http://127.0.0.1:{server.server_port}/{address}", wait_until="networkidle")
            return page

        tag = min(site.glob("g[0-9]*"), key=lambda folder: int(folder.name[1:])).name[1:]
        on_a_slow_phone(browser, f"http://127.0.0.1:{server.server_port}/", ",".join(ids[5:8]), tag)
        for address in ("", "ja/", "for-you/", "ja/new/", f"ja/{largest}/"):
            visit(address).close()
            print(f"First view of /{address}: {sum(Handler.sent) / 1000:.0f} KB gzipped")

        page = visit("")
        page.click(".filters summary")
        print("Filter:", keystrokes(page, [(f"[name={name}]", value) for name, value in [("votes", "31"), *FILTERS]]))
        typed = [(".search input", word[:end]) for word in WORDS for end in range(1, len(word) + 1)]
        print("Search:", keystrokes(page, typed))
        print(f"Map: {visit('map/').evaluate(TIME_FRAMES):.0f} frames a second")

        rng = random.Random(0)
        entries = "".join(
            f'<vn id="{id}"><vote>{rng.randint(4, 10)}</vote></vn>' for id in rng.sample(ids, min(500, len(ids)))
        )
        export = {
            "name": "list.xml",
            "mimeType": "text/xml",
            "buffer": f"<vndb-export><vns>{entries}</vns></vndb-export>".encode(),
        }
        page, start = visit("for-you/"), time.perf_counter()
        page.set_input_files("#file", export)
        page.wait_for_function("() => document.querySelector('#picks li')")
        print(f"Picks for 500 titles: {time.perf_counter() - start:.2f} s, {sum(Handler.sent) / 1e6:.2f} MB in all")


if __name__ == "__main__":
    main()
