"""Divides the map into regions and names each by the subject tags that set it apart."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2

from vnrank.catalogue.tags import TitleTags
from vnrank.settings.map import MapSettings
from vnrank.support.arrays import Floats, Ints

TAGS_IN_NAME = 2


@dataclass(frozen=True)
class Region:
    x: float
    y: float
    size: int  # titles
    tags: tuple[int, ...]  # one or two tag indices, the more distinctive first


def map_regions(points: Floats, tags: TitleTags, settings: MapSettings) -> list[Region]:
    """Largest first. No tag names two regions, and a region that no tag sets apart is left out."""
    count = min(round(settings.regions_per_cube_root * len(points) ** (1 / 3)), len(points))
    if not count:
        return []
    _, centre = kmeans2(points.astype(np.float64), count, settings.region_rounds, minit="++", seed=0)
    _, region = np.unique(centre, return_inverse=True)
    regions = []
    for index, name in _names(_distinctiveness(region, tags), settings.min_distinctiveness).items():
        members = points[region == index]
        x, y = members.mean(axis=0).tolist()
        regions.append(Region(x, y, len(members), name))
    return sorted(regions, key=lambda region: -region.size)


def _distinctiveness(region: Ints, tags: TitleTags) -> Floats:
    """Regions by tags: p log(p / q), for a subject tag on a share p of the region's titles and q of all titles."""
    members = sparse.csr_array((np.ones(len(region)), (region, np.arange(len(region)))))
    tagged = (members @ (tags.subjects > 0)).toarray()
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
