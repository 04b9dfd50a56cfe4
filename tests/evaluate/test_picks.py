import numpy as np
import pytest

from tests.lists import ratings_from, votes_from
from tests.recommend.twins import plain_traits
from vnrank.evaluate.baselines import baseline_lists
from vnrank.evaluate.picks import evaluate_picks, pick_quality, picks_as_shown
from vnrank.evaluate.readers import Reader, held_out_readers, shown_lists
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.taste import prediction_quality
from vnrank.recommend.picks.taste import UNITS, Taste
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.votes.ratings import Ratings


def reader(shown, hidden):
    return Reader(*(np.array(list(values), kind) for own in (shown, hidden) for values, kind in _columns(own)))


def _columns(votes):
    return (votes, int), (votes.values(), float)


def table_of(training, held_out, traits):
    trained = Recommenders(training, traits, Settings())
    return evaluate_picks(trained, baseline_lists(training), held_out_readers(held_out, 0))


def test_a_fifth_of_each_list_is_hidden_and_keeps_its_votes():
    lists = [{title: 10 + title for title in range(length)} for length in (4, 5, 14)]
    readers = sorted(held_out_readers(ratings_from(lists), seed=0), key=lambda reader: len(reader.titles))
    assert [(len(own.titles), len(own.hidden_titles)) for own in readers] == [(4, 1), (12, 2)]
    for own in readers:
        titles, votes = np.append(own.titles, own.hidden_titles), np.append(own.votes, own.hidden_votes)
        assert sorted(titles) == list(range(len(titles))) and votes == pytest.approx(1 + titles / 10)


def test_recall_by_hand():
    training = ratings_from([dict.fromkeys(range(100), 80)])
    # The first reader's mean is 7, so titles 1 and 2 are liked and 4 is disliked. The second has neither kind.
    readers = [reader({0: 7}, {1: 9, 2: 8, 3: 6, 4: 5}), reader({99: 8}, dict.fromkeys(range(5, 45), 8))]
    quality = pick_quality([np.array([1, 3, 4]), np.arange(20)], readers, training)
    recalls = {"recall": (3 / 4 + 15 / 20) / 2, "recall_liked": 1 / 2, "recall_disliked": 1}
    assert quality == pytest.approx(recalls | {"coverage": 20 / 100, "top_share": 1 / 23})


def test_prediction_quality_by_hand():
    # Everyone is predicted to vote 6, 7 and 8, give or take 1.2.
    taste = Taste(7.0, 1.0, 1e12, UNITS * np.array([[-1], [0], [1]]), np.zeros(3, int))
    quality = prediction_quality(taste, [reader({}, {0: 6, 1: 9, 2: 8})])
    assert quality == pytest.approx({"error": np.sqrt(4 / 3), "own_preferences": 2 / 3, "within_range": 2 / 3})


def test_picks_as_shown_keep_to_the_order_of_series():
    ratings, traits = ratings_from([dict.fromkeys(range(6), 80)] * 9), plain_traits(6, series=[[0, 1, 2], [3, 4]])
    [picks] = picks_as_shown(Recommenders(ratings, traits, Settings()), shown_lists([reader({0: 9}, {})]))
    assert set(picks) == {1, 3, 5}


def test_picks_on_the_sample(sample, sample_ratings, sample_traits):
    sides = (Ratings.on_titles(side, sample_ratings.ids) for side in split_voters(sample.votes, 0.2, 0))
    table = table_of(*sides, sample_traits)
    assert table["interest_alone"]["recall"] > table["cosine"]["recall"] > table["most_voted"]["recall"] > 0
    assert table["picks"]["recall_disliked"] < table["interest_alone"]["recall_disliked"]


@pytest.mark.parametrize("training", [[], [{1: 80}], [{1: 80, 2: 80}]])
@pytest.mark.parametrize(("length", "recall"), [(0, None), (4, None), (5, 1)])
def test_very_few_votes(training, length, recall):
    sides = (training, [dict.fromkeys(range(length), 80)])
    table = table_of(*(Ratings.on_titles(votes_from(side), np.arange(5)) for side in sides), plain_traits(5))
    assert [row["recall"] for row in table.values()] == [recall] * 5
