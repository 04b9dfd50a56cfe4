"""What a built site costs a reader: bytes, and the time from an action to the finished frame. Covers are blocked."""

import csv
import shutil
from pathlib import Path

import click
from host import Handler, serve
from playwright.sync_api import Page, sync_playwright
from slow_phone import on_a_slow_phone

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

SITE = click.Path(exists=True, file_okay=False, path_type=Path)


def keystrokes(page: Page, actions: list[tuple[str, object]]) -> str:
    page.evaluate(TIME_INPUT, actions[0])
    page.wait_for_timeout(3000)
    times = sorted(page.evaluate(TIME_INPUT, action) for action in actions[1:])
    return f"median {times[len(times) // 2]:.0f} ms, slowest {times[-1]:.0f} ms"


@click.command(help=__doc__)
@click.argument("site", type=SITE)
@click.option("--beside", type=SITE, help="Another release's site of the same dump, for a second column.")
@click.option("--only", default="", help="Time only the slow phone's waits whose names hold this text.")
def main(site: Path, beside: Path | None, only: str) -> None:
    homes = [serve(folder) for folder in (site, beside) if folder]
    with (site / "data/rankings.csv").open(encoding="utf-8") as file:
        ids = [row["id"] for row in csv.DictReader(file)]
    largest = max(ids, key=lambda id: (site / "ja" / id / "index.html").stat().st_size)

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[only_loopback])

        def visit(address: str) -> Page:
            Handler.sent.clear()
            page = browser.new_page(viewport={"width": 390, "height": 800}, device_scale_factor=2)
            page.goto(homes[0] + address, wait_until="networkidle")
            return page

        tag = min(site.glob("g[0-9]*"), key=lambda folder: int(folder.name[1:])).name[1:]
        on_a_slow_phone(browser, homes, ids, tag, only)
        if only:
            return
        for address in ("", "ja/", "for-you/", "ja/new/", f"ja/{largest}/"):
            visit(address).close()
            print(f"First view of /{address}: {sum(Handler.sent) / 1000:.0f} KB gzipped")

        page = visit("")
        page.click(".filters summary")
        print("Filter:", keystrokes(page, [(f"[name={name}]", value) for name, value in [("votes", "31"), *FILTERS]]))
        typed = [(".search input", word[:end]) for word in WORDS for end in range(1, len(word) + 1)]
        print("Search:", keystrokes(page, typed))
        print(f"Map: {visit('map/').evaluate(TIME_FRAMES):.0f} frames a second")


if __name__ == "__main__":
    main()
