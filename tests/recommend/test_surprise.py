import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import naive_s1, plain_traits
from vnrank.recommend.next.categories import title_categories
from vnrank.recommend.next.clusters import title_clusters
from vnrank.recommend.next.surprise import before_largest_drop, related_categories, s1_rows
from vnrank.recommend.next.timeline import Timeline
from vnrank.settings.recommend import ClusterSettings
from vnrank.support.shortlists import best_others
from vnrank.votes.counted import NO_DAY

ROUNDING = 1e-10


def dated(*lists):
    return ratings_from([{title: (70, day) for title, day in days.items()} for days in lists])


def dense_s1(ratings, power=0.5):
    return s1_rows(Timeline.of(ratings, np.arange(ratings.n_titles)), power, slice(0, ratings.n_titles))


def test_s1_by_hand():
    ratings = dated({1: 10, 2: 11}, {1: 10, 2: 13}, {1: 10, 2: 10}, {1: 19, 2: 10}, {1: NO_DAY, 2: 10}, {1: 3})
    assert dense_s1(ratings) * np.sqrt(6 * 5) == pytest.approx(np.array([[0, 1 / 2 + 1 / 4], [1 / 10, 0]]))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("power", [0.5, 1.0])
def test_s1_and_s2_equal_the_naive_twin(seed, power):
    ratings = ratings_from(random_lists(seed))
    ratings.day[::7] = NO_DAY
    cluster = np.arange(ratings.n_titles) % 4
    np.testing.assert_allclose(dense_s1(ratings, power), naive_s1(ratings, range(ratings.n_titles), power), ROUNDING)
    s2 = s1_rows(Timeline.of(ratings, cluster), power, slice(0, 4))
    np.testing.assert_allclose(s2, naive_s1(ratings, cluster, power), ROUNDING)
    assert not s2.diagonal().any()


@pytest.mark.parametrize(
    ("theta", "kept"),
    [
        ([0.1, 0.8, 0, 0.7, 0.08], [1, 3]),
        ([0.9, 0.5, 0.1, 0.01], [0, 1, 2]),
        ([0.3, 0, 0.3], [0, 2]),
        ([0, 0], []),
    ],
)
def test_the_cut_is_at_the_largest_relative_drop(theta, kept):
    assert np.flatnonzero(before_largest_drop(np.array(theta))).tolist() == kept


def test_related_categories_by_hand():
    # Titles 1 and 2 are category 1, which these voters come back to. θ(0, ·) = 0, 3/3, 1/4.
    ratings = dated(*[{1: 1, 0: 2, 2: 3}] * 3, {0: 1, 3: 2}, *[{3: 1}] * 3)
    related = related_categories(ratings, np.array([0, 1, 1, 2]))
    assert related.tolist() == [[True, True, False], [False, True, False], [False, False, True]]


def test_a_category_is_the_most_telling_branch_of_content_tags():
    theme, fantasy, magic, runes, mystery, heroine, engine = range(7)
    titles = [{runes: 2, heroine: 3}, {fantasy: 2, heroine: 3}, {mystery: 3, magic: 1, heroine: 3}, {engine: 3}, {}]
    tags = [[title.get(tag, 0) for tag in range(7)] for title in [*titles, {heroine: 1}, {heroine: 1}, {heroine: 1}]]
    traits = plain_traits(8, tags=tags, parents=[-1, theme, fantasy, magic, theme, theme, theme], technical=[engine])
    assert title_categories(traits.tags).tolist() == [1, 1, 2, 0, 0, 3, 3, 3]


def test_a_cycle_of_tag_parents_does_not_hang():
    assert title_categories(plain_traits(2, tags=[[1, 0, 0], [1, 0, 0]], parents=[1, 2, 0]).tags).tolist() == [0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_planted_clusters_are_found(seed):
    group = np.arange(60) % 5
    scores = (group[:, None] == group) + 0.2 * np.random.default_rng(seed).random((60, 60))
    neighbours = best_others(lambda rows: scores[rows].copy(), 60, 15)
    cluster = title_clusters(neighbours, ClusterSettings(cluster_max_share=1.0, cluster_seed=seed))
    assert ((cluster[:, None] == cluster) == (group[:, None] == group)).all()


def test_no_cluster_grows_giant():
    drawn_to_hits = best_others(lambda rows: np.tile(1 / np.arange(1, 201), (200, 1))[rows], 200, 10)
    assert np.bincount(title_clusters(drawn_to_hits, ClusterSettings(cluster_max_share=1.0))).max() > 150
    assert np.bincount(title_clusters(drawn_to_hits, ClusterSettings())).max() == 10


def test_steps_by_hand():
    ratings = dated({0: 1, 1: 1, 2: 5, 3: 9, 4: NO_DAY})
    steps = Timeline.of(ratings, np.arange(5)).steps(slice(0, 5), same_day=0.5) / (ratings.weight[0] / np.sqrt(4))
    assert steps[0] == pytest.approx([0, 0.5, 0.75, 0.75**2, 0])
    assert steps[2] == pytest.approx([0, 0, 0, 0.75, 0])
