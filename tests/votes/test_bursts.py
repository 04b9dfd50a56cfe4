"""Which votes count for little, and what a title's page is told about them."""

from dataclasses import replace

import numpy as np
import pytest

from tests.lists import ratings_from
from tests.ranking.networks import TODAY, dated
from vnrank.evaluate.brigades import copied_lists, with_accounts, with_burst
from vnrank.ranking.trending import find_trending
from vnrank.ranking.vote_summary import summarise_votes
from vnrank.votes.bursts import burst_weights
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings

TITLE = 4  # of about 80 votes


def kept(*crowds):
    """The weight that each (days ago, liking, weight) keeps, on one title beside another that gives the spread."""
    sizes = [len(days) for days, _, _ in crowds]
    day = TODAY - np.concatenate([*(days for days, _, _ in crowds), np.arange(1000)])
    liking, weight = (np.repeat([crowd[k] for crowd in crowds], sizes) for k in (1, 2))
    liking, weight = np.append(liking, np.resize([-1.5, 1.5], 1000)), np.append(weight, np.ones(1000))
    title = np.repeat([0, 1], [sum(sizes), 1000])
    shares = np.split(burst_weights(title, day, liking, weight, TODAY) * weight, np.cumsum(sizes))
    return [share.sum() for share in shares[:-1]]


MONTHLY = (31 * np.arange(1, 41), 0.0, 1.0)  # One vote in each of 40 windows.


def fortnight(count, days_ago=0):
    return days_ago + np.arange(count) % 14


@pytest.mark.parametrize("liking", [3.0, -6.0])
@pytest.mark.parametrize("count", [20, 50, 5000])
def test_a_burst_of_any_size_weighs_one_more_than_a_usual_month(count, liking):
    assert kept(MONTHLY, (fortnight(count), liking, 1.0)) == pytest.approx([40, 1 + 40 / 39])


@pytest.mark.parametrize("liking", [0.0, 0.3])
def test_a_burst_that_agrees_is_not_punished(liking):
    assert kept(MONTHLY, (fortnight(500), liking, 1.0)) == [40, 500]


def test_a_few_dissenters_are_no_burst():
    assert kept(MONTHLY, (fortnight(4), -6.0, 1.0)) == [40, 4]


def test_two_bursts_do_not_vouch_for_each_other():
    assert max(kept(MONTHLY, (fortnight(200), 3.0, 1.0), (fortnight(200, 600), 3.0, 1.0))[1:]) < 10


def test_an_attack_cannot_have_a_launch_taken_for_the_burst():
    assert kept((fortnight(300, 400), 1.0, 1.0), (fortnight(50), -6.0, 1.0))[0] == 300


def test_a_launch_that_the_later_votes_outweigh_and_contradict_is_a_burst():
    assert kept((np.arange(0, 3000, 20), 0.0, 1.0), (fortnight(50, 3100), -6.0, 1.0))[1] < 5


def test_new_accounts_can_neither_frame_nor_hide_a_burst():
    assert kept(MONTHLY, (fortnight(50), 0.0, 1.0), (fortnight(500), -6.0, 0.002))[1] == 50
    assert kept(MONTHLY, (fortnight(50), 3.0, 1.0), (fortnight(500), -0.3, 0.002))[1] < 3


@pytest.mark.parametrize("days_ago", [3650, TODAY - NO_DAY])
def test_one_vote_with_an_odd_date_does_not_make_the_rest_a_burst(days_ago):
    assert kept(([days_ago], -8.0, 1.0), (fortnight(50), 1.0, 1.0)) == [1, 50]


def test_honest_votes_keep_their_weight():
    assert Ratings.on_ranked_titles(dated(), 30).burst_weight.mean() > 0.999


