import numpy as np
import pytest

from tests.lists import random_lists, votes_from
from tests.recommend.twins import plain_traits
from vnrank.evaluate.baselines import SHRINKAGE, baseline_lists
from vnrank.evaluate.neighbours import list_quality
from vnrank.evaluate.play_next import evaluate_next, next_quality
from vnrank.evaluate.similar import evaluate_similar
from vnrank.evaluate.split import split_voters
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings

BASELINES = ["most_voted", "cosine", "jaccard", "pearson", "centred_cosine"]
OTHER = np.array([[1, 2], [0, -1], [0, 1], [-1, -1]])


def on_titles(lists, n_titles):
    return Ratings.on_titles(votes_from(lists), np.arange(n_titles))


def both_tables(training, held_out, traits):
    given = Recommenders(training, traits, Settings()), baseline_lists(training), held_out
    return evaluate_similar(*given), evaluate_next(*given)


def test_list_quality_by_hand():
    training = on_titles([{0: 70, 1: 70}, {1: 70}], 4)
    held_out = on_titles([{0: 70, 1: 70, 2: 70}, {0: 70, 3: 70}, {1: 70}], 4)
    # The first voter's lists find 2, 1 and 2 titles, the second's none, and the third has nothing to find.
    expected = {"recall": 5 / 6 / 2, "coverage": 3 / 4, "top_share": 2 / 5, "hub": 2}
    assert list_quality(OTHER, training, held_out) == pytest.approx(expected)


def test_next_quality_by_hand():
    voters = [
        {0: (70, 1), 1: (70, 5), 3: (70, 5), 2: (70, 9)},  # 0 finds one of two; 1 and 3 miss title 2
        {2: (70, 1), 0: (70, 2), 1: (70, NO_DAY)},  # 2 finds the only one
        {0: (70, 4), 1: (70, 4)},
    ]
    ratings = on_titles(voters, 4)
    quality = next_quality(OTHER, ratings, ratings)
    assert quality["hit_rate"] == pytest.approx((1 / 6 + 1) / 2)


def test_a_long_next_day_is_out_of_ten_and_only_ten_slots_count():
    ratings = on_titles([{0: (70, 1), **dict.fromkeys(range(1, 21), (70, 2))}], 21)
    quality = next_quality(np.tile(np.arange(1, 21), (21, 1)), ratings, ratings)
    assert quality["hit_rate"] == 1


def naive_baseline(name, lists, i, j):
    first, second = ({voter: votes[k][0] for voter, votes in enumerate(lists) if k in votes} for k in (i, j))
    both = first.keys() & second.keys()
    x, y = ([votes[voter] for voter in both] for votes in (first, second))
    means = [np.mean([vote for vote, _ in votes.values()]) for votes in lists]
    a, b = (np.array([votes.get(u, mean) - mean for u, mean in enumerate(means)]) for votes in (first, second))
    trust = len(both) / (len(both) + SHRINKAGE)
    return {
        "most_voted": len(second),
        "cosine": len(both) / np.sqrt(len(first) * len(second)),
        "jaccard": len(both) / len(first | second),
        "pearson": trust * np.corrcoef(x, y)[0, 1] if len(set(x)) > 1 < len(set(y)) else 0,
        "centred_cosine": trust * a @ b / np.sqrt((a @ a) * (b @ b)),
    }[name]


@pytest.mark.parametrize("name", BASELINES)
def test_baselines_equal_their_definitions(name):
    lists = random_lists(3, titles=14)
    other = baseline_lists(Ratings.on_titles(votes_from(lists), np.arange(1, 15)))[name].other
    for i, listed in enumerate(other):
        scores = np.array([0 if i == j else naive_baseline(name, lists, i + 1, j + 1) for j in range(14)])
        assert scores[listed[listed >= 0]] == pytest.approx(np.sort(scores[scores > 1e-12])[::-1])


def test_the_tables_on_the_sample(sample, sample_ratings, sample_traits):
    halves = (Ratings.on_titles(votes, sample_ratings.ids) for votes in split_voters(sample.votes, 0.2, 0))
    similar, following = both_tables(*halves, sample_traits)
    assert list(similar) == ["similar", *BASELINES]
    assert list(following) == ["next", "s1", *BASELINES]
    assert similar["similar"]["hub"] < similar["most_voted"]["hub"] / 2
    assert following["next"]["hit_rate"] > following["most_voted"]["hit_rate"]


@pytest.mark.parametrize(
    ("training", "held_out", "n_titles"),
    [
        ([{0: 70}], [{0: 70}], 1),
        ([{0: 70, 1: 70}], [], 2),
        ([], [{0: 70, 1: 70}], 2),
        ([{0: (70, NO_DAY), 1: (70, NO_DAY)}] * 3, [{0: (70, NO_DAY), 2: (70, NO_DAY)}], 3),
    ],
)
def test_too_little_data_gives_no_figure(training, held_out, n_titles):
    similar, following = both_tables(
        on_titles(training, n_titles), on_titles(held_out, n_titles), plain_traits(n_titles)
    )
    assert not similar["similar"]["recall"]
    assert following["next"] == {"hit_rate": None, "coverage": 0, "top_share": None, "hub": None}
