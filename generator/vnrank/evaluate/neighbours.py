"""Judges the top of each title's list by what held-out voters voted on."""

import numpy as np

from vnrank.catalogue.traits import Traits
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.shortlists import PADDING, TOP
from vnrank.votes.cooccurrence import most_voted_first
from vnrank.votes.ratings import Ratings

MOST_VOTED_SHARE = 0.01
MOST_OPENED = 100  # The pages of this many most-voted titles are those that most readers see.


def list_quality(other: Ints, training: Ratings, held_out: Ratings, traits: Traits) -> dict[str, float | None]:
    """Each vote of a held-out voter asks its title's list for the voter's other titles.

    Precision is the share of the TOP slots that hold one, recall the share of them that is listed, and hit rate the
    share of lists with at least one.
    """
    wanted = held_out.list_lengths[held_out.voter] - 1
    asking = np.flatnonzero(wanted > 0)
    found = count_found(other, held_out, asking, held_out.voter, held_out.voter[asking])
    voter = held_out.voter[asking]
    return {
        "precision": mean_over_voters(found / TOP, voter),
        "recall": mean_over_voters(found / wanted[asking], voter),
        "hit_rate": mean_over_voters(found > 0, voter),
        **list_spread(other, training, traits),
    }


def count_found(other: Ints, held_out: Ratings, asking: Ints, basket: Ints, wanted_basket: Ints) -> Ints:
    """For each entry in `asking`, how many titles of its `wanted_basket` are in the top of its title's list.

    `basket` numbers the set that each held-out entry belongs to.
    """
    # With one spare number a basket, PADDING matches nothing.
    width = np.int64(held_out.n_titles + 1)
    contents = np.sort(basket * width + held_out.title)
    listed = wanted_basket[:, None] * width + other[held_out.title[asking], :TOP]
    return (contents.take(np.searchsorted(contents, listed), mode="clip") == listed).sum(axis=1)


def mean_over_voters(values: Bools | Floats, voter: Ints) -> float | None:
    """The mean of each voter's own mean, so that long lists do not decide."""
    counts = np.bincount(voter)
    return float(np.mean(np.bincount(voter, values)[counts > 0] / counts[counts > 0])) if len(voter) else None


def list_spread(other: Ints, training: Ratings, traits: Traits) -> dict[str, float | None]:
    """What the lists are made of, whoever reads them. The hub is the most lists of the MOST_OPENED with one title."""
    title, slot = np.nonzero(other[:, :TOP] != PADDING)
    listed = other[title, slot]
    on_most_opened = listed[np.isin(title, most_voted_first(training)[:MOST_OPENED])]
    return {
        **reach(listed, training),
        "hub": float(np.bincount(on_most_opened).max()) if len(on_most_opened) else None,
        "tag_overlap": _tag_overlap(traits, title, listed),
    }


def reach(listed: Ints, training: Ratings) -> dict[str, float | None]:
    """The share of all titles that is among `listed`, and the share of `listed` that the most voted take."""
    most_voted = most_voted_first(training)[: max(1, round(MOST_VOTED_SHARE * training.n_titles))]
    return {
        "coverage": len(np.unique(listed)) / training.n_titles,
        "top_share": float(np.isin(listed, most_voted).mean()) if len(listed) else None,
    }


def _tag_overlap(traits: Traits, title: Ints, listed: Ints) -> float | None:
    """The mean Jaccard index of two titles' subject tags; 0 for two untagged titles."""
    tagged = traits.tags.subjects > 0
    if not (len(title) and tagged.nnz):
        return None
    sizes, both = tagged.sum(axis=1), (tagged[title] * tagged[listed]).sum(axis=1)
    return float(np.mean(both / np.maximum(sizes[title] + sizes[listed] - both, 1)))
