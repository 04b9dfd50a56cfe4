"""A short list of other titles for each title, and how to pick one from a row of scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import in_threads, kernel

Result = TypeVar("Result")

PADDING = -1
TOP = 10  # how much of a list a page shows, and the evaluation judges
BLOCK_CELLS = 1_000_000


@dataclass(frozen=True)
class Shortlists:
    """Row i is title i's list, best first. Every array is titles by slots."""

    other: Ints  # int32: title indices, then PADDING
    score: Floats  # float64: what the list is ordered by; 0 beside PADDING
    columns: dict[str, NDArray[Any]] = field(default_factory=dict)  # -1 beside PADDING

    def head(self, k: int) -> "Shortlists":
        return Shortlists(
            self.other[:, :k], self.score[:, :k], {name: own[:, :k] for name, own in self.columns.items()}
        )

    def best_by(self, score: Floats, k: int, **columns: NDArray[Any]) -> "Shortlists":
        """The k entries of each list whose new `score` is highest and above 0, with these `columns` too."""
        slots, score = top_k(score, k, above=0)
        kept = {name: at_slots(values, slots, PADDING) for name, values in (self.columns | columns).items()}
        return Shortlists(at_slots(self.other, slots, PADDING), score, kept)


def top_k(scores: Floats, k: int, above: float = -np.inf) -> tuple[Ints, Floats]:
    """(columns, scores) of each row's k highest scores, best first, ties to the lower column.

    Only scores over `above` are chosen: rows with fewer than k of them end in PADDING, with score 0.
    """
    other = np.full((len(scores), k), PADDING, np.int32)
    best = np.full((len(scores), k), above, np.float64)
    if k and not _insert_best(np.ascontiguousarray(scores, np.result_type(scores, np.float32)), other, best):
        raise VnrankError("A recommender gave a score that is not a number. Please report this, with your settings.")
    best[other == PADDING] = 0
    return other, best


def at_slots(values: Floats | Ints, slots: Ints, padding: int = 0) -> NDArray[Any]:
    """Each row's `values` in the columns that `top_k` chose."""
    return np.where(slots == PADDING, padding, np.take_along_axis(values, slots, axis=1))


def rank_within(group: Ints, score: Floats) -> Ints:
    """Each score's rank in its group, from 0 for the highest; ties go to the earlier."""
    order = np.lexsort((-score, group))
    rank = np.empty(len(order), np.int64)
    rank[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    return rank


def join_lists(blocks: Sequence[Shortlists]) -> Shortlists:
    return Shortlists(
        np.concatenate([block.other for block in blocks]),
        np.concatenate([block.score for block in blocks]),
        {name: np.concatenate([block.columns[name] for block in blocks]) for name in blocks[0].columns},
    )


def in_row_blocks(work: Callable[[slice], Result], n_rows: int, n_columns: int) -> list[Result]:
    """`work(rows)` in threads, for runs of rows short enough that a dense block of their scores stays small."""
    height = max(1, BLOCK_CELLS // max(1, n_columns))
    return in_threads(work, [slice(first, min(first + height, n_rows)) for first in range(0, n_rows, height)])


def best_others(scores_of: Callable[[slice], Floats], n_titles: int, k: int, above: float = -np.inf) -> Shortlists:
    """Each title's k best other titles. `scores_of(rows)` returns a new dense block, those rows by all titles."""

    def best_of(rows: slice) -> Shortlists:
        scores = scores_of(rows)
        np.fill_diagonal(scores[:, rows], -np.inf)
        return Shortlists(*top_k(scores, k, above))

    return join_lists(in_row_blocks(best_of, n_titles, n_titles))


@kernel
def _insert_best(scores: Floats, other: Ints, best: Floats) -> bool:
    """An insertion sort that keeps only the head of each row. False on meeting NaN."""
    last = other.shape[1] - 1
    for row in range(scores.shape[0]):
        for column in range(scores.shape[1]):
            score = scores[row, column]
            if score <= best[row, last]:
                continue
            if score != score:
                return False
            slot = last
            while slot > 0 and best[row, slot - 1] < score:
                best[row, slot] = best[row, slot - 1]
                other[row, slot] = other[row, slot - 1]
                slot -= 1
            best[row, slot] = score
            other[row, slot] = column
    return True
