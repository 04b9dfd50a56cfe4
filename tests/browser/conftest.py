"""Real browsers on the test sites, under a sub-path. No request leaves this machine."""

import json
import os
import shutil
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.awkward import BASE_PATH
from tests.browser.reading import COUNT_WORK, COVERS, PATIENCE_SECONDS
from tests.browser.real_names import build_real_names
from tests.commands import rows
from tests.servers import static_host

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def program(variable, *names):
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("VNRANK_REQUIRE_BROWSER") else pytest.skip
        give_up(f"this test needs {names[0]}: put it on the PATH, or set {variable}")
    return path


@pytest.fixture(scope="session")
def firefox():
    return program("VNRANK_FIREFOX", "firefox-esr", "firefox")


@pytest.fixture(scope="package")
def browser():
    # The shell is Chromium without its windows, and much the quicker.
    path = program("VNRANK_CHROMIUM", "chromium-headless-shell", "chromium", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        )


@pytest.fixture(scope="package")
def home(browser, site):
    with static_host(site, BASE_PATH) as url:
        yield url


@pytest.fixture(scope="package")
def worked_home(browser, worked_site):
    with static_host(worked_site, BASE_PATH) as url:
        yield url


@pytest.fixture(scope="package")
def cases_home(browser, cases_site):
    with static_host(cases_site, BASE_PATH) as url:
        yield url


@pytest.fixture(scope="package")
def real_names(browser, built_once):
    with static_host(built_once(build_real_names), BASE_PATH) as url:
        yield url


@pytest.fixture(scope="package")
def ranking(site):
    """The rows of rankings.csv by id, best first."""
    return {row["id"]: row for row in rows(site / "data/rankings.csv")}


@pytest.fixture(scope="package")
def tabs(browser):
    """By their options. A tab takes longer to start than most tests to run, so they take turns in one."""
    return {}


@pytest.fixture
def visit(browser, tabs, home):
    """Opens an address. The test fails on a console error, as a request to any host but the covers' causes."""
    problems = []

    def open_page(address="", expected_error=None, stored=None, **options):
        def note(message):
            is_expected = message.location["url"].startswith(COVERS) or (expected_error or "\0") in message.text
            if message.type == "error" and not is_expected:
                problems.append(message.text)

        url = urljoin(home, address)
        options = {"viewport": {"width": 1280, "height": 720}, "base_url": urljoin(url, BASE_PATH)} | options
        if repr(options) not in tabs:
            tabs[repr(options)] = browser.new_context(**options).new_page()
            tabs[repr(options)].add_init_script(COUNT_WORK)
        page = tabs[repr(options)]
        page.context.set_default_timeout(1000 * PATIENCE_SECONDS)
        afterwards.callback(_reset, page, options)
        if stored:
            page.goto("about/")
            items = {f"vnrank-{name}": json.dumps(value) for name, value in stored.items()}
            page.evaluate("items => { Object.assign(localStorage, items) }", items)
        for event, listener in {"console": note, "pageerror": lambda error: problems.append(str(error))}.items():
            page.on(event, listener)
            afterwards.callback(page.remove_listener, event, listener)
        page.goto(url)
        return page

    with ExitStack() as afterwards:
        yield open_page
    assert not problems


def _reset(page, options):
    for other in page.context.pages[1:]:
        other.close()
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.set_viewport_size(options["viewport"])
    page.emulate_media(color_scheme="light")
    page.mouse.move(0, 0)  # or it would hover over something in the next test
    session = page.context.new_cdp_session(page)
    origin = urljoin(options["base_url"], "/")[:-1]
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})
    session.detach()
