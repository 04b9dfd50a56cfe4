"""VNDB's rules, on cases worked by hand."""

import numpy as np
import pytest

from tests.dumps import DumpFolder
from vnrank.model.traits import title_facts
from vnrank.sources.vndb.load import read_folder
from vnrank.sources.vndb.tables import read_tables
from vnrank.sources.vndb.tags import tag_scores


@pytest.fixture
def catalogue(tmp_path):
    return lambda *count, **tables: read_folder(DumpFolder.tiny(tmp_path, *count, **tables).path).catalogue


def first(catalogue):
    return catalogue.records(np.array([1]))[0]


def releases(*rows):
    """Releases of v1. Each row may hold the columns of any of the release tables."""
    rows = [
        {"id": f"r{n}", "vid": "v1", "released": 20100101, "platform": "win", "pid": "p1"} | row
        for n, row in enumerate(rows, 1)
    ]
    return dict.fromkeys(
        ["releases", "releases_vn", "releases_titles", "releases_platforms", "releases_producers"], rows
    )


def test_the_main_title_is_in_the_original_language(catalogue):
    names = [{"id": "v1", "lang": "en", "title": "Star"}, {"id": "v1", "title": "星", "latin": "Hoshi"}]
    title = first(catalogue(vn=[{"id": "v1", "alias": r"one\n two words \n", "c_rating": 853}], vn_titles=names))
    assert (title.romanised, title.original, title.aliases, title.rating) == ("Hoshi", "星", ["one", "two words"], 8.53)
    assert [name["title"] for name in title.names] == ["Star", "星"]


def test_each_fact_counts_its_own_releases(catalogue):
    tables = releases(
        {"released": 20010101, "rtype": "trial", "lang": "de", "platform": "dos", "pid": "p2", "freeware": "t"},
        {
            "released": 20020202,
            "official": "f",
            "patch": "t",
            "lang": "ru",
            "platform": "lin",
            "pid": "p3",
            "freeware": "t",
        },
        {"released": 20039999, "minage": 18, "has_ero": "t"},
        {"released": 0, "lang": "xx-new", "platform": "new", "minage": 15},
        {"released": 20269999, "lang": "fr", "platform": "swi", "minage": 0},
        {"lang": "es", "mtl": "t", "pid": "p4", "developer": "f"},
    )
    title = first(catalogue(**tables))
    assert (title.released, title.year) == (20039999, 2003)
    assert title.languages == ["ja", "ru", "xx-new"]
    assert title.platforms == ["lin", "new", "win"]
    assert title.developers == [1, 2]
    assert (title.min_age, title.all_ages, title.free) == (15, True, False)


@pytest.mark.parametrize(
    "release", [{"minage": 18}, {"minage": 15, "has_ero": "t"}, {}, {"minage": 0, "rtype": "trial"}]
)
def test_all_ages_needs_a_rated_edition_without_adult_scenes(catalogue, release):
    assert not first(catalogue(**releases(release))).all_ages


def test_a_title_to_be_announced_has_no_year(catalogue):
    title = first(catalogue(**releases({"released": 99999999})))
    assert (title.year, title.languages) == (None, [])


@pytest.mark.parametrize(
    ("minutes", "voters", "expected"), [(119, 1, 1), (120, 1, 2), (3000, 4, 5), (50, 0, 3), (r"\N", 2, 3)]
)
def test_length_votes_beat_the_length_class(catalogue, minutes, voters, expected):
    assert (
        first(catalogue(1, vn=[{"id": "v1", "c_length": minutes, "c_lengthnum": voters, "length": 3}])).length
        == expected
    )


@pytest.mark.parametrize(
    ("image", "address"),
    [
        ({"c_sexual_avg": 40, "c_violence_avg": 40}, "https://t.vndb.org/cv/05/12305.jpg"),
        ({"width": 257}, "https://t.vndb.org/cv.t/05/12305.jpg"),
        ({"height": 401}, "https://t.vndb.org/cv.t/05/12305.jpg"),
        ({"c_sexual_avg": 41}, None),
        ({"c_violence_avg": 41}, None),
        ({"c_votecount": 0}, None),
        ({"id": "sf12305"}, None),
    ],
)
def test_only_safe_covers_have_an_address(catalogue, image, address):
    tables = {"vn": [{"id": "v1", "c_image": "cv12305"}], "images": [{"id": "cv12305"} | image]}
    assert first(catalogue(1, **tables)).cover == address


