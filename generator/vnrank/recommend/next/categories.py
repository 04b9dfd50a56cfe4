"""One category a title, from its subject tags, since VNDB has none of its own."""

import numpy as np

from vnrank.catalogue.tags import TitleTags
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import rank_within


def title_categories(tags: TitleTags) -> Ints:
    """The branch of the tag tree that says most about each title, numbered without gaps.

    A branch is a child of a root with all below it. It says score × log(titles / titles in the branch), by the title's
    highest-scored tag in it, so a branch that nearly every title has says little. Untagged titles share a category.
    """
    tagged = tags.subjects.tocoo()
    n_titles, n_tags = tagged.shape
    title, branch = tagged.row.astype(np.int64), _branches(tags.parent)[tagged.col]
    titles_in = np.bincount(np.unique(title * n_tags + branch) % n_tags, minlength=n_tags)
    says = tagged.data * np.log(n_titles / titles_in[branch])
    best = rank_within(title, says) == 0
    category = np.full(n_titles, -1)
    category[title[best]] = branch[best]
    return np.unique(category, return_inverse=True)[1]


def _branches(parent: Ints) -> Ints:
    """Each tag's ancestor just below a root; a root is its own."""
    tags = np.arange(len(parent))
    step = np.where((parent < 0) | (parent[parent] < 0), tags, parent)
    # Each round doubles the distance climbed. A fixed number of rounds also ends if the parents form a cycle.
    for _ in range(len(parent).bit_length()):
        step = step[step]
    return step
