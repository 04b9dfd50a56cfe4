"""Real Chromium on the test site, under a sub-path. No request leaves this machine."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import sync_playwright

from tests.awkward import BASE_PATH
from tests.commands import rows
from tests.servers import serving

BLANK_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="7"/>'


class _StaticHost(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(BASE_PATH) if path.startswith(BASE_PATH) else "/outside")

    def log_message(self, *args):
        pass


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("VNRANK_CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "google-chrome"])), None
    )
    if not path:
        give_up = pytest.fail if os.environ.get("VNRANK_REQUIRE_BROWSER") else pytest.skip
        give_up("browser tests need Chromium: put chromium on the PATH, or set VNRANK_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )


@pytest.fixture(scope="package")
def home(browser, site):
    with serving(partial(_StaticHost, directory=site)) as server:
        yield server.url + BASE_PATH[1:]


@pytest.fixture(scope="package")
def ranking(site):
    """The rows of rankings.csv by id, best first."""
    return {row["id"]: row for row in rows(site / "data/rankings.csv")}


@pytest.fixture
def visit(browser, home):
    """Opens an address. The test fails on a console error, or a request to another host than that of the covers."""
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"request to {route.request.url}")
        route.abort()

    def open_page(address="", expected_error=None, **options):
        def note(message):
            if message.type == "error" and not (expected_error and expected_error in message.text):
                problems.append(message.text)

        context = browser.new_context(base_url=home, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), refuse)
        context.route(
            "https://t.vndb.org/**", lambda route: route.fulfill(body=BLANK_PICTURE, content_type="image/svg+xml")
        )
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(address or "./")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
