from dataclasses import replace
from statistics import median_low

import numba
import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import entries, naive_gaps, naive_s1, plain_facts
from vnrank.recommend import shortlists as lists_module
from vnrank.recommend.next.clusters import title_clusters
from vnrank.recommend.next.score import NextSettings, play_next
from vnrank.recommend.similar.blend import SimilarSettings, similar_titles
from vnrank.sources.vndb.votes import NO_DAY


def next_lists(ratings, facts, **settings):
    return play_next(ratings, facts, similar_titles(ratings, facts, SimilarSettings()), NextSettings(**settings))


def test_columns_equal_the_naive_twins_on_the_sample(sample_ratings, sample_facts):
    similar = similar_titles(sample_ratings, sample_facts, SimilarSettings())
    lists = play_next(sample_ratings, sample_facts, similar, NextSettings())
    title, slot, other = entries(lists)
    column = {name: values[title, slot] for name, values in lists.columns.items()}
    cluster = title_clusters(similar.neighbours, NextSettings())
    gaps = naive_gaps(sample_ratings, range(sample_ratings.n_titles))
    voted = sample_ratings.matrix(np.ones(len(sample_ratings.title))).toarray()
    assert len(title) > 0.9 * lists.other.size
    assert (np.diff(lists.score) <= 0).all()
    assert column["s1"] == pytest.approx(naive_s1(sample_ratings, range(sample_ratings.n_titles))[title, other])
    assert column["s2"] == pytest.approx(naive_s1(sample_ratings, cluster)[cluster[title], cluster[other]])
    assert column["followers"].tolist() == [len(gaps[pair]) for pair in zip(title, other, strict=True)]
    assert column["days"].tolist() == [median_low(gaps[pair]) for pair in zip(title, other, strict=True)]
    assert (column["common"] == (voted.T @ voted)[title, other]).all()


def test_the_score_by_hand():
    days = [(0, 1), (0, 1), (0, 3), (5, 5), (4, 2), (NO_DAY, 9)]
    ratings = ratings_from([{1: (70, a), 2: (70, b)} for a, b in days] + [{1: 70}] * 18)
    settings = {"cluster_rounds": 0, "fame_quantile": 1.0, "fame_power": 0.5, "backlog_weight": 0.3, "length": 1}
    lists = next_lists(ratings, plain_facts(2), **settings)
    # Each title is a cluster of its own, so s2 = s1. Only one voter went from the second title to the first.
    s1, s0, fame = (1 / 2 + 1 / 2 + 1 / 4) / 12, 4 / 12, np.sqrt(6 / 24)
    assert lists.other.tolist() == [[1], [-1]]
    assert lists.score[0] == pytest.approx(s1 + 0.3 * fame * s0)
    assert [lists.columns[name][:, 0].tolist() for name in ("followers", "days", "common")] == [[3, 0], [1, -1], [6, 0]]


def test_an_unrelated_category_is_marked_down():
    ratings = ratings_from([{0: (70, 0), 1: (70, 1), 2: (70, 1)}] * 3 + [{2: 70}] * 9)
    facts = plain_facts(3, tags=np.eye(3))
    plain, halved = (next_lists(ratings, facts, unrelated_weight=weight) for weight in (1.0, 0.5))
    assert halved.other[0, :2].tolist() == [1, 2]
    assert halved.score[0, :2] == pytest.approx(plain.score[0, np.argsort(plain.other[0, :2])] * [1, 0.5])


def test_never_an_earlier_part_nor_the_middle_of_another_series():
    ratings = ratings_from(random_lists(0, voters=300, titles=6))
    lists = next_lists(ratings, plain_facts(6, series=[[2, 0, 1], [4, 3]]))
    assert [set(row) - {-1} for row in lists.other] == [{1, 4, 5}, {4, 5}, {0, 1, 4, 5}, {2, 5}, {2, 3, 5}, {2, 4}]


def test_planted_sequels_are_found_from_the_votes_alone(sample_ratings, sample_facts):
    lists = next_lists(sample_ratings, replace(sample_facts, start=np.arange(sample_ratings.n_titles)))
    first, sequel = sample_facts.sequels.T
    assert (lists.other[first, :3] == sequel[:, None]).any(axis=1).mean() >= 0.9


@pytest.mark.parametrize("day", [15000, NO_DAY])
def test_dates_without_order_give_no_list(day):
    ratings = ratings_from(random_lists(0))
    ratings.day[:] = day
    assert (next_lists(ratings, plain_facts(ratings.n_titles), support=0).other == -1).all()


def test_neither_threads_nor_blocks_change_a_bit(sample_ratings, sample_facts, monkeypatch):
    def all_bytes(threads, cells):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        monkeypatch.setattr(lists_module, "BLOCK_CELLS", cells)
        similar = similar_titles(sample_ratings, sample_facts, SimilarSettings(max_voters=200))
        both = similar.lists, play_next(sample_ratings, sample_facts, similar, NextSettings())
        return [values.tobytes() for lists in both for values in (lists.other, lists.score, *lists.columns.values())]

    assert all_bytes(1, 1_000_000) == all_bytes(4, 5_000)


def test_it_does_not_just_repeat_the_similar_list(sample_ratings, sample_facts):
    similar = similar_titles(sample_ratings, sample_facts, SimilarSettings()).lists.other[:, :10]

    def repeats(limit):
        other = next_lists(sample_ratings, sample_facts, max_repeats=limit).other
        return [[title for title in own if title in shown] for own, shown in zip(other, similar, strict=True)]

    free = repeats(10)
    assert max(map(len, free)) > 4
    assert all(kept[: len(own)] == own[:4] and len(kept) <= 4 for own, kept in zip(free, repeats(4), strict=True))
