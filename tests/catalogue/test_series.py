"""The rules of series, on small copies of the shapes that the best-known works have on VNDB."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest

from vnrank.catalogue.series import find_series
from vnrank.sources.vndb.relations import official_relations


def sequels(*ids):
    return [(first, "seq", second) for first, second in pairwise(ids)]


def make(titles, links):
    """`titles` maps an id to (year or yyyymmdd, votes); one without votes is unranked."""
    dates = [date * 10000 + 101 if 0 < date < 10000 else date for date, _ in titles.values()]
    rows = pl.DataFrame(links, {"id": pl.Int32, "relation": pl.String, "vid": pl.Int32}, orient="row")
    known = pl.DataFrame({"id": list(titles), "released": dates}).cast(pl.Int32)
    ids = sorted(id for id, (_, votes) in titles.items() if votes)
    relations = official_relations(rows.with_columns(official=True), known)
    return find_series(relations, np.array(ids), np.array([titles[id][1] for id in ids]))


def offered(series, *labelled, **more):
    return [step.ids for step in series.next_steps(*labelled, **more)]


def ways_in(series):
    return set(series.ids[series.standings.is_way_in].tolist())


def start_of(series, id):
    return series.ids[series.standings.start[np.searchsorted(series.ids, id)]]


def line_of(series, id):
    return [part[0] for part in series.lines[series.places[id].line].parts]


def test_a_crossover_fandisc_joins_nothing():
    fandiscs = [(93, "fan", 21343), (94, "fan", 21343), (67, "fan", 26390), (24, "fan", 26390)]
    series = make(
        {94: (2001, 900), 93: (2003, 5000), 92: (2006, 4800), 21343: (2017, 60)}
        | {67: (2002, 6000), 68: (2004, 4000), 24: (2007, 7000), 2153: (2009, 5000), 26390: (2019, 50)},
        [*sequels(93, 92), *sequels(67, 68), *sequels(24, 2153), *fandiscs],
    )
    assert ways_in(series) == {93, 94, 67, 24}
    assert [series.continuations([id]) for id in (93, 67, 24)] == [([92], [21343]), ([68], [26390]), ([2153], [26390])]
    assert len(set(series.standings.series[series.standings.is_way_in])) == 4


@pytest.mark.parametrize(("first", "prequel"), [(34, 27747), (10, 70), (15538, 22020)])
def test_a_prequel_that_was_made_later_is_read_later(first, prequel):
    series = make({first: (2004, 4000), prequel: (2021, 300)}, [(first, "preq", prequel)])
    assert (line_of(series, first), ways_in(series), start_of(series, prequel)) == ([first, prequel], {first}, first)
    assert series.continuations([first]) == ([prequel], [])


def test_extras_form_a_line_of_their_own():
    series = make(
        {15538: (2014, 6000), 17763: (2015, 4000), 18713: (2016, 3500), 22020: (2018, 2000)},
        [*sequels(15538, 18713), (15538, "fan", 17763), (17763, "preq", 22020)],
    )
    assert series.continuations([15538]) == ([18713], [17763])
    assert series.continuations([15538, 17763]) == ([18713], [22020])
    assert start_of(series, 22020) == 15538


def test_the_sequel_does_not_wait_for_a_fandisc():
    titles = {2002: (2009, 9000), 6618: (2011, 900), 17102: (2015, 4000)}
    series = make(titles, [(2002, "fan", 6618), *sequels(2002, 17102)])
    assert series.continuations([2002]) == ([17102], [6618])
    assert series.standings.is_extra.tolist() == [False, True, False]


@pytest.mark.parametrize(("votes", "expected"), [(1500, {515, 810}), (1499, {515})])
def test_a_later_part_that_far_more_people_read_is_also_a_way_in(votes, expected):
    series = make({515: (2005, 1000), 810: (2008, votes), 5922: (2013, 1600)}, sequels(515, 810, 5922))
    assert (ways_in(series), start_of(series, 810)) == (expected, 515)


RANCE = {1414: (1989, 300), 1427: (1990, 250), 1829: (1991, 240), 2040: (1993, 230), 487: (2006, 5000)}
RANCE |= {14022: (2013, 900), 18970: (2009, 800), 17642: (2015, 700)}
RANCE_LINKS = [*sequels(1414, 1427, 1829, 2040, 487), (1414, "alt", 14022), (1427, "alt", 18970), (1829, "alt", 17642)]


@pytest.mark.parametrize("read", [[1414, 1427, 1829], [14022, 18970, 17642], [1414, 17642]])
def test_either_version_of_a_part_counts_as_read(read):
    assert make(RANCE, RANCE_LINKS).continuations(read) == ([2040], [])


def test_the_best_known_version_is_offered():
    series = make(RANCE, RANCE_LINKS)
    assert (series.continuations([1414])[0], start_of(series, 487)) == ([18970], 14022)
    assert ways_in(series) == {1414, 14022, 487}


def test_an_alternative_that_continues_a_later_story_is_no_remake():
    titles = {1: (1995, 300), 2: (1996, 900), 3: (2014, 800), 4: (2018, 1000)}
    assert line_of(make(titles, [*sequels(1, 2), *sequels(1, 3, 4), (2, "alt", 4)]), 1) == [1, 2, 3, 4]


def test_an_anthology_does_not_fuse_the_works_that_it_retells():
    titles = {971: (2004, 400), 1493: (2007, 120), 1343: (2008, 760), 4852: (2010, 500)}
    series = make(titles, [(971, "alt", 1493), (1493, "alt", 1343), *sequels(1343, 4852)])
    assert (line_of(series, 4852), series.continuations([971])) == ([1343, 4852], ([], []))


def test_a_fandisc_is_no_version_of_its_own_parent():
    series = make({1: (2014, 70), 2: (2017, 250), 3: (2018, 70)}, [(1, "alt", 2), (1, "alt", 3), (2, "fan", 3)])
    assert (start_of(series, 3), series.continuations([2])) == (2, ([], [3]))


def test_whoever_has_read_a_part_has_got_that_far():
    series = make({711: (2001, 90), 715: (2002, 80), 716: (2004, 70), 717: (2007, 60)}, sequels(711, 715, 716, 717))
    assert series.continuations([715, 716]) == ([717], [])
    assert series.continuations([715, 716], given_up_ids=[716]) == ([], [])
    assert series.continuations([715, 716], given_up_ids=[715]) == ([717], [])


def test_titles_of_one_series_or_setting_are_in_no_order():
    series = make({248: (2000, 900), 17: (2002, 800), 13: (2004, 700)}, [(17, "ser", 248), (17, "set", 13)])
    assert ways_in(series) == {13, 17, 248}
    assert series.continuations([17]) == ([], [])


def test_an_unranked_part_is_named_and_never_stepped_over():
    series = make({1: (2000, 0), 2: (2001, 90), 3: (2002, 0), 4: (2003, 80)}, sequels(1, 2, 3, 4))
    assert (ways_in(series), offered(series, [2]), series.continuations([2])) == ({2}, [(3,)], ([], []))
    assert series.standings.has_earlier_part.tolist() == [True, True]


def test_a_way_in_may_have_an_earlier_part():
    titles = {515: (2005, 1000), 810: (2008, 6000), 9: (2009, 9000), 7: (2010, 50)}
    series = make(titles, [*sequels(515, 810), (515, "fan", 9)])
    assert ways_in(series) == {7, 9, 515, 810}
    assert series.ids[series.standings.has_earlier_part].tolist() == [9, 810]


@pytest.mark.parametrize(
    ("earlier", "later", "links_decide"),
    [
        (20180727, 20180727, True),
        (20180799, 20180701, True),
        (20189999, 20180101, True),
        (20189999, 20180799, True),
        (0, 20180727, True),
        (99999999, 99999999, True),
        (20180728, 20180727, False),
        (20180899, 20180727, False),
        (20199999, 20181231, False),
        (99999999, 20180727, False),
    ],
)
def test_sequel_links_decide_where_dates_cannot(earlier, later, links_decide):
    series = make({23190: (2017, 400), 25280: (earlier, 300), 24938: (later, 300)}, sequels(23190, 25280, 24938))
    assert line_of(series, 23190) == ([23190, 25280, 24938] if links_decide else [23190, 24938, 25280])


ATTORNEY = {711: (2001, 90), 715: (2002, 80), 7150: (2014, 40), 716: (2004, 70), 18267: (2016, 60), 23221: (2013, 30)}
ATTORNEY_LINKS = [*sequels(711, 715, 716, 18267), (715, "alt", 7150), (711, "alt", 23221)]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ({}, [(715, 7150)]),
        ({"refused_ids": [18267]}, [(715, 7150)]),
        ({"begun_ids": [716]}, [(715, 7150)]),
        *(({label: [23221]}, [(715, 7150)]) for label in ("refused_ids", "begun_ids", "dropped_ids")),
        ({"refused_ids": [7150]}, [(715,)]),
        ({"refused_ids": [715]}, []),
        ({"begun_ids": [7150]}, []),
        ({"dropped_ids": [715]}, []),
    ],
)
def test_only_finishing_or_dropping_is_progress(labels, expected):
    assert offered(make(ATTORNEY, ATTORNEY_LINKS), [711], **labels) == expected


def test_refusing_another_version_of_what_was_read_changes_nothing():
    titles = {2002: (2009, 9000), 17102: (2015, 4000), 23221: (2018, 900)}
    series = make(titles, [*sequels(2002, 17102), (2002, "alt", 23221)])
    assert offered(series, [2002], refused_ids=[23221]) == [(17102,)]


def test_a_step_holds_one_part_so_a_filter_cannot_reach_the_one_after():
    series = make({5154: (2011, 90), 7723: (2012, 80), 7724: (2013, 70)}, sequels(5154, 7723, 7724))
    assert series.next_steps([5154]) == [("part", 5154, (7723,))]


def test_the_next_part_of_a_line_of_extras_is_its_next_part():
    series = make({716: (2004, 90), 1719: (2009, 80), 6639: (2011, 70)}, [(716, "side", 1719), *sequels(1719, 6639)])
    assert (series.step_after(1719), series.step_after(716)) == (("part", 1719, (6639,)), None)


def test_a_family_is_joined_through_any_version_and_shown_in_order_of_release():
    titles = {382: (2008, 60), 22505: (20090226, 40), 2002: (20091015, 99), 5883: (2012, 50), 14018: (2014, 50)}
    titles |= {17102: (2015, 70), 17100: (2017, 0), 17101: (2022, 30)}
    settings = [(22505, "set", 2002), (2002, "set", 5883), (14018, "set", 17100), (17100, "set", 17101)]
    series = make(titles, [(382, "alt", 22505), *sequels(22505, 14018), *sequels(2002, 17102), *settings])
    assert series.family_of(382) == [(382, 22505), (2002,), (5883,), (14018,), (17102,), (17100,), (17101,)]
    assert series.first_of_series(5883) is None
    # The titles in between are later parts of other lines, or unranked.
    assert series.step_after(5883) == ("family", 5883, (17101,))
    assert series.step_after(17101) is None


def test_where_a_line_ends_its_family_goes_on():
    titles = {7014: (2010, 90), 7679: (2012, 80), 18334: (2017, 70), 1: (2017, 50)}
    series = make(titles, [*sequels(7014, 7679), (7679, "ser", 18334)])
    assert (series.step_after(7014).ids, series.step_after(7679)) == ((7679,), ("family", 7679, (18334,)))
    assert [series.first_of_series(id) for id in titles] == [None, None, 7014, None]
    assert ways_in(series) == {1, 7014, 18334} and series.family_of(1) == []
    assert offered(series, [7679, 18334]) == offered(series, [], [7679]) == []


def test_an_unknown_date_comes_last():
    assert line_of(make({1: (9999, 50), 2: (2005, 50), 3: (2001, 50)}, sequels(1, 2, 3)), 1) == [3, 2, 1]


@pytest.mark.parametrize("seed", range(40))
def test_any_tangle_of_links_gives_each_title_one_place_and_offers_nothing_already_read(seed):
    rng = np.random.default_rng(seed)
    titles = {id: (int(rng.integers(2000, 2005)), int(rng.integers(id == 1, 4)) * 50) for id in range(1, 11)}
    kinds = ["seq", "preq", "alt", "fan", "orig", "side", "par", "ser", "set"]
    series = make(titles, [(int(a), str(rng.choice(kinds)), int(b)) for a, b in rng.integers(1, 11, (14, 2))])
    assert sorted(id for line in series.lines for part in line.parts for id in part) == sorted(series.places)
    read = rng.choice(list(titles), 3).tolist()
    parts, extras = series.continuations(read)
    assert {*parts, *extras} <= set(series.votes) - set(read)
    assert series.standings.is_way_in[series.standings.start == np.arange(len(series.ids))].all()

    dropped, begun, refused = (rng.choice(list(titles), 2).tolist() for _ in range(3))
    for step in series.next_steps(read, dropped, begun, refused):
        [(line, part)] = {series.places[id] for id in step.ids}
        assert not {*step.ids} & {*read, *dropped, *begun, *refused}
        assert part == 0 or set(series.lines[line].parts[part - 1]) & set(read)
