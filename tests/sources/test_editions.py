"""What the catalogue says of editions, lists and tags, on the cases of tests/cases.py."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from tests import cases
from tests.dumps import DumpFolder
from tests.sources.test_catalogue import releases
from vnrank.sources.vndb.load import read_folder
from vnrank.sources.vndb.tables import COLUMNS, OPTIONAL_TABLES


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    dump = read_folder(cases.cases_dump(tmp_path_factory.mktemp("cases")).path)
    assert not dump.skipped_rows
    return dump.catalogue


def title(known, id):
    return SimpleNamespace(**known.titles.filter(id=id).row(0, named=True))


def editions(known, id, *columns):
    return known.editions.filter(title_id=id).select(columns).rows()


def ids_where(rows, *conditions, column="title_id"):
    return set(rows.filter(*conditions)[column])


ENGLISH = pl.col("languages").list.contains("en")


def test_a_partial_or_machine_translation_is_no_edition(known):
    assert ids_where(known.editions, ENGLISH) == {1, 2, 3, 4, 80, 82}
    lesser = known.lesser_releases.filter(ENGLISH).select("title_id", "is_partial", "is_machine")
    assert lesser.rows() == [(5, False, True), (61, True, False)]


def test_an_edition_keeps_its_languages_and_platforms_together(known):
    assert editions(known, 2, "languages", "platforms", "is_official", "is_patch") == [
        (["ja"], ["win"], True, False),
        (["en"], ["win"], False, True),
        (["ja"], ["swi"], True, False),
    ]
    assert editions(known, 1, "voiced") == [("fully",), ("unknown",)]


def test_a_patch_has_the_price_and_the_age_of_its_game(known):
    patches = known.editions.filter("is_patch").select("title_id", "is_free", "min_age", "is_all_ages")
    assert patches.rows() == [(2, False, 0, True), (3, False, 18, False), (4, True, 0, True)]


@pytest.mark.parametrize(
    ("mild_game", "patch", "is_adult"),
    [
        ({"platform": "swi"}, {"minage": 0}, True),
        ({"released": 20200101}, {"minage": 0}, True),
        ({"rtype": "partial"}, {"minage": 0}, True),
        ({}, {}, True),
        ({}, {"minage": 0}, False),
    ],
)
def test_a_patch_is_for_all_ages_only_if_it_can_be_for_such_a_game(tmp_path, mild_game, patch, is_adult):
    tables = releases(cases.ADULT, {"minage": 0} | mild_game, cases.FAN_PATCH | patch)
    found = read_folder(DumpFolder.tiny(tmp_path, **tables).path).catalogue.editions.filter("is_patch")
    assert found.select("is_adult", "is_all_ages").rows() == [(is_adult, not is_adult)]


def test_adult_titles_fail_safe_and_a_box_does_not_make_one(known):
    assert ids_where(known.titles, "adult", column="id") == {3, 6, 56, 57, 60}
    assert editions(known, 59, "is_bundle", "is_adult") == [(False, False), (True, True)]


@pytest.mark.parametrize(("vote", "age", "is_adult"), [(1, 12, False), (2, 12, True), (1, None, True)])
def test_a_faint_tag_of_adult_content_gives_way_to_a_rated_edition(tmp_path, vote, age, is_adult):
    tags = {
        "tags": [{"id": "g214", "cat": "ero"}],
        "tags_vn": [{"vid": "v1", "tag": "g214", "uid": "u1", "vote": vote}],
    }
    found = read_folder(DumpFolder.tiny(tmp_path, **tags, **releases({"minage": age})).path).catalogue
    assert (title(found, 1).mainly_adult, title(found, 1).adult) == (is_adult, is_adult)


def test_a_title_without_an_edition_is_described_by_its_partial_releases(known):
    episode = title(known, 64)
    assert (episode.all_ages, editions(known, 64, "languages")) == (True, [])
    assert [title(known, id).status for id in (1, 20, 21)] == ["finished", "in_development", "cancelled"]
    assert known.lesser_releases.filter(title_id=20)["stores"][0][0]["site"] == "steam"


def test_a_fans_name_is_only_an_alias(known):
    named = title(known, 15)
    assert ([name["title"] for name in named.names], named.aliases) == (["Monogatari"], [cases.FAN_NAME])


def test_vndbs_rank_counts_the_titles_that_we_do_not_rank(known):
    assert [title(known, id).vndb_rank for id in (71, 1, 2)] == [1, 2, 3]


def test_links_lead_to_known_sites_and_adult_ones_are_marked(known):
    assert [tuple(link.values()) for link in editions(known, 1, "stores")[1][0]] == [
        ("steam", "https://store.steampowered.com/app/123450/", False),
        ("mg", "https://www.mangagamer.com/r18/detail.php?product_code=777", True),
        ("website", "https://example.org/whole?a=1&b=2", False),
    ]
    assert [link["is_adult"] for link in editions(known, 3, "stores")[0][0]] == [True]


def test_a_value_cannot_lead_to_another_site(tmp_path):
    good = [("itch", "maker/game"), ("dmm", "dlsoft.dmm.co.jp/detail/x_1/"), ("website", "HTTP://example.org/$1")]
    bad = [("itch", "example.org#/game"), ("dmm", "dmm.com.example.org/"), ("dmm", "example.org/dmm.com/")]
    bad += [("steam", "../1"), ("steam", ""), ("website", "//example.org"), ("website", 'https://example.org/"><b>')]
    bad += [("website", r"data:,\nhttps://example.org"), ("website", "ftp://example.org")]
    links = [{"id": id, "site": site, "value": value} for id, (site, value) in enumerate(good + bad)]
    linked = [{"id": "r1", "link": link["id"]} for link in links]
    dump = DumpFolder.tiny(tmp_path, **releases({}), extlinks=links, releases_extlinks=linked)
    assert [link["url"] for link in read_folder(dump.path).catalogue.editions["stores"][0]] == [
        "https://maker.itch.io/game",
        "https://dlsoft.dmm.co.jp/detail/x_1/",
        "HTTP://example.org/$1",
    ]


def test_each_language_has_the_day_on_which_it_first_came_out_whole(known):
    firsts = known.first_editions.filter(pl.col("title_id").is_in([2, 61, 71]))
    assert firsts.rows() == [(2, "en", 20150101), (2, "ja", 20100101), (61, "ja", 20100101)]


def test_a_mainly_adult_title_has_no_synopsis_and_no_screenshots(known):
    assert known.synopses(np.array(list(cases.NAMES))) == {1: (cases.SYNOPSIS, cases.SOURCE)}
    assert known.synopses(np.array([2])) == {}
    assert known.screenshots.select("title_id", "image").rows() == [(1, cases.SAFE_SHOT)]


def test_the_share_dropped_is_of_trusted_accounts(known):
    whole, unread = title(known, 1), title(known, 71)
    assert (whole.ended, whole.dropped_share, whole.usual_dropped_share, whole.wishes) == (40, 0.25, 0.1, 3)
    assert (title(known, 2).dropped_share, unread.dropped_share, unread.usual_dropped_share) == (0, None, None)


@pytest.mark.parametrize(("count", "share"), [(29, None), (30, 1)])
def test_the_share_dropped_needs_thirty_entries(tmp_path, count, share):
    entries = [{"uid": f"u{n}", "vid": "v1", "vote": r"\N", "labels": "{4}"} for n in range(count)]
    dump = DumpFolder.tiny(tmp_path, ulist_vns=entries, users=[{"id": row["uid"]} for row in entries])
    assert title(read_folder(dump.path).catalogue, 1).dropped_share == share


def test_tags_have_plain_words_that_name_nothing_sexual(known):
    mystery = known.tags.names.filter(id=19).select("aliases", "description")
    assert mystery.rows() == [(["Whodunit"], "A puzzle to solve.\nClues help.")]


def test_a_tag_outlives_a_deleted_parent_if_it_has_another(known):
    assert ids_where(known.tags.names, "is_story", column="id") == {19, 301, 305}
    assert known.tags.broader.rows() == [(301, 19), (305, 19)]


def test_sexual_tags_are_kept_apart_with_the_titles_under_them(known):
    assert known.sexual_tags.titles_with(np.array([1, 2, 3])).rows() == [
        (513, cases.SEXUAL_TAG, [cases.SEXUAL_ALIAS], [2, 3]),
        (514, "Narrower Than That", [], [2]),
    ]
    assert not set(known.sexual_tags.names["id"]) & set(known.tags.names["id"])


def test_a_dump_without_the_optional_tables_and_columns_is_read_and_says_so(tmp_path):
    dump = cases.cases_dump(tmp_path)
    for table, columns in COLUMNS.items():
        rows, header = dump.read(table), [name for name, kind in columns.items() if kind.if_absent is None]
        dump.file(f"{table}.header").write_text("\t".join(header))
        dump.file(table).write_text("".join("\t".join(row[name] for name in header) + "\n" for row in rows))
        if table in OPTIONAL_TABLES:
            dump.file(table).unlink()
    found = read_folder(tmp_path)
    assert {"extlinks: the dump has no such table", "releases: the dump has no column voiced"} < set(found.skipped_rows)
    assert editions(found.catalogue, 1, "languages", "stores") == [(["ja"], []), (["en"], [])]
    assert (title(found.catalogue, 1).wishes, found.catalogue.synopses(np.array([1]))) == (0, {})


def test_a_fault_in_an_entry_without_a_vote_stops_nothing(tmp_path):
    entries = [{"uid": "u1", "vid": vid, "vote": r"\N", "added": "soon"} for vid in ("v1", "v1", "v77", "x")]
    [skipped] = read_folder(DumpFolder.tiny(tmp_path, ulist_vns=entries).path).skipped_rows
    assert skipped.startswith("ulist_vns, row 4: vid is 'x'")
