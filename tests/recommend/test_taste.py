import numpy as np
import pytest

from tests.lists import ratings_from
from vnrank.evaluate.readers import held_out_readers
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.taste import prediction_quality
from vnrank.recommend.picks.taste import UNITS, Taste, predict_votes
from vnrank.recommend.picks.taste_fit import fit_taste
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

# Titles 0 and 1 are of one kind, and 2 of the opposite one. Title 1 is usually rated a point higher.
BY_HAND = Taste(7.0, 1.0, 1.0, UNITS * np.array([[0, 1], [1, 1], [0, -1]]), np.zeros(3, int))


def test_without_a_list_a_title_gets_its_usual_vote():
    prediction = predict_votes(BY_HAND, np.zeros(0, int), np.zeros(0))
    assert prediction.vote.tolist() == [7, 8, 7]
    assert prediction.error == pytest.approx([np.sqrt(3)] * 3)
    assert prediction.chance[0] == 0.5 < prediction.chance[1]


def test_one_vote_by_hand():
    # A surprise of 3 is split equally between the bias, the factor and the noise. The noise then becomes (1 + 2/3 + 8)
    # / 9, and the split is made again.
    share = 3 / (2 + (1 + 2 / 3 + 8) / 9)
    assert predict_votes(BY_HAND, np.array([0]), np.array([10.0])).vote == pytest.approx(
        [7 + 2 * share, 8 + 2 * share, 7]
    )


def test_planted_tastes_are_learned_and_the_range_holds_four_votes_in_five():
    rng = np.random.default_rng(0)
    voter, title = np.nonzero(rng.random((2500, 100)) < 0.3)
    liking = np.sum(rng.normal(0, 0.7, (2500, 2))[voter] * rng.normal(0, 0.8, (100, 2))[title], axis=1)
    noise = rng.normal(0, rng.lognormal(-0.4, 0.3, 2500)[voter])
    vote = np.clip(6 + rng.normal(0, 0.6, 100)[title] + rng.normal(0, 0.5, 2500)[voter] + liking + noise, 1, 10)
    votes = Votes(voter.astype("i4"), title.astype("i4"), vote, np.zeros(len(vote), "i4"), np.ones(2500))
    training, held_out = (Ratings.on_titles(side, np.arange(100)) for side in split_voters(votes, 0.3, 0))
    readers = held_out_readers(held_out, 0)
    taste, biases = (prediction_quality(fit_taste(training, factors), readers) for factors in (8, 0))
    assert noise.std() < taste["error"] < 1.12 * noise.std() < biases["error"] / 1.15
    assert taste["own_preferences"] > biases["own_preferences"] + 0.05
    assert taste["within_range"] == pytest.approx(0.8, abs=0.03)


@pytest.mark.parametrize("lists", [[{1: 70}], [{1: 70, 2: 70}] * 9])
def test_votes_that_never_differ_predict_themselves(lists):
    prediction = predict_votes(fit_taste(ratings_from(lists)), np.array([0]), np.array([7.0]))
    assert prediction.vote == pytest.approx(7) and np.isfinite(prediction).all()
