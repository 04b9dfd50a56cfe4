import numpy as np
import pytest

from tests.dumps import DumpFolder
from vnrank.sources.vndb.load import read_folder
from vnrank.votes.counted import NO_DAY
from vnrank.votes.trust import LEAST_TRUST, account_trust, among_peers, list_weight

TODAY = 20_000


@pytest.mark.parametrize(
    ("days_ago", "trust"),
    [
        ([0, 0], LEAST_TRUST),
        ([15, 0], 1 / 4),
        ([30, 0], 1),
        ([73, 73], 1 / 25),
        ([365], 1),
        ([4000, 3000], 1),
        ([None, None], 1),
        ([None, 0], LEAST_TRUST),
    ],
)
def test_an_account_earns_trust_by_its_span_or_its_age(days_ago, trust):
    days = np.array([NO_DAY if ago is None else TODAY - ago for ago in days_ago], np.int32)
    assert account_trust(np.zeros(len(days), np.int32), days, TODAY) == pytest.approx([trust])


def test_a_short_list_weighs_less():
    assert list_weight(np.array([1, 2, 7, 55]), is_defended=True) == pytest.approx([0, 1 / 49, 1 / 4, 0.81])
    assert list_weight(np.array([1, 2, 5]), is_defended=False) == pytest.approx([0, 1 / 2, 4 / 5])


def test_one_account_does_not_set_the_scale_and_nor_does_a_flood():
    assert among_peers(np.array([0.01] * 40 + [1])).tolist() == [1] * 41
    assert among_peers(np.array([1] * 30 + [LEAST_TRUST] * 100_000))[-1] == LEAST_TRUST


def test_on_a_site_of_a_fortnight_being_new_says_little():
    senior = (14 / 30) ** 2
    assert among_peers(np.array([senior] * 30 + [LEAST_TRUST] * 500))[[0, -1]] == pytest.approx([1, 1 - senior])


def test_an_account_is_as_old_as_its_earliest_server_date(tmp_path):
    def entry(user, title, **columns):
        return {
            "uid": f"u{user}",
            "vid": f"v{title}",
            "vote": 70,
            "vote_date": "2026-10-06",
            "added": "2026-10-06",
        } | columns

    wish = {"vote": r"\N", "vote_date": r"\N"}
    entries = [
        *(entry(user, 1, vote_date="2020-01-01") for user in (1, 2, 3)),
        entry(4, 1),
        entry(5, 1, added="2012-05-01"),
        entry(6, 1, added="2012-05-01", **wish),  # No voter.
        entry(7, 1),
        entry(7, 2, added="2012-05-01", **wish),
        entry(8, 1, finished="2012-05-01"),
    ]
    votes = read_folder(DumpFolder.tiny(tmp_path, ulist_vns=entries).path).votes
    assert votes.trust.tolist() == [1, 1, 1, LEAST_TRUST, 1, 1, LEAST_TRUST]
