"""Ordinary tables that could give a wrong answer in silence. Each gives the right one, or a message."""

import re
from datetime import date, timedelta
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import vnrank
from tests.library.tables import stars, table, with_cell
from vnrank import VnrankError, VnrankWarning

MONDAY = date(2024, 3, 4)


def order(ratings, **options):
    return vnrank.fit(ratings, **{"min_votes": 1} | options).ranking()["item"].to_list()


@pytest.mark.parametrize("trust", [False, True])
@pytest.mark.parametrize("days", [[None] * 5, [date(2014, 3, 4)] + [MONDAY] * 4], ids=["blank", "mistyped"])
def test_one_rater_with_odd_dates_does_not_outvote_forty(days, trust):
    week = [
        (user, item, 5 - at, MONDAY + timedelta((user + at) % 7))
        for user in range(40)
        for at, item in enumerate("ABCDE")
    ]
    reverse = [(40, item, 1 + at, days[at]) for at, item in enumerate("ABCDE")]
    assert order(table(week + reverse), trust=trust) == list("ABCDE")


def test_moving_one_date_changes_nothing():
    ratings = stars()
    ratings = ratings.with_columns(date=pl.Series([MONDAY + timedelta(row % 10) for row in range(ratings.height)]))
    moved = with_cell(ratings, 7, "date", MONDAY - timedelta(60))
    assert_frame_equal(vnrank.fit(moved).ranking(), vnrank.fit(ratings).ranking())
    assert order(moved, trust=True) == order(ratings, trust=True)


@pytest.mark.parametrize("trust", [False, True])
def test_a_slow_judge_does_not_outvote_four(trust):
    four = [(judge, item, 4 - at, MONDAY) for judge in range(4) for at, item in enumerate("ABCD")]
    slow = [(4, item, 1 + at, MONDAY + timedelta(at)) for at, item in enumerate("ABCD")]
    assert order(table(four + slow), trust=trust) == list("ABCD")


def test_a_fortnight_of_short_lists_ranks_about_as_well_as_the_mean():
    """Simulated: most people rate one to three of 40 films, and a poor film is the best known."""
    rng = np.random.default_rng(0)
    quality = np.append(6.0, rng.normal(7.3, 0.8, 39))
    fame = 1 / np.arange(3, 43)
    rows = [
        (
            user,
            int(film),
            round(np.clip(rng.normal(quality[film], 1.3), 1, 10)),
            MONDAY + timedelta(int(rng.integers(14))),
        )
        for user in range(1500)
        for film in rng.choice(40, min(rng.geometric(0.55), 10), replace=False, p=fame / fame.sum())
    ]
    ranking = vnrank.fit(table(rows), min_votes=10).ranking()
    means = ranking.join(table(rows).group_by("item").agg(pl.mean("rating")), on="item", maintain_order="left")
    truth = quality[ranking["item"]]

    def accuracy(scores):
        return np.mean((np.subtract.outer(scores, scores) > 0)[np.subtract.outer(truth, truth) > 0])

    assert accuracy(ranking["score"].to_numpy()) > accuracy(means["rating"].to_numpy()) - 0.06
    assert ranking.filter(item=0)["rank_low"].item() > 20


@pytest.mark.parametrize("seed", range(12))
def test_changing_one_row_cannot_overturn_a_ranking(seed):
    rng = np.random.default_rng(seed)
    ratings = stars(seed, users=60, items=5).with_columns(date=MONDAY)
    column, value = [
        ("date", None),
        ("date", date(2004, 3, 4)),
        ("rating", 1.0),
        ("rating", 5.0),
        ("user", 999),
        ("item", 99),
    ][seed % 6]
    changed = with_cell(ratings, int(rng.integers(ratings.height)), column, value)
    for trust in (False, True):
        before, after = (vnrank.fit(given, min_votes=10, trust=trust) for given in (ratings, changed))
        for pair in permutations(range(5), 2):
            assert after.chance(*pair) == pytest.approx(before.chance(*pair), abs=0.06)


def books(code):
    """Everyone who read the first gave it 5, but most did not read it."""
    return table(
        [(user, "loved", 5 if user < 12 else code) for user in range(40)]
        + [(user, "liked", 4) for user in range(40)]
        + [(user, "mixed", 1 + user % 3) for user in range(40)]
    )


@pytest.mark.parametrize("code", [0, -1, -99, 9, 99])
def test_a_code_for_not_rated_is_named(code):
    with pytest.raises(VnrankError, match=f"Row 12 of ratings: the rating {code} looks like .* give not_rated={code}"):
        vnrank.fit(books(code))
    model = vnrank.fit(books(code), min_votes=5, not_rated=code)
    assert (model.scale, model.ranking()["item"].to_list()) == ((1, 5), ["loved", "liked", "mixed"])


