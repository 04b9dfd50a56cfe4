"""How alike two titles' subject tags are, and which of those they share say most."""

import numpy as np
from scipy import sparse

from vnrank.catalogue.tags import TitleTags
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import PADDING, rank_within


def tag_profiles(tags: TitleTags) -> sparse.csr_array:
    """Titles by tags, rows of length 1: a subject tag's score × log(1 + titles / titles with the tag)."""
    profiles = tags.subjects
    n_titles, n_tags = profiles.shape
    profiles.data *= np.log1p(n_titles / np.bincount(profiles.indices, minlength=n_tags)[profiles.indices])
    profiles.data /= np.sqrt(profiles.power(2).sum(axis=1)).repeat(np.diff(profiles.indptr))
    return profiles


def tag_likeness(profiles: sparse.csr_array, rows: slice, other: Ints) -> Floats:
    """The cosine, 0 to 1, of the titles `rows` with each title in their lists `other`."""
    slot, _, product = _products(profiles, rows, other)
    return np.bincount(slot, product, other.size).astype(np.float64).reshape(other.shape)


def telling_tags(profiles: sparse.csr_array, rows: slice, other: Ints) -> Ints:
    """[2, rows, slots]: the two tags that add most to that cosine; -1 where there are fewer."""
    slot, tag, product = _products(profiles, rows, other)
    rank = rank_within(slot, product)
    tags = np.full((2, other.size), -1, np.int32)
    tags[rank[rank < 2], slot[rank < 2]] = tag[rank < 2]
    return tags.reshape(2, *other.shape)


def _products(profiles: sparse.csr_array, rows: slice, other: Ints) -> tuple[Ints, Ints, Floats]:
    """(position in the flattened lists, tag, product of its two weights) of each shared tag."""
    row, column = np.nonzero(other != PADDING)
    shared = (profiles[rows][row] * profiles[other[row, column]]).tocoo()
    return (row * other.shape[1] + column)[shared.row], shared.col, shared.data
