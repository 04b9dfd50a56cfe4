import numpy as np
import pytest

from tests.lists import ratings_from, votes_from
from vnrank.evaluate.picks import Reader, evaluate_picks, held_out_readers, pick_quality
from vnrank.evaluate.split import split_voters
from vnrank.model.ratings import Ratings
from vnrank.recommend.picks.ease import PickSettings, Weights
from vnrank.recommend.picks.scoring import Entry


def test_a_fifth_of_each_list_is_hidden_and_the_rest_keeps_its_votes():
    lists = [{title: 10 + title for title in range(1, length + 1)} for length in (4, 5, 14)]
    readers = sorted(held_out_readers(ratings_from(lists), seed=0), key=lambda reader: len(reader.hidden))
    assert [(len(reader.shown), len(reader.hidden)) for reader in readers] == [(4, 1), (12, 2)]
    for shown, hidden in readers:
        assert sorted([*dict(shown), *hidden]) == list(range(len(shown) + len(hidden)))
        assert all(vote == 11 + title for title, vote in shown)


def test_measures_by_hand():
    # With no weights and equal vote counts, the picks are the first 20 titles that are not shown.
    training = ratings_from([dict.fromkeys(range(1, 101), 80)])
    weights = Weights(np.zeros((100, 1), np.uint16), np.zeros((100, 1), np.int8))
    readers = [Reader([Entry(0, 80)], np.array([20, 21])), Reader([Entry(99, 80)], np.arange(5, 45))]
    expected = {"recall": (1 / 2 + 15 / 20) / 2, "coverage": 21 / 100, "top_share": 1 / 40}
    assert pick_quality(weights, training, readers) == pytest.approx(expected)


def test_picks_beat_every_baseline_on_the_sample(sample, sample_ratings):
    training, held_out = (Ratings.on_titles(side, sample_ratings.ids) for side in split_voters(sample.votes, 0.2, 0))
    recall = {name: row["recall"] for name, row in evaluate_picks(training, held_out, PickSettings(), 0).items()}
    assert recall["picks"] > max(recall["cosine"], recall["centred_cosine"])
    assert min(recall["cosine"], recall["centred_cosine"]) > recall["most_voted"] > 0


@pytest.mark.parametrize("training", [[], [{1: 80}], [{1: 80, 2: 80}]])
@pytest.mark.parametrize(("length", "recall"), [(0, None), (4, None), (5, 1)])
def test_very_few_votes(training, length, recall):
    sides = (training, [dict.fromkeys(range(1, length + 1), 80)])
    table = evaluate_picks(*(Ratings.on_titles(votes_from(s), np.arange(1, 6)) for s in sides), PickSettings(), 0)
    assert [row["recall"] for row in table.values()] == [recall] * 4
