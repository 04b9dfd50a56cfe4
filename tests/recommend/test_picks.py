import numpy as np
import pytest

from vnrank.recommend.picks.ease import PickSettings, Weights, pick_weights
from vnrank.recommend.picks.scoring import Entry, pick_order

# As squares: 0 gives 100 to 2 and 25 to 3; 1 gives 64 to 3 and −81 to 4; 5 gives 16 to 2.
WEIGHTS = Weights(
    other=np.array([[2, 3], [3, 4], [0, 0], [0, 0], [0, 0], [2, 0]], np.uint16),
    weight=np.array([[10, 5], [8, -9], [0, 0], [0, 0], [0, 0], [4, 0]], np.int8),
)
VOTES = np.array([50, 50, 900, 30, 200, 400])


def picks(*entries, niche=0.0):
    order, because = pick_order(WEIGHTS, VOTES, [Entry(*entry) for entry in entries], niche)
    return order.tolist(), because.tolist()


def test_scores_add_up_and_the_largest_part_is_the_reason():
    # Title 2 has 60 × 100, title 3 has 60 × (25 + 64), title 5 nothing and title 4 a negative score.
    assert picks((0, 80), (1, 80)) == ([2, 3, 5, 4], [-1, -1, 0, 1, -1, -1])


def test_a_higher_vote_pulls_harder():
    # 40 × 100 against 40 × 25 + 80 × 64
    assert picks((0, 60), (1, 100))[0] == [3, 2, 5, 4]


def test_no_vote_counts_as_liked():
    assert picks((0, None), (1, None)) == picks((0, 80), (1, 80))


def test_without_evidence_titles_go_by_vote_count_and_then_index():
    assert picks() == ([2, 5, 4, 0, 1, 3], [-1] * 6)


def test_a_dislike_pushes_its_neighbours_down_and_lifts_nothing():
    assert picks((0, 59)) == ([5, 4, 1, 3, 2], [-1] * 6)
    assert picks((1, 10)) == ([2, 5, 4, 0, 3], [-1] * 6)


def test_a_title_that_dislikes_outweigh_has_no_reason():
    assert picks((5, 80), (0, 10)) == ([4, 1, 3, 2], [-1] * 6)


def test_the_niche_control_lifts_the_little_known_title():
    # Title 2 has 4 times the score and 30 times the votes of title 3: they change places at log 4 / log 30 = 0.41.
    assert [picks((0, 80), niche=niche)[0][0] for niche in (0, 0.375, 0.4375, 1)] == [2, 2, 3, 3]


def test_the_later_entry_for_a_title_counts():
    assert picks((0, 100), (0, 20)) == picks((0, 20))


@pytest.mark.parametrize("seed", range(5))
def test_random_lists_on_the_sample(sample_ratings, seed):
    rng, counts = np.random.default_rng(seed), sample_ratings.vote_counts
    weights = pick_weights(sample_ratings, PickSettings())
    disliked, *titles = rng.choice(sample_ratings.n_titles, 20, replace=False).tolist()
    entries = [Entry(title, int(rng.integers(10, 101))) for title in titles]
    order, because = pick_order(weights, counts, entries)

    assert sorted([*order, *titles]) == list(range(sample_ratings.n_titles))
    assert set(because.tolist()) <= {-1, *(title for title, vote in entries if vote >= 60)}
    assert np.array_equal(pick_order(weights, counts, entries[::-1]).order, order)

    # One more dislike leaves the titles that it does not push down in their order, and brings in no new pick.
    after = pick_order(weights, counts, [*entries, Entry(disliked, 20)])
    pushed = [disliked, *weights.other[disliked][weights.weight[disliked] > 0]]
    assert np.array_equal(order[~np.isin(order, pushed)], after.order[~np.isin(after.order, pushed)])
    assert (because[after.because >= 0] >= 0).all()
