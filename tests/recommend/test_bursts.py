"""A call to arms, in which the real voters of a hit give a 10 to an unrelated title."""

from dataclasses import replace

import numpy as np
import pytest

from tests.lists import votes_from
from tests.recommend.twins import plain_traits
from vnrank.evaluate.brigades import with_burst
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.picks.scoring import best_picks
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.votes.ratings import Ratings

HIT, SMALL, TITLES = 0, 39, 40


@pytest.fixture(scope="module")
def trained():
    """Before the attack; after it; and after it with the defences off. Titles 0 to 29 and the rest share no voter."""
    rng = np.random.default_rng(0)

    def voter(titles, count):
        return {int(id): (10 * rng.integers(5, 9), rng.integers(3000)) for id in rng.choice(titles, count, False)}

    fans = [{HIT: (80, rng.integers(3000))} | voter(range(1, 30), 5) for _ in range(150)]
    honest = votes_from(fans + [voter(range(30, TITLES), 7) for _ in range(60)])
    attacked = with_burst(honest, SMALL, 10, 100, rng, fans_of=HIT)
    sides = (Ratings.on_ranked_titles(votes, 1) for votes in (honest, attacked, replace(attacked, is_defended=False)))
    return [Recommenders(ratings, plain_traits(TITLES), Settings()) for ratings in sides]


def fans_picks(trained):
    return best_picks(trained.weights, trained.taste, ReaderLists.of([np.array([HIT])], [np.array([10.0])]), 10).title


@pytest.mark.parametrize("lists", [lambda own: own.similar.lists.other, lambda own: own.next.other, fans_picks])
def test_it_plants_nothing_in_the_hits_lists(trained, lists):
    assert [SMALL in lists(own)[HIT, :10] for own in trained] == [False, False, True]


def test_it_hardly_moves_the_predicted_vote_or_the_vector(trained):
    honest, defended, undefended = (own.taste.terms.usual[SMALL] for own in trained)
    assert abs(defended - honest) < 0.3 and undefended > honest + 1
    _, defended, undefended = (own.vectors[HIT] @ own.vectors[SMALL] for own in trained)
    assert defended < 0.05 < undefended


def after_a_launch(vote, called):
    """Title 30 is new, and `called` of the hit's voters gave it `vote`."""
    rng = np.random.default_rng(0)
    fans = [
        {int(id): (10 * rng.integers(5, 9), rng.integers(3000)) for id in [HIT, *rng.choice(range(1, 30), 19, False)]}
        for _ in range(600)
    ]
    launched = with_burst(votes_from(fans), 30, vote, called, rng, fans_of=HIT)
    return Recommenders(Ratings.on_ranked_titles(launched, 1), plain_traits(31), Settings())


@pytest.mark.parametrize(("vote", "is_listed"), [(10, False), (9, False), (7, True)])
def test_a_small_launch_is_played_next_by_its_ordinary_votes_alone(vote, is_listed):
    assert (30 in after_a_launch(vote, 300).next.other) == is_listed


@pytest.mark.parametrize(("called", "is_listed"), [(100, False), (600, True)])
def test_a_new_title_is_linked_to_once_its_launch_is_too_large_for_a_call_to_arms(called, is_listed):
    own = after_a_launch(10, called)
    assert (30 in own.similar.lists.other) == is_listed
    assert (30 in own.weights.other[own.weights.weight > 0]) == is_listed
    assert own.similar.lists.other[30, 0] >= 0