def tag_vote(tag, vote, user="u1", **more):
    return {"tag": f"g{tag}", "vid": "v1", "uid": user, "vote": vote, **more}


def test_tag_scores_and_spoiler_levels(tmp_path):
    votes = [
        *(tag_vote(1, 3), tag_vote(1, 2, r"\N"), tag_vote(1, -1), tag_vote(1, -3, "u2"), tag_vote(1, -3, ignore="t")),
        *(tag_vote(2, 3), tag_vote(2, -1)),
        tag_vote(3, 1),
        *(tag_vote(4, 2, spoiler=level) for level in (0, 0, 0, 1, 1)),
        *(tag_vote(5, 2, spoiler=level) for level in (0, 1, r"\N")),
        *(tag_vote(6, 2, spoiler=level) for level in (1, 1, 2)),
    ]
    tags = [{"id": f"g{n}", "defaultspoil": 2 * (n in (3, 4))} for n in range(1, 7)]
    users = [{"id": "u1", "ign_votes": "t"}, {"id": "u2", "perm_tag": "f"}]
    tables = read_tables(DumpFolder.tiny(tmp_path, tags=tags, tags_vn=votes, users=users).path)
    found = {tag: (round(score, 2), spoiler) for _, tag, score, spoiler in tag_scores(tables).rows()}
    assert found == {1: (0.83, 0), 3: (1, 2), 4: (2, 0), 5: (2, 1), 6: (2, 2)}


def test_parents_inherit_from_tags_that_are_fit_to_show(catalogue):
    special = {1: {"searchable": "f"}, 5: {"cat": "ero"}, 7: {"defaultspoil": 1}}
    parents = [(2, 1), (3, 2), (4, 2), (4, 3), (5, 8), (6, 5), (7, 8)]
    tags = catalogue(
        tags=[{"id": f"g{n}"} | special.get(n, {}) for n in range(1, 9)],
        tags_parents=[{"id": f"g{child}", "parent": f"g{parent}"} for child, parent in parents],
        tags_vn=[tag_vote(3, 1), tag_vote(4, 3), tag_vote(5, 3), tag_vote(6, 3), tag_vote(7, 3)],
    ).tags
    assert tags.direct["tag"].to_list() == [4, 3]
    # g4 reaches g2 by two paths and g3 by one.
    assert dict(tags.inherited.select("tag", "score").rows()) == pytest.approx({4: 3, 3: 2, 2: 7 / 3})
    assert not {5, 6} & set(tags.names["id"])


def series(catalogue, years, *links):
    dated = [{"id": f"r{n}", "vid": f"v{n}", "released": year * 10000 + 101} for n, year in enumerate(years, 1)]
    relations = [
        {"id": f"v{a}", "vid": f"v{b}", "relation": kind, "official": official} for a, kind, b, official in links
    ]
    return catalogue(len(years), releases=dated, releases_vn=dated, vn_relations=relations)


@pytest.mark.parametrize(
    ("years", "links", "order"),
    [
        ([2000, 2005, 2001], [(1, "preq", 2, "t"), (1, "fan", 3, "t")], [2, 1, 3]),
        ([2000, 2005, 2001], [(1, "seq", 2, "t"), (3, "par", 1, "t")], [1, 3, 2]),
        (
            [2003, 2002, 2004, 1999],
            [(1, "seq", 2, "t"), (2, "seq", 3, "t"), (3, "seq", 1, "t"), (3, "seq", 4, "t")],
            [2, 3, 4, 1],
        ),
        ([2000, 2001, 2002], [(1, "seq", 2, "f"), (1, "ser", 3, "t"), (1, "seq", 99, "t")], [1]),
    ],
    ids=["links before dates", "dates among siblings", "a cycle", "links that make no series"],
)
def test_reading_order(catalogue, years, links, order):
    titles = series(catalogue, years, *links).titles
    assert titles.filter(series=titles["series"][0]).sort("part")["id"].to_list() == order


def test_a_series_starts_at_its_first_ranked_title(catalogue):
    chain = series(catalogue, [2000] * 5, (1, "seq", 2, "t"), (2, "seq", 3, "t"), (3, "seq", 4, "t"))
    facts = title_facts(chain, np.array([2, 4, 5]))
    assert facts.start.tolist() == [0, 0, 2]
