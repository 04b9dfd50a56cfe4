import numpy as np
import pytest

from tests.lists import random_lists, ratings_from, votes_from
from vnrank.recommend.vectors import word2vec
from vnrank.recommend.vectors.svd import positive_pmi
from vnrank.recommend.vectors.train import title_vectors, unit_rows
from vnrank.recommend.vectors.word2vec import has_word2vec, sentences
from vnrank.settings.recommend import SvdSettings, VectorSettings, Word2vecSettings
from vnrank.support.errors import VnrankError
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings

needs_gensim = pytest.mark.skipif(not has_word2vec(), reason="gensim is not installed")
WORD2VEC = [pytest.param(method, marks=needs_gensim) for method in ("skipgram", "cbow")]
METHODS = ["svd", *WORD2VEC]


def settings_for(method, **changes):
    # With a few dozen titles every one is frequent, and thinning would leave nothing to learn from.
    return VectorSettings(method=method, dimensions=8, word2vec=Word2vecSettings(subsample=0), **changes)


def circles(titles, seed=0):
    """Each voter keeps to one of three circles: the titles with one remainder by 3."""
    rng = np.random.default_rng(seed)
    groups = [[title for title in titles if title % 3 == circle] for circle in range(3)]
    return ratings_from([dict.fromkeys(rng.choice(groups[voter % 3], 4, replace=False), 80) for voter in range(600)])


def nearest_is_in_the_same_circle(ratings, vectors):
    nearest = (vectors @ vectors.T - 2 * np.eye(len(vectors))).argmax(axis=1)
    return (ratings.ids[nearest] % 3 == ratings.ids % 3).all()


@pytest.mark.parametrize("method", METHODS)
def test_vectors_are_unit_rows_that_repeat_and_find_planted_circles(method):
    ratings = circles(range(1, 31))
    vectors = title_vectors(ratings, settings_for(method))
    assert (vectors.shape, vectors.dtype) == ((30, 8), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert nearest_is_in_the_same_circle(ratings, vectors)
    assert vectors.tobytes() == title_vectors(ratings, settings_for(method)).tobytes()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("lists", "has_vector"),
    [
        ([], [False, False, False]),
        ([{1: 80}, {2: 80}], [False, False, False]),
        ([{1: 80, 3: 80}, {2: 80}], [True, False, True]),
        ([dict.fromkeys([1, 2, 3], (80, NO_DAY))], [True, True, True]),
    ],
)
def test_titles_that_share_no_voter_get_zeros(method, lists, has_vector):
    ratings = Ratings.on_titles(votes_from(lists), np.array([1, 2, 3]))
    assert title_vectors(ratings, settings_for(method)).any(axis=1).tolist() == has_vector


def test_positive_pmi_by_hand():
    # Pairs: {1, 2} three times, {2, 3} and {2, 4} once, so the totals are 3, 5, 1 and 1 of 10. Columns go 2, 1, 3, 4.
    ratings = ratings_from([{1: 80, 2: 80}] * 3 + [{2: 80, 3: 80}, {2: 80, 4: 80}])
    ratios = [[3 * 10 / (3 * 5), 1, 1, 1], [1, 3 * 10 / (5 * 3), 10 / 5, 10 / 5], [10 / 5, 1, 1, 1], [10 / 5, 1, 1, 1]]
    assert np.vstack(positive_pmi(ratings, SvdSettings())) == pytest.approx(np.log(ratios))


def test_randomised_svd_gives_the_cosines_of_the_exact_one():
    ratings = ratings_from(random_lists(0, voters=300, titles=40))
    settings = settings_for("svd", svd=SvdSettings(iterations=12))
    left, singular, _ = np.linalg.svd(np.vstack(positive_pmi(ratings, settings.svd)))
    exact = unit_rows(left[:, :8] * singular[:8] ** settings.svd.singular_power)
    vectors = title_vectors(ratings, settings)
    assert vectors @ vectors.T == pytest.approx(exact @ exact.T, abs=1e-3)


def test_sentences_go_by_day_and_shuffle_within_one():
    ratings = ratings_from([{1: (80, 9), 2: (80, 5), 3: (80, 5), 4: (80, NO_DAY)}, {1: 80}, {2: (80, 1), 4: (80, 0)}])
    seen = {str(sentences(ratings, np.random.default_rng(seed), np.ones(7, bool))) for seed in range(20)}
    assert seen == {"[[3, 1, 2, 0], [3, 1]]", "[[3, 2, 1, 0], [3, 1]]"}


def test_a_list_too_long_for_gensim_is_split():
    ratings = ratings_from([dict.fromkeys(range(1, 10_006), 80)])
    assert list(map(len, sentences(ratings, np.random.default_rng(0), np.ones(10_005, bool)))) == [10_000, 5]


@pytest.mark.parametrize("method", WORD2VEC)
def test_word2vec_continues_from_previous_vectors_and_takes_in_new_titles(method):
    old, new = circles(range(1, 31)), circles(range(4, 37), seed=1)
    before = title_vectors(old, settings_for(method))
    settings = settings_for(method, seed=1)
    continued = title_vectors(new, settings, previous=(old.ids[::-1], before[::-1]))
    afresh = title_vectors(new, settings)
    assert (continued[:27] * before[3:]).sum(axis=1).mean() > 0.8
    assert (afresh[:27] * before[3:]).sum(axis=1).mean() < 0.5
    assert nearest_is_in_the_same_circle(new, continued)


@pytest.mark.parametrize(
    ("method", "previous", "message"),
    [
        ("svd", np.ones((1, 8)), "Only word2vec"),
        ("cbow", np.ones((1, 5)), "have 5 dimensions"),
        ("cbow", np.full((1, 8), np.nan), "not finite"),
    ],
)
def test_unusable_previous_vectors_are_refused(method, previous, message):
    with pytest.raises(VnrankError, match=message):
        title_vectors(ratings_from([{1: 80}]), settings_for(method), previous=(np.array([1]), previous))


def test_word2vec_without_gensim_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(word2vec, "has_word2vec", lambda: False)
    with pytest.raises(VnrankError, match="pip install gensim"):
        title_vectors(ratings_from([{1: 80}]), settings_for("skipgram"))
