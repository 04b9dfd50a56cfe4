"""The rules of series, on small copies of the shapes that the best-known works have on VNDB."""

from itertools import pairwise

import numpy as np
import pytest

from tests.recommend.twins import series_of


def sequels(*ids):
    return [(first, "seq", second) for first, second in pairwise(ids)]


def make(titles, links):
    """`titles` maps an id to (year, votes); one without votes is unranked."""
    votes = {id: votes for id, (_, votes) in titles.items() if votes}
    return series_of({id: year for id, (year, _) in titles.items()}, links, votes)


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


def test_unranked_parts_are_stepped_over():
    series = make({1: (2000, 0), 2: (2001, 90), 3: (2002, 0), 4: (2003, 80)}, sequels(1, 2, 3, 4))
    assert (ways_in(series), series.continuations([2])) == ({2}, ([4], []))


def test_an_unknown_date_comes_last():
    assert line_of(make({1: (9999, 50), 2: (2005, 50), 3: (2001, 50)}, sequels(1, 2, 3)), 1) == [3, 2, 1]


@pytest.mark.parametrize("seed", range(40))
def test_any_tangle_of_links_gives_each_title_one_place_and_offers_nothing_already_read(seed):
    rng = np.random.default_rng(seed)
    titles = {id: (int(rng.integers(2000, 2005)), int(rng.integers(id == 1, 4)) * 50) for id in range(1, 11)}
    kinds = ["seq", "preq", "alt", "fan", "orig", "side", "par", "ser"]
    series = make(titles, [(int(a), str(rng.choice(kinds)), int(b)) for a, b in rng.integers(1, 11, (14, 2))])
    assert sorted(id for line in series.lines for part in line.parts for id in part) == sorted(series.places)
    read = rng.choice(list(titles), 3).tolist()
    parts, extras = series.continuations(read)
    assert {*parts, *extras} <= set(series.votes) - set(read)
    assert series.standings.is_way_in[series.standings.start == np.arange(len(series.ids))].all()