@pytest.mark.parametrize(
    "codes", [(98, 99), (77, 88, 99), (8, 9), (9, 99), (-9, -8), (-8, -7), (-2, -1), (-3, -2, -1), (-9, -8, -1)]
)
def test_several_codes_are_named_together(codes):
    rated = stars()
    unrated = rated[:120].with_columns(pl.col("user") + 1000, rating=np.resize(codes, 120) * 1.0)
    with pytest.raises(VnrankError, match=re.escape(f"give not_rated={codes}")):
        vnrank.fit(rated.vstack(unrated))
    assert repr(vnrank.fit(rated.vstack(unrated), not_rated=codes)) == repr(vnrank.fit(rated))


def test_a_rounded_rating_is_still_the_end_of_its_scale_or_a_code():
    ratings = stars().with_columns((pl.col("rating") * 0.2 - 0.1).cast(pl.Float32))
    assert vnrank.fit(ratings, scale=(0.1, 0.9)).scale == (0.1, 0.9)
    assert vnrank.fit(ratings, scale=(0.3, 0.7), not_rated=[0.1, 0.9]).scale == (0.3, 0.7)


def test_trust_without_dates_says_what_it_cannot_do():
    with pytest.warns(VnrankWarning, match="no dates, so trust weighs down short lists alone"):
        vnrank.fit(stars().drop("date"), trust=True)


@pytest.mark.parametrize("share", [0.05, 0.3, 0.9])
def test_zeros_that_fall_on_any_item_are_a_code(share):
    ratings = stars()
    is_unread = pl.Series(np.random.default_rng(1).random(ratings.height) < share)
    with pytest.raises(VnrankError, match=r"the rating 0 looks like a code.* give scale=\(0, 5\)"):
        vnrank.fit(ratings.with_columns(rating=pl.when(is_unread).then(0).otherwise("rating")))


def test_a_stated_scale_is_believed_and_enforced():
    assert order(books(0), scale=(0, 5))[0] == "liked"
    with pytest.raises(VnrankError, match="Row 12 of ratings: the rating 0 is outside the scale of 1 to 5"):
        vnrank.fit(books(0), scale=(1, 5))


@pytest.mark.parametrize(
    ("lowest", "highest", "step"),
    [
        (0, 5, 1),
        (0, 5, 0.5),
        (0, 10, 1),
        (0, 100, 1),
        (0, 1, 1),
        (-1, 1, 1),
        (-2, 2, 1),
        (-3, 3, 1),
        (-10, 10, 1),
        (-10, 10, 0.01),
    ],
)
def test_true_scales_go_on_working(lowest, highest, step):
    for seed in range(5):
        model = vnrank.fit(stars(seed, lowest=lowest, highest=highest, step=step))
        assert model.scale == (lowest, highest) and f"inferred scale of {lowest} to {highest}" in repr(model)
    ranking = model.ranking()
    assert ranking["item"][0] < 2 and ranking["score"].is_between(lowest, highest).all()


def test_a_scale_whose_lower_half_is_seldom_used_goes_on_working():
    ratings = stars(lowest=-3, highest=10)
    assert vnrank.fit(ratings).scale == (-3, 10)


def test_thumbs_go_on_working():
    assert order(stars(items=3, lowest=0, highest=1).with_columns(pl.col("rating") * 2 - 1)) == [0, 1, 2]


@pytest.mark.parametrize("slip", [100, 45, -40])
def test_a_slip_is_named_by_its_row(slip):
    with pytest.raises(VnrankError, match=f"Row 77 of ratings: the rating {slip} looks like a slip.* from 0.5 to 5"):
        vnrank.fit(with_cell(stars(lowest=0.5, step=0.5), 77, "rating", slip))


def test_play_counts_work_until_one_is_huge():
    ratings = stars()
    plays = ratings.with_columns(rating=np.ceil(np.random.default_rng(0).lognormal(1, 1.3, ratings.height)))
    assert vnrank.fit(plays).scale == (1, plays["rating"].max())
    with pytest.raises(VnrankError, match="Row 5 of ratings: the rating 250000 looks like a slip"):
        vnrank.fit(with_cell(plays, 5, "rating", 250_000))


def test_groups_that_share_no_rater_are_ranked_apart():
    rows = [(user, item, 5 - at) for user in range(40) for at, item in enumerate("ABC")]
    rows += [(user, item, 5 - at) for user in range(40, 80) for at, item in enumerate("XY")]
    model, expected = vnrank.fit(table(rows)), [(1, "A", 1), (1, "B", 2), (1, "C", 3), (2, "X", 1), (2, "Y", 2)]
    with pytest.warns(VnrankWarning, match="2 groups that nobody links, such as those of 'A' and 'X'"):
        assert model.ranking().select("group", "item", "rank_high").rows() == expected
    with pytest.warns(VnrankWarning):
        assert model.ranking("ponet_total").select("group", "item", "rank").rows() == expected
        everything = vnrank.rank(table(rows))
    for column in ("strength_rank", "ponet_simple_rank", "percentile_rank"):
        assert everything.select("group", "item", column).rows() == expected
    with pytest.raises(VnrankError, match="Nobody links 'A' to 'Y'"):
        model.chance("A", "Y")


