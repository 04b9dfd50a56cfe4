from dataclasses import replace
from statistics import median_low

import numba
import numpy as np
import pytest

from tests.lists import random_lists, ratings_from
from tests.recommend.twins import entries, naive_gaps, naive_s1, plain_traits, series_of
from vnrank.recommend.next.clusters import title_clusters
from vnrank.recommend.next.levels import scored_steps
from vnrank.recommend.next.variety import with_room_for_the_unlisted
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.settings.recommend import NextSettings, SimilarSettings
from vnrank.support import shortlists
from vnrank.votes.counted import NO_DAY


def trained(ratings, traits, **settings):
    return Recommenders(ratings, traits, Settings(next=NextSettings(**settings)))


def from_zero(lists):
    return ratings_from([{title - 1: vote for title, vote in own.items()} for own in lists])


def test_columns_equal_the_naive_twins_on_the_sample(sample_ratings, sample_traits):
    recommenders = trained(sample_ratings, sample_traits)
    lists = recommenders.next
    title, slot, other = entries(lists)
    column = {name: values[title, slot] for name, values in lists.columns.items()}
    cluster = title_clusters(recommenders.similar.lists.head(10), NextSettings())
    gaps = naive_gaps(sample_ratings, range(sample_ratings.n_titles))
    voted = sample_ratings.matrix(np.ones(len(sample_ratings.title))).toarray()
    assert len(title) > 0.9 * lists.other.size
    assert (np.diff(lists.score) <= 0).all()
    assert column["s1"] == pytest.approx(naive_s1(sample_ratings, range(sample_ratings.n_titles))[title, other])
    assert column["s2"] == pytest.approx(naive_s1(sample_ratings, cluster)[cluster[title], cluster[other]])
    assert column["followers"].tolist() == [len(gaps[pair]) for pair in zip(title, other, strict=True)]
    assert column["days"].tolist() == [median_low(gaps[pair] or [-1]) for pair in zip(title, other, strict=True)]
    assert (column["common"] == (voted.T @ voted)[title, other]).all()


def test_the_score_by_hand():
    ratings = ratings_from([{0: (70, 1), 1: (70, 2), 2: (70, 3)}] * 3)
    lists = trained(ratings, plain_traits(3), cluster_rounds=0, length=2).next
    # Each title is a cluster of its own, and all are equally famous. The steps from title 0 are 0.75 and 0.75²,
    # and all who reach title 1 go on to 2.
    assert lists.other.tolist() == [[2, 1], [2, -1], [-1, -1]]
    assert lists.score[0] == pytest.approx(
        0.9 * np.array([0.6 * 4 / 7, 0.6 * 3 / 7 + 0.4 * 4 / 7])[::-1] + [0.3 / 7, 0.4 / 7]
    )
    assert [lists.columns[name][0].tolist() for name in ("followers", "days", "common")] == [[3, 3], [2, 1], [3, 3]]


def test_where_a_titles_cluster_goes_counts_too():
    # Title 0's own voters are split between 2 and 3, and those of title 1, which is in its cluster, go on to 3.
    steps = [(0, 2), (0, 3), (1, 3), (1, 3)]
    ratings = ratings_from([{a: (70, 1), b: (70, 2)} for a, b in steps])
    settings = NextSettings(fame_power=1.0, fame_quantile=1.0)
    steps = scored_steps(ratings, np.zeros(4, int), np.array([0, 0, 1, 2]), settings)
    assert steps.other[0, :3].tolist() == [2, 3, -1]
    assert steps.score[0, :2] == pytest.approx([0.9 * 0.6 / 2 + 0.1 / 4, 0.9 * 0.6 / 2 + 0.1 * 3 / 4])


def test_what_follows_in_the_series_is_first_though_nobody_went_on_to_it():
    # 0 has a sequel, 1, whose line ends where 2 of the same series begins. 3 is an extra of 0, with the sequel 4.
    links = [(0, "seq", 1), (0, "ser", 2), (0, "side", 3), (3, "seq", 4)]
    series = series_of({id: 2000 + id for id in range(5)}, links, dict.fromkeys(range(6), 100))
    ratings = ratings_from([{id: (70, 1), 5: (70, 2)} for id in range(5)] * 3)
    lists = trained(ratings, replace(plain_traits(6), series=series)).next
    assert lists.other[:, :2].tolist() == [[1, 5], [2, 5], [5, -1], [4, 5], [5, -1], [-1, -1]]
    assert [lists.columns[name][0, 0] for name in ("s1", "common", "followers", "days")] == [0, 0, 0, -1]


