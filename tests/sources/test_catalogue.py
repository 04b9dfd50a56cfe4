"""VNDB's rules, on cases worked by hand."""

from types import SimpleNamespace

import numpy as np
import pytest

from tests.dumps import DumpFolder
from vnrank.catalogue.tags import title_tags
from vnrank.site import addresses
from vnrank.sources.vndb.load import read_folder
from vnrank.sources.vndb.tables import read_tables
from vnrank.sources.vndb.tags import tag_scores


@pytest.fixture
def catalogue(tmp_path):
    return lambda *count, **tables: read_folder(DumpFolder.tiny(tmp_path, *count, **tables).path).catalogue


def first(catalogue):
    return SimpleNamespace(**catalogue.titles.row(0, named=True))


def releases(*rows):
    """Releases of v1. Each row may hold the columns of any of the release tables."""
    rows = [
        {"id": f"r{n}", "vid": "v1", "released": 20100101, "platform": "win", "pid": "p1"} | row
        for n, row in enumerate(rows, 1)
    ]
    tables = ["releases", "releases_vn", "releases_titles", "releases_platforms", "releases_producers"]
    return dict.fromkeys(tables, rows) | {"producers": [{"id": f"p{n}"} for n in range(1, 10)]}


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
    found = catalogue(**tables)
    title, editions = first(found), found.editions.filter(title_id=1)
    assert (title.released, title.year) == (20039999, 2003)
    assert set(editions["languages"].explode()) == {"ja", "ru", "xx-new"}
    assert set(editions["platforms"].explode()) == {"lin", "new", "win"}
    assert title.developers == [1, 2]
    assert (editions["min_age"].min(), title.all_ages, editions["is_free"].any()) == (15, True, False)


@pytest.mark.parametrize(
    "release", [{"minage": 18}, {"minage": 15, "has_ero": "t"}, {}, {"minage": 0, "rtype": "trial"}]
)
def test_all_ages_needs_a_rated_edition_without_adult_scenes(catalogue, release):
    assert not first(catalogue(**releases(release))).all_ages


def test_a_developer_that_the_dump_lacks_is_left_out(catalogue):
    assert first(catalogue(**releases({"pid": "p999"}, {"pid": "p1"}))).developers == [1]


def test_a_cancelled_title_is_not_expected(tmp_path):
    dump = DumpFolder.tiny(tmp_path, **releases({"released": 99999999}))
    dump.write("vn", [row | {"devstatus": 2} for row in dump.read("vn")])
    assert not first(read_folder(dump.path).catalogue).is_expected


def test_a_title_to_be_announced_has_no_year(catalogue):
    found = catalogue(**releases({"released": 99999999}))
    assert (first(found).year, found.editions.height) == (None, 0)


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
    title = first(catalogue(1, **tables))
    assert (title.cover and addresses.cover(title.cover, title.has_thumbnail)) == address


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


def test_the_developer_of_the_first_release_leads(catalogue):
    port, original = {"released": 20170101, "pid": "p1"}, {"released": 20091210, "pid": "p9"}
    title = first(catalogue(**releases(port, port, original)))
    assert (title.developers, title.first_developers) == ([9, 1], [9])


@pytest.mark.parametrize(
    ("others", "adult"),
    [
        ([], False),
        ([{"minage": 18}], True),
        ([{"minage": 18, "patch": "t", "has_ero": "t"}], True),
        ([{"minage": 18, "patch": "t", "official": "f"}], False),
        ([{"minage": 18, "released": 20270101}], False),
    ],
)
def test_an_adult_edition_is_known_beside_an_all_ages_one(catalogue, others, adult):
    title = first(catalogue(**releases({"minage": 0}, *others)))
    assert (title.all_ages, title.adult) == (True, adult)


@pytest.mark.parametrize(("released", "expected"), [(20261006, False), (20261007, True), (20269999, True), (0, False)])
def test_a_date_after_the_dumps_is_expected(catalogue, released, expected):
    assert first(catalogue(**releases({"released": released}))).is_expected == expected


def test_a_translation_is_dated_by_its_first_complete_release(catalogue):
    tables = releases(
        {"released": 20100101},
        {"released": 20150101, "lang": "en", "rtype": "partial"},
        {"released": 20160101, "lang": "en", "official": "f", "patch": "t"},
        {"released": 20200101, "lang": "en"},
        {"released": 20200101, "lang": "de", "mtl": "t"},
        {"released": 20270101, "lang": "fr"},
    )
    assert catalogue(**tables).translations.rows() == [(1, "en", 20160101)]


