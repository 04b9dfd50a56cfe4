"""Divides the map into regions and names each by the content tags that set it apart."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from vnrank.map.layout import MapSettings
from vnrank.model.traits import Facts
from vnrank.support.arrays import Floats, Ints

TAGS_IN_NAME = 2


@dataclass(frozen=True)
class Region:
    x: float
    y: float
    size: int  # titles
    tags: tuple[int, ...]  # one or two tag indices, the more distinctive first


def map_regions(points: Floats, facts: Facts, settings: MapSettings) -> list[Region]:
    """Largest first. No tag names two regions, and a region that no tag sets apart is left out."""
    count = round(settings.regions_per_cube_root * len(points) ** (1 / 3))
    if not count:
        return []
    region = _k_means(points.astype(np.float64), count, settings.region_rounds)
    regions = []
    for index, tags in _names(_distinctiveness(region, facts), settings.min_distinctiveness).items():
        members = points[region == index]
        x, y = members.mean(axis=0).tolist()
        regions.append(Region(x, y, len(members), tags))
    return sorted(regions, key=lambda region: -region.size)


def _k_means(points: Floats, count: int, rounds: int) -> Ints:
    """The region of each point, numbered without gaps. Starts from points that are far apart, so it needs no seed."""
    places = points[:, 0] + 1j * points[:, 1]
    centres = places[[np.abs(places - places.mean()).argmin()]]
    while len(centres) < count:
        centres = np.append(centres, places[np.abs(places[:, None] - centres).min(axis=1).argmax()])
    for _ in range(rounds):
        _, region = np.unique(np.abs(places[:, None] - centres).argmin(axis=1), return_inverse=True)
        centres = (np.bincount(region, places.real) + 1j * np.bincount(region, places.imag)) / np.bincount(region)
    return region


def _distinctiveness(region: Ints, facts: Facts) -> Floats:
    """Regions by tags: p log(p / q), for a content tag on a share p of the region's titles and q of all titles."""
    members = sparse.csr_array((np.ones(len(region)), (region, np.arange(len(region)))))
    tagged = (members @ (facts.tags > 0)).toarray() * facts.tag_is_content
    inside, overall = tagged / np.bincount(region)[:, None], tagged.sum(axis=0) / len(region)
    return inside * np.log(np.divide(inside, overall, out=np.ones_like(inside), where=inside > 0))


def _names(scores: Floats, least: float) -> dict[int, tuple[int, ...]]:
    """Hands out leading tags and then second tags, each from the highest score down. A tag is used once."""
    region, tag = np.nonzero(scores >= least)
    best_first = np.argsort(-scores[region, tag], kind="stable")
    names: dict[int, tuple[int, ...]] = {}
    used = set()
    for length in range(TAGS_IN_NAME):
        for index, candidate in zip(region[best_first].tolist(), tag[best_first].tolist(), strict=True):
            name = names.get(index, ())
            if len(name) == length and candidate not in used:
                names[index] = (*name, candidate)
                used.add(candidate)
    return names
