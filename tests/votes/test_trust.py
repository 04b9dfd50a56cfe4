import numpy as np
import pytest

from vnrank.votes.counted import NO_DAY
from vnrank.votes.trust import LEAST_TRUST, account_trust, list_weight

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
