import numpy as np
import pytest

from vnrank.support import shortlists as lists
from vnrank.support.errors import VnrankError
from vnrank.support.shortlists import best_others, rank_within, top_k


@pytest.mark.parametrize("k", [1, 5, 30])
def test_top_k_equals_a_stable_sort(k):
    scores = np.random.default_rng(k).integers(-3, 4, (20, 30)).astype(np.float32)
    other, best = top_k(scores, k)
    assert (other == np.argsort(-scores, axis=1, kind="stable")[:, :k]).all()
    assert (best == -np.sort(-scores, axis=1)[:, :k]).all()


def test_short_rows_are_padded():
    scores = np.array([[0, -np.inf, 2, -1]])
    assert top_k(scores, 5)[0].tolist() == [[2, 0, 3, -1, -1]]
    assert [part.tolist() for part in top_k(scores, 2, above=0)] == [[[2, -1]], [[2, 0]]]


def test_nan_is_an_error():
    with pytest.raises(VnrankError, match="not a number"):
        top_k(np.array([[1, np.nan]]), 1)


def test_no_title_is_its_own_neighbour_in_any_block(monkeypatch):
    monkeypatch.setattr(lists, "BLOCK_CELLS", 6)
    assert best_others(lambda rows: np.ones((3, 3))[rows], 3, 3).other.tolist() == [[1, 2, -1], [0, 2, -1], [0, 1, -1]]


def test_rank_within():
    assert rank_within(np.array([7, 2, 7, 7, 2]), np.array([1.0, 5, 3, 1, 6])).tolist() == [1, 1, 0, 2, 0]
