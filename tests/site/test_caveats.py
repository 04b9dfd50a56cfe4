"""What a title's page says of votes that count for little, and of a rank far from VNDB's.

Titles 1 to 20 are ordinary, and worse as their numbers rise. VNDB's rating is each title's mean vote.
"""

from collections import defaultdict
from datetime import date, timedelta
from functools import partial
from statistics import mean

import pytest

from tests.commands import succeeds
from tests.dumps import DumpFolder
from tests.pages import Page

PRAISED, PANNED, OF_NEWCOMERS, OF_THE_STRICT, OF_THE_GENEROUS, UNRANKED = range(21, 27)
USUAL, STRICT, GENEROUS, NEW = range(1, 121), range(121, 161), range(161, 201), range(201, 241)


def votes():
    """(user, title, vote, day)"""

    def calmly(user, id, vote):
        return (
            user,
            id,
            vote + (user * 7 + id * 13) % 11 - 5,
            date(2012, 1, 1) + timedelta((user * 37 + id * 211) % 4400),
        )

    for users, shift in ((USUAL, 0), (STRICT, -15), (GENEROUS, 15)):
        yield from (calmly(user, id, 80 - id + shift) for user in users for id in range(1, 21))
    yield from (calmly(user, OF_THE_STRICT, 63) for user in STRICT)
    yield from (calmly(user, OF_THE_GENEROUS, 78) for user in GENEROUS)
    for id, usual, rushed in ((PRAISED, 62, 100), (PANNED, 78, 10)):
        yield from (calmly(user, id, usual) for user in USUAL[:80])
        yield from ((user, id, rushed, date(2026, 5, 1 + user % 10)) for user in USUAL[80:])
    yield from (calmly(user, OF_NEWCOMERS, 62) for user in USUAL[:12])
    yield from ((user, OF_NEWCOMERS, 100, date(2026, 10, 5)) for user in NEW)
    yield from (calmly(user, UNRANKED, 95) for user in USUAL[:6])


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder, by_title = tmp_path_factory.mktemp("caveats"), defaultdict(list)
    for _, id, vote, _ in votes():
        by_title[id].append(vote)
    dump = DumpFolder.tiny(
        folder / "dump",
        vn=[{"id": f"v{id}", "c_rating": round(10 * mean(own))} for id, own in by_title.items()],
        vn_titles=[{"id": f"v{id}", "title": str(id)} for id in by_title],
        users=[{"id": f"u{user}"} for user in range(1, NEW.stop)],
        ulist_vns=[{"uid": f"u{user}", "vid": f"v{id}", "vote": v, "vote_date": day} for user, id, v, day in votes()],
    )
    (config := folder / "settings.toml").write_text("[site]\nlanguages = []")
    succeeds("build", "--dump", dump.path, "--config", config, "--out", folder / "site")
    return partial(Page, folder / "site")


def on_vndb(page, id):
    return page(f"v{id}").texts("#votes li")[-1]


@pytest.mark.parametrize(("id", "votes_are", "it_stands"), [(PRAISED, "higher", "lower"), (PANNED, "lower", "higher")])
def test_a_rush_of_votes_is_named_with_its_days(page, id, votes_are, it_stands):
    assert page(f"v{id}").text(".caveat") == (
        "40 votes count for little: they came in a rush (May 1, 2026 – May 10, 2026), "
        f"and are {votes_are} than its others. Why?"
    )
    assert on_vndb(page, id).endswith(f"It stands {it_stands} here, where many of its votes count for little.")


def test_a_title_whose_fans_are_new_accounts_is_provisional(page):
    assert page(f"v{OF_NEWCOMERS}").text(".caveat") == (
        "This rank is provisional: most of the votes are from new accounts. "
        "40 votes count for little until their accounts are established. Why?"
    )
    assert page().texts("tbody tr:has(em) td > a cite") == [str(OF_NEWCOMERS)]
    assert page().texts("tbody em") == page(f"v{OF_NEWCOMERS}").texts(".hero em") == ["Provisional"]


def test_a_gap_says_which_titles_it_is_counted_among(page):
    assert on_vndb(page, OF_NEWCOMERS).startswith("On VNDB it is #2 , rated 9.1")
    assert "Counting only the titles ranked here, that is #1. It stands lower here" in on_vndb(page, OF_NEWCOMERS)


def test_strict_and_generous_voters_explain_a_gap(page):
    assert on_vndb(page, OF_THE_STRICT).endswith(
        "higher here because its voters are strict: they give other titles 1.5 less than everyone else does."
    )
    assert on_vndb(page, OF_THE_GENEROUS).endswith(
        "lower here because its voters are generous: they give other titles 1.5 more than everyone else does."
    )


def test_an_ordinary_title_has_no_caveat(page):
    for id in range(1, 21):
        assert not page(f"v{id}").texts(".caveat") and "It stands" not in on_vndb(page, id)