def test_one_rating_a_user_gets_a_message():
    with pytest.raises(VnrankError, match="with one rating a user there is nothing to compare"):
        vnrank.rank(table([(user, user % 2, 1 + user % 5) for user in range(100)]))


@pytest.mark.parametrize(
    "saved",
    [
        "['Action', \"Children's\"]",
        '["Action","Children\'s"]',
        "['Action'\n \"Children's\"]",
        "[Action, Children's]",
        "Action; Children's",
    ],
)
def test_genres_saved_as_a_list_are_genres(saved):
    def lists(*genres):
        return vnrank.similar(stars(), titles=pl.DataFrame({"item": [0, 1, 2, 3], "genres": genres}))

    assert_frame_equal(
        lists(saved, "['Action']", "Children's", "[]"), lists(["Action", "Children's"], ["Action"], ["Children's"], [])
    )


@pytest.mark.parametrize("column", ["genres", "series"])
def test_a_label_in_several_spellings_is_one(column):
    def lists(*labels):
        return vnrank.similar(stars(), titles=pl.DataFrame({"item": [0, 1, 2, 3], column: labels}))

    assert_frame_equal(lists("Hot", "HOT ", "Ｈｏｔ", "hot."), lists(*["Hot"] * 4))


def test_a_column_of_titles_under_another_name_is_not_passed_over():
    titles = pl.DataFrame({"item": [0], "movie_title": ["Up"], "class": ["Drama"]})
    with pytest.raises(VnrankError, match="it has: movie_title, class"):
        vnrank.fit(stars(), titles)
    with pytest.warns(VnrankWarning, match="movie_title of titles is not used"):
        vnrank.fit(stars(), titles.rename({"class": "genres"}))


@pytest.mark.parametrize(
    "spellings", [["Tea", "tea", "tea "], ["Cafe\u0301", "Café"], ["AIR", "ＡＩＲ"], ["7", "7 "], ["Up", "Up\u200b"]]
)
def test_one_item_in_several_spellings_is_named(spellings):
    rows = [(user, spellings[user % len(spellings)], 4) for user in range(9)] + [(user, "soda", 2) for user in range(9)]
    with pytest.raises(VnrankError, match=re.escape(", ".join(map(repr, spellings)))):
        vnrank.fit(table(rows), min_votes=1)


def test_titles_in_another_spelling_are_named():
    ratings = table([(user, item, user) for user in (1, 2) for item in ("Tea", "soda")])
    with pytest.warns(VnrankWarning, match="titles has 'Tea' only with other capitals"):
        vnrank.fit(ratings, table([("tea", "Green"), ("soda", "Cola")], ["item", "name"]), min_votes=1)


@pytest.mark.parametrize(("cell", "code"), [(None, ""), (np.nan, ""), ("n/a", "n/a")])
def test_a_cell_without_a_number_may_stand_for_not_rated(cell, code):
    ratings = with_cell(stars().cast({"rating": pl.String if code else pl.Float64}), 3, "rating", cell)
    with pytest.raises(VnrankError, match=f'Row 3 of ratings: .* give not_rated="{code}"'):
        vnrank.fit(ratings)
    assert_frame_equal(
        vnrank.fit(ratings, not_rated=code).ranking(), vnrank.fit(stars()[:3].vstack(stars()[4:])).ranking()
    )


def test_codes_and_users_that_differ_in_case_stay_apart():
    with pytest.warns(VnrankWarning) as caught:
        assert order(
            table([(user, item, vote) for user in ("Ann", "ann") for item, vote in [("aB3", 5), ("Ab3", 1)]])
        ) == ["aB3", "Ab3"]
    assert "items 'Ab3', 'aB3'" in str(caught[0].message) and "users 'Ann', 'ann'" in str(caught[1].message)


def test_lists_without_a_known_item_get_no_generic_picks():
    lost, found = table([("lost", 98, 5), ("lost", 99, 4)]), table([("found", 1, 5)])
    with pytest.raises(VnrankError, match="lists has items that the ratings lack: 98, 99"):
        vnrank.for_you(stars(), lost)
    with pytest.warns(VnrankWarning) as caught:
        picks = vnrank.for_you(stars(), pl.concat([lost, found]), limit=2)
    assert "98, 99" in str(caught[0].message) and "no picks for 'lost'" in str(caught[1].message)
    assert picks.row(0) == ("lost", None, None, None)
    assert_frame_equal(picks[1:], vnrank.for_you(stars(), found, limit=2))


@pytest.mark.parametrize("rating", [0, 50])
def test_a_code_or_a_slip_in_lists_is_named(rating):
    with pytest.raises(VnrankError, match=f"Row 1 of lists: the rating {rating} is outside the scale of 1 to 5"):
        vnrank.for_you(stars(), table([("new", 1, 5), ("new", 2, rating)]))
