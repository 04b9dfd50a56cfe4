"""The methods on anyone's ratings: as a library, and as `vnrank rank`."""

import re
from datetime import date, timedelta
from pathlib import Path
from uuid import UUID

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import vnrank
from tests.commands import digests, fails, rows, succeeds
from tests.lists import random_lists
from vnrank import VnrankError

CLEAN = "user,item,rating,date\n" + "".join(
    f"{user},{item},{vote / 20},{date(1970, 1, 1) + timedelta(day)}\n"
    for user, votes in enumerate(random_lists(0, voters=60))
    for item, (vote, day) in votes.items()
)
RATINGS = pl.read_csv(CLEAN.encode(), try_parse_dates=True)


@pytest.fixture(scope="module")
def sites_ratings(site_dump):
    ignored = {user["id"] for user in site_dump.read("users") if user["ign_votes"] == "t"}
    counted = [row for row in site_dump.read("ulist_vns") if row["vote"] != r"\N" and row["uid"] not in ignored]
    columns = [(row["uid"], int(row["vid"][1:]), int(row["vote"]) / 10, row["vote_date"]) for row in counted]
    return pl.DataFrame(columns, ["user", "item", "rating", "date"], orient="row")


def test_the_library_gives_the_sites_rankings(site, sites_ratings):
    ours = vnrank.rank(sites_ratings, today=date(2026, 10, 1))
    published = pl.read_csv(site / "data/rankings.csv").with_columns(item=pl.col("id").str.slice(1).cast(pl.Int64))
    assert ours.columns == ["item", *published.drop("id", "title", "item", "vndb", "vndb_rank").columns]
    assert_frame_equal(ours, published.select(ours.columns), check_dtypes=False, rel_tol=1e-8)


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


def test_for_you_predicts_on_the_given_scale():
    # Half of the users love the even items, and half the odd ones.
    rng = np.random.default_rng(0)
    user, item = np.nonzero(rng.random((300, 20)) < 0.7)
    ratings = pl.DataFrame(
        {
            "user": user,
            "item": item,
            "rating": np.where(user % 2 == item % 2, 500, 100) + rng.integers(-20, 20, len(user)),
        }
    )
    lists = pl.DataFrame(
        {"user": ["even"] * 6 + ["lost"], "item": [0, 2, 4, 1, 3, 5, 99], "rating": [500] * 3 + [100] * 4}
    )
    picks = vnrank.for_you(ratings, lists)
    assert picks.columns == ["user", "item", "position", "predicted"]
    even = picks.filter(user="even")
    assert (sorted(even["item"]), even["position"].to_list()) == (list(range(6, 20)), list(range(1, 15)))
    assert even["predicted"].to_numpy() == pytest.approx(np.where(even["item"] % 2, 100, 500), abs=40)
    assert set(even["item"][:7] % 2) == {0} and picks.filter(user="lost").height == 20
    assert_frame_equal(vnrank.for_you(ratings, lists, limit=3), picks.filter(pl.col("position") <= 3))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"user": [1], "item": [1]}, "no column rating"),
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


def ranked(text, *options, encoding="utf-8"):
    Path("ratings.csv").write_bytes(text.encode(encoding))
    succeeds("rank", "ratings.csv", "--out", "out", "--min-votes", 5, *options)
    return digests(Path("out"))


def test_the_command_writes_what_the_library_returns():
    assert set(ranked(CLEAN)) == {"rankings.csv", "similar.csv", "next.csv"}
    for name, function in {"rankings": vnrank.rank, "similar": vnrank.similar, "next": vnrank.play_next}.items():
        assert_frame_equal(pl.read_csv(f"out/{name}.csv"), function(RATINGS, 5), check_dtypes=False)


def as_unix_times(text):
    return re.sub(
        r"\d{4}-\d\d-\d\d", lambda day: str((date.fromisoformat(day[0]) - date(1970, 1, 1)).days * 86400), text
    )


RESAVINGS = {
    "CRLF and a byte order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs and capitals": lambda text: text.replace(",", "\t").upper(),
    "quotes and spaces": lambda text: re.sub(r"[^,\n]+", r'" \g<0> "', text),
    "blank lines and empty rows": lambda text: "\n" + text.replace("\n", "\n\n,,,\n", 3).rstrip(),
    "ids with a point": lambda text: re.sub(r"(?m)^(\d+),(\d+),", r"\1.0,\2.0,", text),
    "MovieLens": lambda text: as_unix_times(text).replace("user,item,rating,date", "userId,movieId,rating,timestamp"),
}


@pytest.mark.parametrize("way", RESAVINGS)
def test_a_file_as_spreadsheets_save_it(way):
    assert ranked(RESAVINGS[way](CLEAN)) == ranked(CLEAN)


def test_options_name_what_cannot_be_guessed():
    text = re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3/\2/\1", CLEAN).replace("user", "誰").replace(",", ":")
    options = ["--user-column", "誰", "--separator", ":", "--encoding", "cp932", "--date-format", "%d/%m/%Y"]
    assert ranked(text, *options, encoding="cp932") == ranked(CLEAN)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "has no column user"),
        (b"user,item,stars\n1,2,3", "has no column rating"),
        (b"user,item,rating\n1,2,3\n\n1,3,x", "row 4: the rating is 'x'"),
        (b"user,item,rating\n1,2,4,5", "row 2: it has more fields"),
        (b"user;item;rating\n1;2;4,500", "may mark thousands or decimals"),
        (b"user,item,rating,date\n1,2,3,202003310000", "the date is '202003310000'"),
        (b"user,item,rating,date\n1,2,3,20200331000000", "the date is '20200331000000'"),
        (b'user,item,rating,note\n1,1,3,"a\n2,1,3,\n3,1,3,\n4,1,3,\n5,1,3,b"', "row 2: a quotation mark opens"),
        (b"user,item,rating\n1,caf\xe9,3", "--encoding"),
    ],
)
def test_a_bad_file_is_named_by_row_and_cause(body, message):
    Path("ratings.csv").write_bytes(body)
    assert message in fails("rank", "ratings.csv", "--out", "out") and not Path("out").exists()


def test_titles_add_names_and_genres():
    names = "".join(f'{item},"=Film, {item}",{"Comedy|Drama" if item % 2 else "Horror"}\n' for item in range(1, 13))
    Path("movies.csv").write_text("id,title,genres\n" + names)
    ranked(CLEAN, "--titles", "movies.csv")
    assert all(row["title"] == f"'=Film, {row['item']}" for row in rows(Path("out/rankings.csv")))
    Path("vnrank.toml").write_text("[evaluation]\nmax_splits = 1")
    printed = succeeds("evaluate", "--ratings", "ratings.csv", "--titles", "movies.csv", "--min-votes", 5)
    assert re.search(r"^ +similar( +[\d.]+){7} *$", printed, re.MULTILINE), "all seven figures, tag overlap included"


def test_the_manuals_example_runs(capsys):
    manual = (Path(__file__).parent.parent / "docs/library.md").read_text("utf-8")
    code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", manual, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed and len(code.splitlines()) <= 10
