"""`vnrank.fit`, and what its model answers."""

import pickle
from operator import methodcaller

import choix
import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.special import expit

import vnrank
from tests.library.tables import RATINGS, stars, table, two_tastes
from vnrank import VnrankError, VnrankWarning

NAMES = pl.DataFrame({"item": range(20), "name": [f"Film {item}" for item in range(20)]})


def test_the_ranking_is_that_of_rank_on_the_users_scale():
    model, everything = vnrank.fit(stars()), vnrank.rank(stars())
    ranking = model.ranking()
    assert isinstance(model, vnrank.Model)
    assert ranking.columns == ["item", "votes", "rank", "rank_low", "rank_high", "score", "strength", "error"]
    ranges = {f"strength_{name}": name for name in ("rank", "rank_low", "rank_high")}
    assert_frame_equal(
        ranking.drop("score", "error"), everything.select("item", "votes", *ranges, "strength").rename(ranges)
    )
    means = dict(stars().group_by("item").agg(pl.mean("rating")).rows())
    assert ranking["score"].to_list() == pytest.approx([means[item] for item in ranking["item"]], abs=0.15)
    other = everything.select("item", "votes", rank="ponet_total_rank", score="ponet_total").sort("rank", "item")
    assert_frame_equal(model.ranking("ponet_total"), other)


def test_a_result_is_computed_only_when_it_is_asked_for(monkeypatch):
    monkeypatch.setattr("vnrank.ranking.registry.find_games", None)
    monkeypatch.setattr("vnrank.library.fitted.Recommenders", None)
    assert vnrank.fit(stars()).ranking().height == 12


def test_a_chance_is_near_the_share_who_prefer_the_item():
    ratings = stars(users=600, lowest=0, highest=100)
    model, both = vnrank.fit(ratings), ratings.filter(item=2).join(ratings.filter(item=5), on="user")
    assert model.chance(2, 5) == pytest.approx((both["rating"] > both["rating_right"]).mean(), abs=0.06)
    assert model.chance(2, 5) + model.chance(np.int64(5), 2.0) == pytest.approx(1)


@pytest.mark.parametrize("name", ["similar", "play_next"])
def test_lists_are_those_of_the_functions_with_names(name):
    lists = getattr(vnrank.fit(RATINGS, NAMES, 5), name)
    expected = (
        getattr(vnrank, name)(RATINGS, 5).filter(pl.col("position") <= 3).select("item", "other", "position", "score")
    )
    assert_frame_equal(lists(n=3).drop("name", "other_name"), expected)
    one = lists(4, n=3)
    assert_frame_equal(one.drop("other_name"), expected.filter(item=4).drop("item"))
    assert one["other_name"].to_list() == [f"Film {other}" for other in one["other"]] != []


def test_a_list_may_be_longer_than_the_sites_and_is_kept(monkeypatch):
    model = vnrank.fit(two_tastes(items=120))
    assert (model.similar(0).height, model.similar(0, n=25).height) == (10, 25)
    monkeypatch.setattr("vnrank.library.fitted.Recommenders", None)
    monkeypatch.setattr("vnrank.library.fitted.lists_table", None)
    assert (model.similar(1, n=5).height, model.similar(1, n=30).height) == (5, 30)


def test_similar_items_keep_to_other_series():
    titles = pl.DataFrame({"item": range(8), "series": ["Alien"] * 4 + ["Up", "Up", "", None]})
    plain, others = (set(vnrank.fit(two_tastes(), given).similar(0, n=20)["other"]) for given in (None, titles))
    assert 2 in plain and not others & {1, 2, 3} and not {4, 5} <= others and 6 in others


def test_a_known_user_gets_the_picks_of_their_ratings():
    ratings = two_tastes()
    model, own = vnrank.fit(ratings, NAMES), ratings.filter(user=4)
    picks = model.recommend(4, n=2)
    assert picks.columns == ["user", "item", "name", "position", "predicted", "low", "high", "because", "because_name"]
    assert_frame_equal(picks, model.recommend(own, n=2))
    assert_frame_equal(picks, model.recommend(n=2).filter(user=4))
    assert_frame_equal(model.recommend(np.array([7, 4]), n=2), pl.concat([model.recommend(7, n=2), picks]))
    best = picks.row(0, named=True)
    assert best["item"] % 2 == 0 and best["item"] not in own["item"] and best["because"] in own["item"]
    assert 400 < best["low"] < best["predicted"] <= best["high"] < 520


def test_new_users_keep_their_order():
    lists = table([("zed", 0, 500), ("amy", 1, 500), ("zed", 2, 500), ("amy", 3, 500)])
    picks = vnrank.fit(two_tastes()).recommend(lists, n=1)
    assert picks.select("user", pl.col("item") % 2).rows() == [("zed", 0), ("amy", 1)]


def test_a_new_user_who_marked_everything_as_not_rated_has_a_row_of_nulls():
    model, lists = vnrank.fit(stars(), not_rated=0), table([("zed", 1, 0), ("amy", 1, 5)])
    with pytest.warns(VnrankWarning, match="no picks for 'zed'"):
        assert model.recommend(lists, n=1).select("user", "position").rows() == [("zed", None), ("amy", 1)]
    with pytest.raises(VnrankError, match="no picks for 'zed'"):
        model.recommend(lists[:1])


