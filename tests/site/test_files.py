"""What a built site holds, and what it must not."""

import html
import json
import re
import zlib
from collections import Counter, defaultdict
from datetime import date
from xml.etree import ElementTree

import pytest

from tests import awkward
from tests.commands import rows
from vnrank.ranking.registry import METHODS
from vnrank.sources.sample.words import SEXUAL_TAG, SPOILER_TAG


@pytest.fixture(scope="module")
def counted(site_dump):
    """Title -> user -> vote, read without vnrank."""
    ignored = {user["id"] for user in site_dump.read("users") if user["ign_votes"] == "t"}
    votes = defaultdict(dict)
    for entry in site_dump.read("ulist_vns"):
        if entry["vote"] != r"\N" and entry["uid"] not in ignored:
            votes[entry["vid"]][entry["uid"]] = int(entry["vote"])
    return {title: voters for title, voters in votes.items() if len(voters) >= 30}


def test_rankings_csv(site, counted):
    table = rows(site / "data/rankings.csv")
    columns = [column for key in METHODS for column in (key, f"{key}_rank")]
    assert list(table[0]) == ["id", "title", "votes", *columns, "strength_rank_low", "strength_rank_high", "games"]
    assert {row["id"]: int(row["votes"]) for row in table} == {title: len(votes) for title, votes in counted.items()}
    assert table == sorted(table, key=lambda row: (int(row["strength_rank"]), int(row["id"][1:])))
    for key in METHODS:
        scores = sorted((float(row[key]) for row in table), reverse=True)
        assert all(int(row[f"{key}_rank"]) == scores.index(float(row[key])) + 1 for row in table)
    titles = {row["id"]: row["title"] for row in table}
    assert (titles["v1"], titles["v2"]) == (awkward.MARKUP, f"'{awkward.FORMULA}")


def test_build_json(site, counted):
    record = json.loads((site / "data/build.json").read_text())
    lists = list(counted.values())
    assert record["dump_timestamp"] == "2026-10-01T08:00:00+00:00"
    assert (record["titles"], record["votes"]) == (len(lists), sum(map(len, lists)))
    assert record["voters"] == len(set().union(*lists))
    assert record["pairs"] == sum(len(a.keys() & b.keys()) >= 5 for i, a in enumerate(lists) for b in lists[:i])


@pytest.mark.parametrize(("name", "extras"), [("similar", ["swing"]), ("next", ["s1", "s2"])])
def test_lists_are_ordered_and_shown_on_the_pages(site, name, extras):
    table = rows(site / f"data/{name}.csv")
    assert list(table[0]) == ["id", "position", "other", "score", *extras]
    assert max(Counter(row["id"] for row in table).values()) == 20
    own = [row for row in table if row["id"] == "v2"]
    assert [int(row["position"]) for row in own] == list(range(1, len(own) + 1))
    assert own == sorted(own, key=lambda row: -float(row["score"]))
    lists = re.findall(r'<ol class="cards">(.*?)</ol>', (site / "v2/index.html").read_text("utf-8"))
    assert re.findall(r'href="\.\./(v\d+)/"', lists[name == "next"]) == [row["other"] for row in own[:10]]


def test_a_title_page_counts_its_head_to_heads(site, counted):
    duels = re.findall(r'\?a=v2&amp;b=(v\d+)">(\d+)–(\d+) / (\d+)<', (site / "v2/index.html").read_text("utf-8"))
    assert duels
    for other, *shown in duels:
        margins = [vote - counted[other][user] for user, vote in counted["v2"].items() if user in counted[other]]
        assert list(map(int, shown)) == [sum(m > 0 for m in margins), sum(m < 0 for m in margins), len(margins)]


def test_nothing_private_flagged_or_adult_is_anywhere(site, site_dump):
    files = [file for file in site.rglob("*") if file.is_file()]
    everything = b"\n".join(zlib.decompress(f.read_bytes()) if f.suffix == ".bin" else f.read_bytes() for f in files)
    assert f"/{awkward.SAFE_COVER}.jpg".encode() in everything
    covers = [f"{number}.jpg" for number in (awkward.FLAGGED_COVER, awkward.UNVOTED_COVER)]
    for secret in [*covers, SEXUAL_TAG, SPOILER_TAG, "sample-voter", awkward.PRIVATE_NOTE, str(site_dump.path)]:
        assert secret.encode() not in everything
    assert b"<img src=x" not in b"".join(file.read_bytes() for file in files if file.suffix in (".html", ".xml"))


def test_the_sitemap_lists_every_page(site):
    listed = {node.text for node in ElementTree.parse(site / "sitemap.xml").findall(".//{*}loc")}
    pages = (page.relative_to(site).as_posix().removesuffix("index.html") for page in site.rglob("index.html"))
    assert listed == {f"https://example.org{awkward.BASE_PATH}{page}" for page in pages}


def test_the_feed_has_an_entry_for_the_day(site):
    [entry] = ElementTree.parse(site / "ja/feed.xml").findall("{*}entry")
    assert date.fromisoformat(entry.find("{*}updated").text[:10]) == date(2026, 10, 1)
    links = [link.get("href") for link in entry.findall(".//{*}a")]
    assert links and all(re.fullmatch(rf"https://example.org{awkward.BASE_PATH}ja/v\d+/", link) for link in links)


def test_the_methods_page_shows_the_evaluation(site):
    tables = json.loads((site.parent / "evaluation.json").read_text())["tables"]
    page = html.unescape(re.sub("</?b>", "", (site / "methods/index.html").read_text("utf-8")))
    assert f"SciRanking's blend</th><td>{tables['rankings']['sciranking_blend']['accuracy']:.3f}<" in page
    assert f"For you, as shown</th><td>{tables['picks']['picks']['recall']:.3f}<" in page


def test_vectors_open_in_gensim(site, counted):
    models = pytest.importorskip("gensim.models")
    assert set(models.KeyedVectors.load_word2vec_format(str(site / "data/vectors.txt")).index_to_key) == set(counted)
