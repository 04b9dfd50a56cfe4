"""How alike two titles' subject tags are, and which of those they share say most."""

import numpy as np
from scipy import sparse

from vnrank.catalogue.tags import TitleTags
from vnrank.support.arrays import Floats, Ints
from vnrank.support.parallel import kernel
from vnrank.support.shortlists import PADDING


def tag_profiles(tags: TitleTags) -> sparse.csr_array:
    """Titles by tags, rows of length 1: a subject tag's score × log(1 + titles / titles with the tag)."""
    profiles = tags.subjects
    n_titles, n_tags = profiles.shape
    profiles.data *= np.log1p(n_titles / np.bincount(profiles.indices, minlength=n_tags)[profiles.indices])
    profiles.data /= np.sqrt(profiles.power(2).sum(axis=1)).repeat(np.diff(profiles.indptr))
    return profiles


def shared_tags(tags: TitleTags, other: Ints) -> tuple[Floats, Ints]:
    """For `other`, a list for each title: (the cosine, 0 to 1, of the two profiles; the two tags that add most to it).

    The tags are [2, titles, slots], and -1 where there are fewer.
    """
    profiles = tag_profiles(tags)
    cosine, telling = np.zeros(other.shape), np.full((2, *other.shape), -1, np.int32)
    rows = profiles.indptr.astype(np.uint32), profiles.indices.astype(np.uint32), profiles.data.astype(np.float64)
    _compare(rows, profiles.shape[1], np.ascontiguousarray(other, np.int32), cosine, telling)
    return cosine, telling


@kernel
def _compare(profiles: tuple[Ints, Ints, Floats], n_tags: int, other: Ints, cosine: Floats, telling: Ints) -> None:
    starts, tag, weight = profiles
    own = np.zeros(n_tags)
    for title in range(len(other)):
        for entry in range(starts[title], starts[title + 1]):
            own[tag[entry]] = weight[entry]
        for slot in range(other.shape[1]):
            if other[title, slot] == PADDING:
                continue
            total = first = second = 0.0
            for entry in range(starts[other[title, slot]], starts[other[title, slot] + 1]):
                product = own[tag[entry]] * weight[entry]
                total += product
                if product > first:
                    telling[1, title, slot], second = telling[0, title, slot], first
                    telling[0, title, slot], first = tag[entry], product
                elif product > second:
                    telling[1, title, slot], second = tag[entry], product
            cosine[title, slot] = total
        for entry in range(starts[title], starts[title + 1]):
            own[tag[entry]] = 0
