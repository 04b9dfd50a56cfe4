"""`vnrank preview`, on a copy of the templates."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import wait
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.reading import with_tools
from tests.commands import fails
from vnrank.settings.load import Settings
from vnrank.site.folders import STATIC, TEMPLATES
from vnrank.site.preview import PreviewServer
from vnrank.support.background import in_background

WITH_COPIES = """import sys, pathlib, vnrank.site.folders as folders, vnrank.cli
copies = pathlib.Path(sys.argv.pop(1))
folders.TEMPLATES, folders.STATIC = copies / "templates", copies / "static"
vnrank.cli.main()"""


@pytest.fixture
def address(browser, tmp_path):
    for folder in (TEMPLATES, STATIC):
        shutil.copytree(folder, tmp_path / folder.name)
    command = [sys.executable, "-c", WITH_COPIES, tmp_path, "preview", "--sample", "--port", "0", "--base-url", "/sub"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as preview:
        try:
            yield preview.stdout.readline().split()[1]
        finally:
            preview.terminate()


def test_an_edit_that_is_saved_during_a_reload_is_seen():
    settings = Path("vnrank.toml").resolve()
    with PreviewServer(0) as server:
        server.site = SimpleNamespace(results=SimpleNamespace(settings=Settings()))
        changes = server._changes(settings)
        first = in_background(lambda: next(changes))
        while not wait([first], timeout=0.6).done:  # until the watcher has started
            settings.write_text("# first")
        settings.write_text("# second")
        assert in_background(lambda: next(changes)).result(timeout=30) == {settings}
        changes.close()


def test_edits_reload_the_page_and_an_error_is_shown(visit, address, tmp_path):
    page = visit(address.removesuffix("sub/"), expected_error="Failed to load resource")
    expect(page.locator(".notice")).to_contain_text("Sample data")
    with_tools(page).click("#view summary")
    page.select_option("[name=sort]", "votes")
    expect(page.locator("tbody a").first).to_have_attribute("href", re.compile(f"^{address}v"))

    template = tmp_path / "templates/ranking.html"
    original = template.read_text("utf-8")
    for edit, shown in [
        ("{% if <b> %}", "ranking.html"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("Edited ", "Edited"),
    ]:
        template.write_text(original.replace("<h1>", f"<h1>{edit}"), "utf-8")
        expect(page.locator("main")).to_contain_text(shown, timeout=30_000)
    (tmp_path / "static/css/99-new.css").write_text("h1 { color: rgb(1, 2, 3); }")
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)", timeout=30_000)

    Path("vnrank.toml").write_text('[site]\nname = "Renamed"\nlanguages = []')
    expect(page.locator(".brand")).to_have_text("Renamed", timeout=60_000)  # All is computed again.

    assert page.goto(f"{address}v2").url == f"{address}v2/"
    assert page.goto(f"{address}no/such/page/").status == 404
    assert "Choose another --port" in fails("preview", "--sample", "--port", urlsplit(address).port)