def test_predictions_join_the_pairs():
    model = vnrank.fit(two_tastes())
    pairs = pl.DataFrame({"note": list("abcd"), "user": [4, 4, 999, 4], "item": [2, 3, 2, 99]})
    predicted = model.predict(pairs)
    assert predicted.columns == [*pairs.columns, "predicted", "low", "high"]
    assert predicted["predicted"].to_list() == [pytest.approx(500, abs=30), pytest.approx(100, abs=30), None, None]
    picks = model.recommend([4, 5])
    assert_frame_equal(model.predict(picks.select("user", "item")), picks.drop("position", "because"))
    assert model.predict(pairs[2:])["low"].to_list() == [None, None]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda model: model.similar("tea"), "There is no item 'tea'"),
        (lambda model: model.similar("Film 3"), "That is the name of the item 3"),
        (lambda model: model.play_next(19), "The item 19 has only 1 votes"),
        (lambda model: model.chance(1, 77), "There is no item 77"),
        (lambda model: model.recommend("ann"), "There is no user 'ann'"),
        (lambda model: model.recommend([1, 888, 999]), "There is no user 888, 999"),
        (lambda model: model.recommend({1: 5, 2: 3}), "users is a dict"),
        (lambda model: model.similar([1, 2]), r"There is no item \[1, 2\]"),
        (lambda model: model.recommend(500), "no picks for 500"),
        (lambda model: model.recommend(1, n=-1), "n is -1"),
        (lambda model: model.ranking("elo"), "There is no ranking 'elo'. The rankings are: strength, "),
    ],
)
def test_what_is_unknown_is_named(ask, message):
    model = vnrank.fit(pl.concat([stars(), table([(500, 19, 3.0, None)])], how="vertical_relaxed"), NAMES)
    with pytest.raises(VnrankError, match=message):
        ask(model)


def test_pandas_in_pandas_out():
    ratings = stars().with_columns(pl.format("u{}", "user").alias("user"), pl.col("item") + 2**60)
    ours, theirs = vnrank.fit(ratings), vnrank.fit(pd.DataFrame(ratings.to_dict(as_series=False)))
    for ask in (vnrank.Model.ranking, vnrank.Model.similar, vnrank.Model.play_next, vnrank.Model.recommend):
        frame = ask(theirs)
        assert frame.astype(object).where(frame.notna(), None).to_dict("list") == ask(ours).to_dict(as_series=False)
    pairs = pd.DataFrame({"user": ["u1", "nobody"], "item": 2**60}, index=[9, 4])
    assert theirs.predict(pairs)["predicted"].isna().to_dict() == {9: False, 4: True} and "predicted" not in pairs


def test_a_lazy_frame_and_a_model_saved_after_every_call():
    model = vnrank.fit(
        stars().lazy(), NAMES.with_columns(genres=pl.lit("Drama"), series=pl.col("item") // 2), trust=True
    )
    calls = [
        *map(methodcaller, ["ranking", "similar", "play_next", "recommend"]),
        methodcaller("ranking", "scientific"),
        methodcaller("similar", n=30),
        methodcaller("predict", stars()),
    ]
    for call in calls:
        result = call(model)
        assert_frame_equal(call(pickle.loads(pickle.dumps(model))), result)


def test_rows_without_ratings_give_similar_items_and_picks():
    had = two_tastes().filter(pl.col("rating") > 300).drop("rating")
    model = vnrank.fit(pl.concat([had, had[:50]]))
    picks = model.recommend(n=1)
    assert picks.columns == ["user", "item", "position", "because"] and model.scale is None
    assert ((picks["user"] - picks["item"]) % 2 == 0).mean() > 0.95
    assert_frame_equal(picks, vnrank.fit(had).recommend(n=1))
    assert set(model.similar(0, n=5)["other"] % 2) == {0}
    assert model.recommend(table([("new", 1), ("new", 3)]), n=1)["item"].item() % 2 == 1
    for ask in (model.ranking, lambda: model.predict(had)):
        with pytest.raises(VnrankError, match="no column rating"):
            ask()


def test_strengths_from_matches_are_those_of_choix():
    rng = np.random.default_rng(0)
    truth, (first, second) = rng.normal(0, 1, 12), rng.integers(12, size=(2, 20_000))
    pairs = np.where(rng.random(len(first)) < expit(truth[first] - truth[second]), [first, second], [second, first])
    pairs = pairs[:, first != second].T
    model = vnrank.fit(pl.DataFrame(pairs, ["Winner", "Loser"], orient="row"), NAMES)
    ranking, theirs = model.ranking().sort("item"), choix.ilsr_pairwise(12, pairs.tolist())
    assert ranking["strength"].to_numpy() == pytest.approx(theirs, abs=0.01)
    assert model.chance(3, 7) == pytest.approx(choix.probabilities([3, 7], theirs)[0], abs=0.005)
    assert ranking["votes"].to_list() == np.bincount(pairs.ravel()).tolist() and ranking["name"][3] == "Film 3"
    with pytest.raises(VnrankError, match="similar needs users and items"):
        model.similar(1)


def test_matches_that_are_few_apart_or_wrong():
    matches = table([("a", "b")] * 3 + [("b", "c")] * 3 + [("x", "y")] * 2 + [("rare", "a")], ["winner", "loser"])
    with pytest.warns(VnrankWarning, match="2 groups"):
        ranking = vnrank.fit(matches, min_votes=2).ranking()
    assert ranking.select("item", "rank").rows() == [("a", 1), ("b", 2), ("c", 3), ("x", 1), ("y", 2)]
    with pytest.raises(VnrankError, match=r"the most is 4\. Lower min_votes"):
        vnrank.fit(matches)
    with pytest.raises(VnrankError, match="Row 0 of ratings: 'a' is both the winner and the loser"):
        vnrank.fit(matches.with_columns(loser=pl.lit("a")))