def test_credits_under_an_alias_go_to_the_person(catalogue):
    names = [{"id": "s1", "aid": 1, "name": "Pen name"}, {"id": "s1", "aid": 2, "name": "本名", "latin": "Honmyou"}]
    credits = [
        *({"id": "v1", "aid": 1, "role": "scenario"}, {"id": "v2", "aid": 2, "role": "chardesign"}),
        *({"id": "v2", "aid": 1, "role": "art"}, {"id": "v3", "aid": 1, "role": "translator"}),
        {"id": "v3", "aid": 1, "role": "director", "eid": 0},
    ]
    found = catalogue(staff=[{"id": "s1", "main": 2}], staff_alias=names, vn_staff=credits)
    assert sorted(found.credits.rows()) == [(1, 1, "writer", ["scenario"]), (2, 1, "artist", ["art", "chardesign"])]
    [(id, romanised, original, aliases)] = found.people.rows()
    assert (id, romanised, original, set(aliases)) == (1, "Honmyou", "本名", {"Pen name"})


def test_only_official_links_between_known_titles_count(catalogue):
    links = [("v2", "seq", "t"), ("v3", "seq", "f"), ("v99", "seq", "t"), ("v1", "seq", "t"), ("v3", "char", "t")]
    rows = [{"id": "v1", "vid": vid, "relation": kind, "official": official} for vid, kind, official in links]
    assert catalogue(vn_relations=rows).relations.drop("released").rows() == [(1, "seq", 2), (2, "preq", 1)]


def test_parents_inherit_from_shown_tags_and_remember_the_others(catalogue):
    special = {1: {"searchable": "f"}, 5: {"cat": "ero"}, 7: {"defaultspoil": 1}}
    parents = [(2, 1), (3, 2), (4, 2), (4, 3), (5, 8), (6, 5), (7, 9)]
    tags = catalogue(
        tags=[{"id": f"g{n}"} | special.get(n, {}) for n in range(1, 10)],
        tags_parents=[{"id": f"g{child}", "parent": f"g{parent}"} for child, parent in parents],
        tags_vn=[tag_vote(3, 1), tag_vote(4, 3), tag_vote(5, 3), tag_vote(6, 3), tag_vote(7, 3)],
    ).tags
    own = title_tags(tags, np.array([1]))

    def by_id(matrix):
        return {id: value for id, value in zip(own.ids.tolist(), matrix.toarray()[0], strict=True) if value}

    assert by_id(own.direct) == {3: 1, 4: 3}
    # g4 reaches g2 by two paths and g3 by one.
    assert by_id(own.inherited) == pytest.approx({4: 3, 3: 2, 2: 7 / 3})
    assert set(by_id(own.concealed)) == {7, 8, 9}
    assert not {5, 6} & set(tags.names["id"])


def test_only_story_tags_are_shown_and_a_few_plain_ones_offered(catalogue):
    theme, character, plot, kind = 1, 20, 24, 285
    tree = {
        19: ("Mystery", [theme]),
        900: ("Murder Mystery", [19]),
        kind: ("Type", [plot]),
        596: ("Nakige", [character, kind]),
        901: ("Heroine's Body", [character]),
        902: ("Witch Heroine", [19, character]),
        903: ("No Sexual Content", [plot]),
        134: ("Female Protagonist", [character]),
    }
    roots = [{"id": f"g{id}", "searchable": "f"} for id in (theme, character, plot)]
    links = [
        {"id": f"g{id}", "parent": f"g{parent}", "main": "f" if place else "t"}
        for id, (_, parents) in tree.items()
        for place, parent in enumerate(parents)
    ]
    rows = [{"id": f"g{id}", "name": name} for id, (name, _) in tree.items()]
    names = catalogue(tags=roots + rows, tags_parents=links).tags.names
    assert set(names.filter("is_story")["id"]) == {19, 900, kind, 596}
    assert set(names.filter("is_offered")["id"]) == {19, 900, kind, 596, 134}
    assert set(names.filter("is_genre")["id"]) == {19, 596}
