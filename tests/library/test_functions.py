"""`rank`, `similar`, `play_next` and `for_you`."""

from datetime import date
from uuid import UUID

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import vnrank
from tests.library.tables import RATINGS, two_tastes
from vnrank import VnrankError


@pytest.fixture(scope="module")
def sites_ratings(site_dump):
    ignored = {user["id"] for user in site_dump.read("users") if user["ign_votes"] == "t"}
    counted = [row for row in site_dump.read("ulist_vns") if row["vote"] != r"\N" and row["uid"] not in ignored]
    columns = [(row["uid"], int(row["vid"][1:]), int(row["vote"]) / 10, row["vote_date"]) for row in counted]
    return pl.DataFrame(columns, ["user", "item", "rating", "date"], orient="row")


def test_the_library_gives_the_sites_rankings(site, sites_ratings):
    ours = vnrank.rank(sites_ratings, trust=True, today=date(2026, 10, 1))
    published = pl.read_csv(site / "data/rankings.csv").with_columns(item=pl.col("id").str.slice(1).cast(pl.Int64))
    assert ours.columns == ["item", *published.drop("id", "title", "item", "vndb", "vndb_rank").columns]
    ours, published = ours.sort("item"), published.select(ours.columns).sort("item")
    assert_frame_equal(ours.drop("^strength.*$"), published.drop("^strength.*$"), check_dtypes=False, rel_tol=1e-8)
    # A dump also tells an account's age by its entries without a vote.
    assert ours["strength"].to_list() == pytest.approx(published["strength"].to_list(), abs=0.03)


def test_any_scale_and_any_ids():
    plain = vnrank.rank(RATINGS, 5)
    renamed = RATINGS.select(
        User_ID="名" + pl.col("user").cast(pl.String), item="item", Score=pl.col("rating") * 40 - 999
    )
    other = vnrank.rank(renamed.with_columns(pl.format("#{}", pl.col("item") + 100).alias("item"), RATINGS["date"]), 5)
    assert other["item"].to_list() == [f"#{item + 100}" for item in plain["item"]]
    assert_frame_equal(other.drop("item"), plain.drop("item"))


def test_pandas_gives_the_same():
    frame = pd.DataFrame(RATINGS.to_dict(as_series=False)).astype({"date": "datetime64[ns]", "user": "Int64"})
    for function in (vnrank.rank, vnrank.similar, vnrank.play_next):
        assert_frame_equal(function(frame, 5), function(RATINGS, 5))


def test_pandas_columns_of_any_objects():
    frame = pd.DataFrame(RATINGS.to_dict(as_series=False))
    odd = frame.assign(user=[UUID(int=user) for user in frame["user"]], item=1.0 * frame["item"])
    odd["date"] = pd.to_datetime(odd["date"]).astype("category")
    titles = pd.DataFrame({"item": [1, 2], "genres": [np.array([7, 8]), {8}]})
    lists = vnrank.similar(odd, np.int64(5), titles=titles, today=pd.Timestamp(frame["date"].max()))
    plain = vnrank.similar(frame, 5, titles=pl.DataFrame({"item": [1, 2], "genres": ["7|8", "8"]}))
    assert_frame_equal(lists, plain, check_dtypes=False)
    spoilt = frame.astype({"rating": object})
    spoilt.loc[3, "rating"] = pd.Timestamp("2024-05-04")
    with pytest.raises(VnrankError, match="Row 3 of ratings: the rating is '2024-05-04"):
        vnrank.rank(spoilt)


def test_ratings_of_a_single_day_count_like_those_without_dates():
    one_day = RATINGS.with_columns(date=date(2020, 1, 1))
    for function in (vnrank.rank, vnrank.similar):
        assert_frame_equal(function(one_day, 5), function(RATINGS.drop("date"), 5))


def test_lists_by_hand():
    ratings = pl.DataFrame(
        {"user": list("aabb"), "item": list("xyxy"), "rating": 1, "date": ["2001-01-01", "2003-01-01"] * 2}
    )
    # One pair of voters with two titles each, both shared: (1 / √2)² / (1 + 2).
    assert vnrank.similar(ratings, 2).drop("score").rows() == [
        ("x", 1, "y", pytest.approx(1 / 6)),
        ("y", 1, "x", pytest.approx(1 / 6)),
    ]
    following = vnrank.play_next(ratings, 2)
    assert following.columns == ["item", "position", "other", "score", "s1", "s2"]
    assert following.drop("score", "s2").rows() == [("x", 1, "y", pytest.approx(2 / 731 / 2))]
    with pytest.raises(VnrankError, match="column `date`"):
        vnrank.play_next(ratings.drop("date"), 2)


