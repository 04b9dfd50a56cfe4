"""Which Han characters are forms of one another: simplified, traditional and Japanese. The tables are OpenCC's."""

from functools import cache

from opencc import OpenCC
from scipy.cluster.hierarchy import DisjointSet

UNIFIED_IDEOGRAPHS = list(map(chr, range(0x4E00, 0xA000)))
CONVERSIONS = ("t2s", "tw2s", "t2jp", "jp2t")


def han_forms(used: set[str]) -> list[str]:
    """The groups of forms that have a character among `used`, each as one string."""
    return [group for group in _groups() if not used.isdisjoint(group)]


@cache
def _groups() -> list[str]:
    forms = DisjointSet()
    for conversion in CONVERSIONS:
        # One to a line, so that none is converted as part of a word.
        converted = OpenCC(conversion).convert("\n".join(UNIFIED_IDEOGRAPHS)).split("\n")
        for character, other in zip(UNIFIED_IDEOGRAPHS, converted, strict=True):
            if other != character and len(other) == 1:
                forms.add(character)
                forms.add(other)
                forms.merge(character, other)
    return sorted("".join(sorted(group)) for group in forms.subsets())
