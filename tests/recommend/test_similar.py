import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import entries, naive_swing, plain_facts
from vnrank.recommend.similar.blend import SimilarSettings, similar_titles
from vnrank.recommend.similar.swing import swing_scores


def equally_alike(n_titles):
    return ratings_from([dict.fromkeys(range(n_titles), 70)] * 2)


@pytest.mark.parametrize("seed", range(5))
def test_lists_are_normalised_swing_with_one_entry_for_each_other_series(seed):
    ratings = ratings_from(random_lists(seed, voters=30, titles=16))
    facts = plain_facts(ratings.n_titles, series=[[4, 1, 9], [2, 7]])
    lists = similar_titles(ratings, facts, SimilarSettings()).lists
    swing = naive_swing(ratings)
    sums = swing.sum(axis=1)
    for i in range(ratings.n_titles):
        best = {}
        for j in np.flatnonzero(swing[i] * (facts.start != facts.start[i])):
            best[facts.start[j]] = max(best.get(facts.start[j], 0), swing[i, j] / np.sqrt(sums[i] * sums[j]))
        listed = lists.other[i][lists.other[i] >= 0]
        assert lists.score[i, : len(listed)] == pytest.approx(sorted(best.values(), reverse=True))
        assert lists.score[i, : len(listed)] == pytest.approx([best[facts.start[j]] for j in listed])


def test_the_sample(sample_ratings, sample_facts):
    settings = SimilarSettings()
    lists = similar_titles(sample_ratings, sample_facts, settings).lists
    title, slot, other = entries(lists)
    voted = sample_ratings.matrix(np.ones(len(sample_ratings.title))).toarray()
    swing = swing_scores(sample_ratings, settings).rows(slice(0, sample_ratings.n_titles))
    assert lists.other.shape == (sample_ratings.n_titles, 20)
    assert len(title) == lists.other.size
    assert (np.diff(lists.score) <= 0).all()
    assert (lists.columns["swing"][title, slot] == swing[title, other]).all()
    assert (lists.columns["common"][title, slot] == (voted.T @ voted)[title, other]).all()
    for own, listed in zip(sample_facts.start, sample_facts.start[lists.other], strict=True):
        assert len({own, *listed}) == 21


def test_a_tie_within_a_series_gives_one_entry():
    lists = similar_titles(equally_alike(4), plain_facts(4, series=[[1, 2, 3]]), SimilarSettings(length=2)).lists
    assert lists.other.tolist() == [[1, -1], [0, -1], [0, -1], [0, -1]]


def test_shared_content_tags_lift_a_title_and_the_rarest_are_its_reason():
    tags = [[2, 2, 2, 2], [0, 0, 0, 2], [2, 0, 0, 0], [2, 2, 2, 0], [2, 2, 0, 0]]
    lists = similar_titles(equally_alike(5), plain_facts(5, tags=tags, technical=[3]), SimilarSettings(length=4)).lists
    assert lists.other[0].tolist() == [3, 4, 2, 1]
    assert lists.score[0, [0, 3]] == pytest.approx([1.25 / 4, 1 / 4])
    assert lists.columns["tag1"][0].tolist() == [2, 1, 0, -1]
    assert lists.columns["tag2"][0].tolist() == [1, 0, -1, -1]