def test_names_come_last():
    titles = pl.DataFrame({"item": range(20), "name": [f"Film {item}" for item in range(20)]})
    name, other_name = (pl.format("Film {}", column) for column in ("item", "other"))
    for function in (vnrank.similar, vnrank.play_next):
        expected = function(RATINGS, 5).with_columns(name=name, other_name=other_name)
        assert_frame_equal(function(RATINGS, 5, titles=titles), expected)
    picks = vnrank.for_you(RATINGS, RATINGS[:3], min_votes=5, titles=titles)
    assert_frame_equal(picks, picks.select("user", "item", "position", "predicted", name=name))


def test_for_you_predicts_on_the_given_scale():
    ratings = two_tastes()
    lists = pl.DataFrame({"user": "even", "item": [0, 2, 4, 1, 3, 5], "rating": [500] * 3 + [100] * 3})
    picks = vnrank.for_you(ratings, lists)
    assert picks.columns == ["user", "item", "position", "predicted"]
    even = picks.filter(user="even")
    assert (sorted(even["item"]), even["position"].to_list()) == (list(range(6, 20)), list(range(1, 15)))
    assert even["predicted"].to_numpy() == pytest.approx(np.where(even["item"] % 2, 100, 500), abs=40)
    assert set(even["item"][:7] % 2) == {0}
    assert_frame_equal(vnrank.for_you(ratings, lists, limit=3), picks.filter(pl.col("position") <= 3))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"user": [1], "item": [1], "stars": [4]}, "no column rating. If stars holds"),
        (
            {"user": [1, 2], "item": [1, 1], "rating": ["4", "good"]},
            "Row 1 of ratings: the rating is 'good', not a number",
        ),
        ({"user": [1, 2], "item": [1, 1], "rating": [4.0, float("nan")]}, "Row 1 of ratings: the rating is nan"),
        ({"user": [1, 2], "item": [1, None], "rating": [4, 5]}, "Row 1 of ratings: the item is missing"),
        (
            {"user": [1, 2, 1], "item": [7, 7, 7], "rating": [4, 5, 3]},
            "Row 2 of .* user 1 has already rated item 7 .Row 0",
        ),
        (
            {"user": [1], "item": [1], "rating": [4], "date": ["01/02/2020"]},
            "Row 0 of ratings: the date is '01/02/2020'",
        ),
        ({"user": [1], "item": [1], "rating": [4]}, "No title has 30 counted votes"),
    ],
)
def test_bad_ratings_are_named_by_row_and_cause(columns, message):
    with pytest.raises(VnrankError, match=message):
        vnrank.rank(pl.DataFrame(columns))


def test_the_released_manuals_example():
    users = ["ann", "ann", "ann", "bo", "bo", "bo", "cy", "cy"]
    items = ["tea", "cocoa", "soda", "tea", "cocoa", "soda", "cocoa", "soda"]
    ratings = pl.DataFrame({"user": users, "item": items, "rating": [5, 4, 1, 3, 2, 2, 5, 4]})
    ranking = vnrank.rank(ratings, min_votes=2, min_common_votes=2)
    assert ranking.select("strength_rank", "item", "ponet_total").rows() == [
        (1, "tea", 2),
        (2, "cocoa", 0),
        (3, "soda", -2),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"min_votes": 0}, "min_votes is 0"),
        ({"min_votes": 1000}, "Lower min_votes"),
        ({"min_common_votes": "five"}, "min_common_votes is 'five'"),
        ({"scale": (5, 1)}, r"scale is \(5, 1\)"),
        ({"not_rated": [0, None]}, "must be a number, a text or a list"),
        ({"scale": 5}, "scale is 5"),
        ({"today": "soon"}, "today is 'soon'"),
        ({"titles": {"item": [1]}}, "titles must be a polars or pandas frame, not dict"),
        ({"ratings": RATINGS.with_columns(date=pl.lit("31/01/2024"))}, "turn the column into dates"),
        ({"ratings": RATINGS.pivot("item", index="user", values="rating")}, "melt or unpivot"),
    ],
)
def test_errors_name_arguments_and_not_options(arguments, message):
    with pytest.raises(VnrankError, match=message) as raised:
        vnrank.rank(**{"ratings": RATINGS, "min_votes": 5} | arguments)
    assert "--" not in str(raised.value)