@pytest.mark.parametrize("vote", [1, 10])
def test_a_burst_is_reported_with_its_dates_and_direction(vote):
    votes = dated()
    earlier = votes.where((votes.title_id != TITLE) | (votes.day < TODAY - 40))
    ratings = Ratings.on_ranked_titles(with_burst(earlier, TITLE, vote, 80, np.random.default_rng(0)), 30)
    summary, title = summarise_votes(ratings), np.searchsorted(ratings.ids, TITLE)
    burst, doubts = summary.burst, summary.doubts
    assert [column[title] for column in vars(burst).values()] == [80, TODAY - 13, TODAY, vote == 10]
    assert np.flatnonzero(doubts.are_many(doubts.in_bursts)).tolist() == [title]
    assert not doubts.from_new_accounts.any() and not doubts.is_provisional.any()
    assert title not in find_trending(ratings, TODAY).titles
    assert (ratings.undefended().burst_weight == 1).all()


def test_a_title_is_provisional_for_new_accounts_or_for_want_of_a_past():
    rng, votes = np.random.default_rng(0), dated()
    votes = with_burst(with_accounts(votes, copied_lists(votes, 300, {TITLE: 10}, rng), 1), 999, 8, 40, rng)
    ratings = Ratings.on_ranked_titles(votes, 30)
    doubts = summarise_votes(ratings).doubts
    assert doubts.from_new_accounts[ratings.ids == TITLE] == 300
    assert ratings.ids[doubts.is_mostly_new_accounts].tolist() == [TITLE]
    assert ratings.ids[doubts.lacks_past].tolist() == [999]


def test_trending_goes_by_the_server_and_not_by_typed_dates():
    """Neither by today's date retyped on old votes, nor by a mistyped year."""
    votes = dated()
    honest = find_trending(Ratings.on_ranked_titles(votes, 30), TODAY)
    typed = replace(votes, server_day=votes.day, day=np.where(votes.title_id == TITLE, TODAY, 4000))
    np.testing.assert_equal(vars(find_trending(Ratings.on_ranked_titles(typed, 30), TODAY)), vars(honest))


@pytest.mark.parametrize(("age_days", "readers"), [(1, 0), (30, 50)])
def test_trending_counts_no_new_account(age_days, readers):
    votes = dated()
    votes = votes.where((votes.title_id != TITLE) | (votes.day < TODAY - 40))
    # They give the title its usual vote, so only their age can keep them out.
    lists = [{1: 7.0, TITLE: votes.vote[votes.title_id == TITLE].mean()}] * 50
    ratings = Ratings.on_ranked_titles(with_accounts(votes, lists, age_days), 30)
    trending, title = find_trending(ratings, TODAY), np.searchsorted(ratings.ids, TITLE)
    assert trending.readers[title] == readers and (title in trending.titles) == bool(readers)


def test_many_new_readers_who_agree_make_a_title_trend():
    lists = [{1: (70, TODAY - 40 - 30 * n), 2: (70, 0)} for n in range(12)] + [{1: (70, TODAY), 2: (70, 0)}] * 20
    trending = find_trending(ratings_from(lists), TODAY)
    assert (trending.titles.tolist(), trending.readers.tolist()) == ([0], [20, 0])
    assert trending.usual[0] == pytest.approx(12 * 30 / 341)


def test_one_reader_more_than_usual_is_no_trend():
    lists = [{1: (70, TODAY - 6 * n), 2: (70, 0)} for n in [0, *range(66)]]
    trending = find_trending(ratings_from(lists), TODAY)
    assert (trending.titles.tolist(), trending.readers[0], round(trending.usual[0])) == ([], 6, 5)


def test_a_month_in_which_every_title_is_busy_makes_only_the_busier_one_trend():
    past = [dict.fromkeys(range(1, 6), (70, TODAY - 30 - 6 * n)) for n in range(60)]
    lists = past + [dict.fromkeys(range(1, 6), (70, TODAY))] * 20 + [{5: (70, TODAY)}] * 20
    trending = find_trending(ratings_from(lists), TODAY)
    assert (trending.titles.tolist(), trending.readers.tolist()) == ([4], [20, 20, 20, 20, 40])


def test_generosity_compares_other_votes_with_everyone_on_the_same_titles():
    # Title 3 has a mean of 7. The voters of title 1 gave it 5, and those of title 2 gave it 9.
    summary = summarise_votes(ratings_from([{1: 80, 3: 50}] * 60 + [{2: 80, 3: 90}] * 60))
    assert summary.generosity == pytest.approx([-2, 2, 0])