def test_every_ranked_next_part_of_the_sample_is_first(sample_ratings, sample_traits):
    series, first = sample_traits.series, sample_ratings.ids[trained(sample_ratings, sample_traits).next.other[:, 0]]
    steps = [(series.step_after(id), listed) for id, listed in zip(series.ids.tolist(), first, strict=True)]
    found = [step.ids[0] == listed for step, listed in steps if step and step.ids[0] in series.votes]
    assert len(found) > 10 and all(found)


@pytest.mark.parametrize(("score", "shown"), [(0.8, [[9, 20], [21, 9]]), (0.4, [[9, 20], [9, 21]])])
def test_a_title_that_no_page_shows_takes_the_last_place_where_it_came_near(score, shown):
    other = np.array([[*range(10), 20, 21], [*range(10), 21, -1]])
    scores = np.array([[*range(10, 0, -1), 0.3, 0.2], [*range(10, 0, -1), score, 0]])
    lists = with_room_for_the_unlisted(shortlists.Shortlists(other, scores))
    assert lists.other[:, 9:11].tolist() == shown and (np.diff(lists.score) <= 0).all()


def test_an_unrelated_category_is_marked_down():
    ratings = ratings_from([{0: (70, 0), 1: (70, 1), 2: (70, 1)}] * 3 + [{2: 70, 3: 70}] * 90)
    traits = plain_traits(4, tags=np.eye(4))
    plain, halved = (trained(ratings, traits, unrelated_weight=weight).next for weight in (1.0, 0.5))
    assert halved.other[0, :2].tolist() == [1, 2]
    assert halved.score[0, :2] == pytest.approx(plain.score[0, np.argsort(plain.other[0, :2])] * [1, 0.5])


def test_the_next_part_leads_and_no_earlier_part_or_middle_of_another_series_appears():
    ratings = from_zero(random_lists(0, voters=300, titles=6))
    other = trained(ratings, plain_traits(6, series=[[2, 0, 1], [4, 3]])).next.other
    assert [set(row) - {-1} for row in other] == [{1, 4, 5}, {4, 5}, {0, 4, 5}, {2, 5}, {2, 3, 5}, {2, 4}]
    assert other[[0, 2, 4], 0].tolist() == [1, 0, 3]


def test_planted_sequels_are_found_from_the_votes_alone(sample_ratings, sample_traits):
    series = sample_traits.series
    lists = trained(sample_ratings, replace(sample_traits, series=series_of({}, [], series.votes))).next
    pairs = [(id, *series.continuations([id])[0]) for id in series.votes if series.continuations([id])[0]]
    first, sequel = np.searchsorted(series.ids, pairs).T
    assert (lists.other[first, :3] == sequel[:, None]).any(axis=1).mean() >= 0.8


@pytest.mark.parametrize("day", [15000, NO_DAY])
def test_dates_without_order_give_no_list(day):
    ratings = from_zero(random_lists(0))
    ratings.day[:] = day
    assert (trained(ratings, plain_traits(ratings.n_titles), support=0).next.other == -1).all()


def test_neither_threads_nor_blocks_change_a_bit(sample_ratings, sample_traits, monkeypatch):
    def all_bytes(threads, cells):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        monkeypatch.setattr(shortlists, "BLOCK_CELLS", cells)
        recommenders = Recommenders(sample_ratings, sample_traits, Settings(similar=SimilarSettings(max_voters=200)))
        both = recommenders.similar.lists, recommenders.next
        return [values.tobytes() for lists in both for values in (lists.other, *lists.columns.values())]

    assert all_bytes(1, 1_000_000) == all_bytes(4, 20_000)


def test_it_does_not_just_repeat_the_similar_list(sample_ratings, sample_traits):
    def most_repeats(limit):
        recommenders = trained(sample_ratings, sample_traits, max_repeats=limit)
        pairs = zip(recommenders.next.other, recommenders.similar.lists.other[:, :10], strict=True)
        return max(np.isin(own, similar).sum() for own, similar in pairs)

    assert most_repeats(10) > 4 == most_repeats(4)
