"""What a built site holds, and what it must not."""

import json
import re
import zlib
from collections import Counter, defaultdict
from datetime import date
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tests import awkward, worked
from tests.commands import rows
from tests.pages import Page
from vnrank.check.links import link_checker
from vnrank.ranking.registry import METHODS
from vnrank.site.staging import files_in
from vnrank.sources.sample.words import CHARACTER_TAG, SEXUAL_TAG, SPOILER_TAG

# Programs read these columns by name.
KEYS = [
    *("strength", "ponet_total", "ponet_percentage", "ponet_simple", "scientific", "scientific_percentile"),
    *("percentile", "vndb"),
    *(
        f"{ranker}_{score}"
        for ranker in ("massey", "colley", "keener", "od", "difference", "markov_rv", "markov_rdv", "markov_sdv")
        for score in ("preference", "mean", "geomean", "percentile", "geopercentile")
    ),
]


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
    assert list(METHODS) == KEYS
    columns = [column for key in KEYS for column in (key, f"{key}_rank")]
    last = ["strength_rank_low", "strength_rank_high", "games", "provisional"]
    assert list(table[0]) == ["id", "title", "votes", *columns, *last]
    assert {row["id"]: int(row["votes"]) for row in table} == {title: len(votes) for title, votes in counted.items()}
    assert table == sorted(table, key=lambda row: (int(row["strength_rank"]), int(row["id"][1:])))
    for key in METHODS:
        scores = sorted((float(row[key]) for row in table), reverse=True)
        assert all(int(row[f"{key}_rank"]) == scores.index(float(row[key])) + 1 for row in table)
    titles = {row["id"]: row["title"] for row in table}
    assert (titles["v1"], titles["v2"]) == (awkward.MARKUP, f"'{awkward.FORMULA}")


def test_the_api_and_a_titles_page_give_the_range_of_the_csv(site):
    api = {}
    for path in site.glob("api/titles/*.json"):
        api |= json.loads(path.read_text("utf-8"))["titles"]
    table = rows(site / "data/rankings.csv")
    ranges = {row["id"]: [int(row["strength_rank_low"]), int(row["strength_rank_high"])] for row in table}
    assert {id: title["range"] for id, title in api.items()} == ranges
    id, (low, high) = list(ranges.items())[len(ranges) // 2]
    assert low < high and f"between #{low} and #{high}" in Page(site, id).text("#votes")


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
    # The page leaves out what it has already shown elsewhere.
    shown, links = Page(site, "v2").links(f"#{name} li > a"), [f"../{row['other']}/" for row in own]
    assert len(shown) >= 5 and shown == [link for link in links if link in shown]


def test_nothing_private_flagged_or_adult_is_anywhere(site, site_dump):
    files = [file for file in site.rglob("*") if file.is_file()]
    # That file is for the reader who types such a tag in order to avoid it.
    files = [file for file in files if file.name != "avoidable.bin"]
    everything = b"\n".join(zlib.decompress(f.read_bytes()) if f.suffix == ".bin" else f.read_bytes() for f in files)
    assert f"/{awkward.SAFE_COVER}.jpg".encode() in everything
    covers = [f"{number}.jpg" for number in (awkward.FLAGGED_COVER, awkward.UNVOTED_COVER)]
    for secret in [*covers, SEXUAL_TAG, CHARACTER_TAG, "sample-voter", awkward.PRIVATE_NOTE, str(site_dump.path)]:
        assert secret.encode() not in everything
    pages = b"".join(file.read_bytes() for file in files if file.suffix in (".html", ".xml"))
    assert b"<img src=x" not in pages and SPOILER_TAG.encode() not in pages


def test_the_sitemap_lists_every_page(site):
    listed = {node.text for node in ElementTree.parse(site / "sitemap.xml").findall(".//{*}loc")}
    pages = (page.relative_to(site).as_posix().removesuffix("index.html") for page in site.rglob("index.html"))
    assert listed == {f"https://example.org{awkward.BASE_PATH}{page}" for page in pages}


def test_the_feed_has_an_entry_for_the_day(site):
    entry = ElementTree.parse(site / "ja/feed.xml").find("{*}entry")
    assert date.fromisoformat(entry.find("{*}updated").text[:10]) == date(2026, 10, 1)
    content = BeautifulSoup(entry.find("{*}content[@type='html']").text, "html5lib")
    assert awkward.MARKUP in (name.text for name in content.select("cite"))
    links = [link["href"] for link in content.select("a")]
    assert links and all(re.fullmatch(rf"https://example.org{awkward.BASE_PATH}ja/v\d+/", link) for link in links)


def test_the_check_follows_the_links_in_a_feeds_entries(site):
    feed, files = (site / "feed.xml").read_bytes(), files_in(site)
    title = re.search(rb"/(v\d+)/&#34;", feed)[1].decode()
    base_url = f"https://example.org{awkward.BASE_PATH}"
    assert list(link_checker(site, files, base_url)("feed.xml", feed)) == []
    broken = link_checker(site, files - {f"{title}/index.html"}, base_url)("feed.xml", feed)
    assert list(broken) == [f"feed.xml has a broken link to {base_url}{title}/"]


def test_vectors_open_in_gensim(site, counted):
    models = pytest.importorskip("gensim.models")
    assert set(models.KeyedVectors.load_word2vec_format(str(site / "data/vectors.txt")).index_to_key) == set(counted)


def test_a_title_page_counts_its_head_to_heads(site, counted):
    duels = re.findall(r'\?a=v2&amp;b=(v\d+)">(\d+)–(\d+)<', (site / "v2/index.html").read_text("utf-8"))
    assert len(duels) == 4
    for other, *shown in duels:
        margins = [vote - counted[other][user] for user, vote in counted["v2"].items() if user in counted[other]]
        assert list(map(int, shown)) == [sum(m > 0 for m in margins), sum(m < 0 for m in margins)]


def test_the_methods_page_shows_the_evaluation(site):
    rows = Page(site, "methods").texts("tbody tr")
    for start in ("SciRanking's blend 0.", "For you, as shown 0.", "Predicted vote, as shown 1.", "New accounts, two"):
        assert any(row.startswith(start) for row in rows), start


def test_a_tags_page_lists_its_best_titles(site, sample):
    tags = sample.catalogue.tags
    [fantasy] = tags.names.filter(name="Fantasy")["id"]
    below = tags.paths.filter(ancestor_id=fantasy)["tag_id"].to_list()
    tagged = {f"v{id}" for id, tag, _, is_shown in tags.applied.rows() if tag in below and is_shown}
    best = [row["id"] for row in rows(site / "data/rankings.csv") if row["id"] in tagged]
    page = Page(site, f"g{fantasy}")
    assert (page.text("h1"), page.text(".lead").split(" · ")[0]) == ("Fantasy", f"{len(best)} titles")
    assert page.links(".shelf li > a") == [f"../{id}/" for id in best[:12]]
    assert "Dragons" in page.texts(".chips a") and f"../g{fantasy}/" in Page(site, "tags").links("h2 a")


def test_movers_say_how_many_they_leave_out(site, counted):
    movers = Page(site, "discover/movers")
    new_entries = len(counted.keys() - {f"v{id}" for id in worked.YESTERDAY})
    assert f"and {new_entries - 12} more" in movers.texts(".rest")
