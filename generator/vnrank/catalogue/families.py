"""Groups lines that share a series or a setting. Such links give no order, so release dates do."""

from heapq import merge

from scipy.cluster.hierarchy import DisjointSet

from vnrank.catalogue.lines import Ages, Line, Links, Part


def joined_parts(lines: list[Line], links: Links, age: Ages, relations: tuple[str, ...]) -> dict[int, list[Part]]:
    """By line, the parts of all the lines that `relations` join it to in any number of steps, and its own.

    They are in order of release, and each line's keep their order. A line that is joined to none is left out.
    """
    line_of = {id: number for number, line in enumerate(lines) for part in line.parts for id in part}
    pairs = [
        (line_of[id], line_of[other])
        for relation in relations
        for id, others in links[relation].items()
        for other in others
        if line_of[id] != line_of[other]
    ]
    joined = DisjointSet(sorted({line for pair in pairs for line in pair}))
    for pair in pairs:
        joined.merge(*pair)
    found: dict[int, list[Part]] = {}
    for group in joined.subsets():
        parts = list(merge(*(lines[number].parts for number in group), key=lambda part: age[part[0]]))
        found |= dict.fromkeys(group, parts)
    return found
