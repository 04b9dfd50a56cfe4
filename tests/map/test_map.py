import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist

from tests.recommend.twins import plain_traits
from vnrank.map.layout import map_layout
from vnrank.map.regions import Region, map_regions
from vnrank.map.tsne import pull, push, tsne
from vnrank.recommend.vectors.train import title_vectors
from vnrank.settings.map import MapSettings, TsneSettings
from vnrank.settings.recommend import VectorSettings


@pytest.fixture(scope="module")
def vectors(sample_ratings):
    return title_vectors(sample_ratings, VectorSettings())


@pytest.fixture(scope="module")
def points(vectors):
    return map_layout(vectors, MapSettings())


def test_forces_match_the_sums_over_all_pairs():
    rng = np.random.default_rng(0)
    places = rng.normal(0, 4, 200) + 1j * rng.normal(0, 2, 200)
    affinities = rng.random((200, 200)) * (rng.random((200, 200)) < 0.05)
    affinities[[0, 7, 199]] = 0
    away = places[:, None] - places
    q = 1 / (1 + np.abs(away) ** 2) - np.eye(200)
    assert pull(places, sparse.csr_array(affinities)) == pytest.approx(-(affinities * q * away).sum(axis=1))
    exact = (q**2 * away).sum(axis=1) * 200 / q.sum()
    assert np.linalg.norm(push(places, cell=0.1) - exact) < 0.03 * np.linalg.norm(exact)


def test_a_point_that_all_others_pull_on_stays_among_them():
    spokes = sparse.csr_array((np.full(499, 0.5), (np.zeros(499, int), np.arange(1, 500))), shape=(500, 500))
    points = tsne(np.random.default_rng(0).normal(size=(500, 2)), spokes + spokes.T, TsneSettings(steps=50))
    assert np.linalg.norm(points[0] - points.mean(axis=0)) < points.std()


def test_the_layout_fills_the_square_and_repeats(vectors, points):
    assert (points.shape, points.dtype) == ((len(vectors), 2), np.float32)
    assert (points.min(), points.max()) == pytest.approx((0, 1))
    assert points.tobytes() == map_layout(vectors, MapSettings()).tobytes()


def test_points_keep_their_distance(points):
    assert pdist(points).min() > 0.8 * MapSettings().spacing / np.sqrt(len(points))


def test_the_layout_keeps_more_neighbours_than_pca(vectors, points):
    def nearest(places):
        return np.argsort(cdist(places, places))[:, 1:11]

    def kept(places):
        return (nearest(places)[:, :, None] == nearest(vectors)[:, None]).any(axis=2).mean()

    principal = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)[0][:, :2]
    assert kept(points) > max(0.4, 1.5 * kept(principal))


@pytest.mark.parametrize("count", [1, 2, 3, 40])
@pytest.mark.parametrize("kind", ["zero", "equal", "unrelated"])
def test_titles_that_vectors_cannot_tell_apart_get_places_of_their_own(count, kind):
    vectors = {"zero": np.zeros((count, 64)), "equal": np.full((count, 64), 1 / 8), "unrelated": np.eye(count, 64)}
    points = map_layout(vectors[kind].astype(np.float32), MapSettings())
    assert ((points >= 0) & (points <= 1)).all()
    assert (pdist(points) > 0.02).all()


def tagged(rows, technical=()):
    return plain_traits(len(rows), tags=rows, technical=technical).tags


def test_regions_are_named_by_what_sets_them_apart():
    points = np.array([[0, 0]] * 5 + [[1, 0.5]] * 3, np.float32)
    # Tag 0 is on every title, 1 on all of the first group and 2 on most of it, 3 and 4 on the second.
    rows = [[2, 2, 2, 0, 0]] * 3 + [[2, 2, 0, 0, 0]] * 2 + [[2, 0, 0, 2, 2]] * 3
    regions = map_regions(points, tagged(rows, technical=[3]), MapSettings())
    assert regions == [Region(0, 0, 5, (1, 2)), Region(1, 0.5, 3, (4,))]


def test_the_samples_regions_repeat_no_tag(points, sample_traits):
    regions = map_regions(points, sample_traits.tags, MapSettings())
    tags = [tag for region in regions for tag in region.tags]
    assert 6 <= len(regions) <= 9
    assert len(set(tags)) == len(tags)


@pytest.mark.parametrize("rows", [[[]] * 4, [[0, 0]] * 4, [[2, 0]] * 4, [[2, 2]]])
def test_no_regions_without_a_distinctive_tag(rows):
    points = np.random.default_rng(0).random((len(rows), 2), np.float32)
    assert map_regions(points, tagged(rows), MapSettings()) == []
