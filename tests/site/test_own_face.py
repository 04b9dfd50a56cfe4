"""A fork's own name, colour, logo, styles and pages."""

import re
from pathlib import Path

import pytest

from tests.commands import fails, succeeds
from tests.pages import Page
from vnrank.site.accent import accent_styles

SETTINGS = """
[site]
name = "<Our> & shelf"
accent = "#1a6fb0"
logo = "mark.svg"
stylesheet = "ours.css"
languages = ["ja"]
[similar]
alpha = 7.0
"""


@pytest.fixture
def fork(small_dump):
    Path("pages").mkdir()
    return ["build", "--dump", small_dump.path, "--history", "history"]


def test_a_fork_needs_none_of_our_files_changed(fork):
    Path("vnrank.toml").write_text(SETTINGS)
    Path("mark.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    Path("ours.css").write_text("h1 { color: teal; }")
    Path("pages/faq.html").write_text('{% set heading = "Questions" %}<p>We rank\n{{ site.counts.titles }} titles.</p>')
    Path("pages/faq.ja.html").write_text('{% set heading = "質問" %}<p>答え</p>', "utf-8")
    Path("pages/picture.html").write_text('<img src="{{ assets }}team.png" alt="">')
    Path("pages/team.png").write_bytes(b"picture")
    Path("pages/notes.txt").write_text("private")
    succeeds(*fork)
    site = Path("site")
    for page in [*site.rglob("*.html"), site / "feed.xml"]:
        text = page.read_text("utf-8")
        assert "&lt;Our&gt; &amp; shelf" in text and "vnrank" not in re.sub("urn:vnrank|`vnrank-", "", text), page
    assert not list(site.rglob("notes.txt"))
    [styles] = site.glob("assets/*/site.css")
    assert styles.read_text("utf-8").endswith("h1 { color: teal; }") and 'url("logo.svg")' in styles.read_text("utf-8")
    assert accent_styles("#1a6fb0") in styles.read_text("utf-8")
    assert [Page(site, address).texts("p") for address in ("faq", "ja/faq")] == [["We rank\n6 titles."], ["答え"]]
    assert '<a href="../faq/">質問</a>' in (site / "ja/v1/index.html").read_text("utf-8")
    assert any("(7 + |" in formula for formula in Page(site, "methods").texts(".formula"))
    succeeds("check", site)


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("map.html", "", "already uses the address map/"),
        ("v99999.html", "", "already uses the address v99999/"),
        ("zh.html", "", "already uses the address zh/"),
        ("my page.html", "", "letters, digits and hyphens"),
        ("faq.html", "\n{% if %}", "faq.html, line 2"),
        ("faq.html", "{{ 1 / 0 }}", "faq.html cannot be rendered: division by zero"),
        ("faq.html", "{{ nothing }}", "faq.html cannot be rendered: 'nothing' is undefined"),
    ],
)
def test_a_bad_page_is_named(fork, name, source, message):
    Path("pages", name).write_text(source)
    assert message in fails(*fork)


def test_a_mistyped_folder_of_pages_is_named(small_dump):
    Path("vnrank.toml").write_text('[site]\npages = "pgaes"')
    message = fails("build", "--dump", small_dump.path)
    assert "site.pages" in message and "no folder pgaes" in message


def test_a_site_that_is_built_into_the_pages_folder_is_not_read_as_pages(small_dump):
    for _ in range(2):
        succeeds("build", "--dump", small_dump.path, "--out", "pages")
    assert not Path("pages/index").exists()


def test_an_accent_is_made_readable_on_both_themes():
    assert accent_styles("#ffffff") == ":root { --accent-on-light: #616161; --accent-on-dark: #ffffff; }"
