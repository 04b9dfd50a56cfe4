"""Judges the top of each title's list by what held-out voters voted on."""

import numpy as np

from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import PADDING, TOP
from vnrank.votes.cooccurrence import most_voted_first
from vnrank.votes.ratings import Ratings

MOST_VOTED_SHARE = 0.01
MOST_OPENED = 100  # The pages of this many most-voted titles are those that most readers see.


def list_quality(other: Ints, training: Ratings, held_out: Ratings) -> dict[str, float | None]:
    """Each vote of a held-out voter asks its title's list for the voter's other titles. Recall is the share listed."""
    wanted = held_out.list_lengths[held_out.voter] - 1
    asking = np.flatnonzero(wanted > 0)
    found = count_found(other, held_out, asking, held_out.voter, held_out.voter[asking])
    return {"recall": mean_over_voters(found / wanted[asking], held_out.voter[asking]), **list_spread(other, training)}


def count_found(other: Ints, held_out: Ratings, asking: Ints, basket: Ints, wanted_basket: Ints) -> Ints:
    """For each entry in `asking`, how many titles of its `wanted_basket` are in the top of its title's list.

    `basket` numbers the set that each held-out entry belongs to.
    """
    # With one spare number a basket, PADDING matches nothing.
    width = np.int64(held_out.n_titles + 1)
    contents = np.sort(basket * width + held_out.title)
    listed = wanted_basket[:, None] * width + other[held_out.title[asking], :TOP]
    return (contents.take(np.searchsorted(contents, listed), mode="clip") == listed).sum(axis=1)


def mean_over_voters(values: Floats, voter: Ints) -> float | None:
    """The mean of each voter's own mean, so that long lists do not decide."""
    counts = np.bincount(voter)
    return float(np.mean(np.bincount(voter, values)[counts > 0] / counts[counts > 0])) if len(voter) else None


def list_spread(other: Ints, training: Ratings) -> dict[str, float | None]:
    """What the lists are made of, whoever reads them. The hub is the most lists of the MOST_OPENED with one title."""
    title, slot = np.nonzero(other[:, :TOP] != PADDING)
    listed = other[title, slot]
    on_most_opened = listed[np.isin(title, most_voted_first(training)[:MOST_OPENED])]
    return {
        **reach(listed, training),
        "hub": float(np.bincount(on_most_opened).max()) if len(on_most_opened) else None,
    }


def reach(listed: Ints, training: Ratings) -> dict[str, float | None]:
    """The share of all titles that is among `listed`, and the share of `listed` that the most voted take."""
    most_voted = most_voted_first(training)[: max(1, round(MOST_VOTED_SHARE * training.n_titles))]
    return {
        "coverage": len(np.unique(listed)) / training.n_titles,
        "top_share": float(np.isin(listed, most_voted).mean()) if len(listed) else None,
    }
