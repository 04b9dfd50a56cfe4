"""Which titles can be compared at all: those that a chain of common voters links."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from vnrank.support.arrays import Ints
from vnrank.votes.ratings import Ratings

NO_GROUP = -1


def title_groups(ratings: Ratings) -> Ints:
    """Each title's group, numbered from 0 for the largest. NO_GROUP for a title that nobody voted on beside another."""
    # The graph's nodes are the titles, and then the voters, each linked to their titles.
    size = ratings.n_titles + ratings.n_voters
    starts = np.concatenate([np.zeros(ratings.n_titles), ratings.starts]).astype(np.int32)
    links = sparse.csr_array((np.ones(len(ratings.title)), ratings.title, starts), shape=(size, size))
    component = connected_components(links, directed=False)[1][: ratings.n_titles]
    sizes = np.bincount(component)
    number = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes[component] > 1, number[component], NO_GROUP).astype(np.int32)
