"""`vnrank rank` and `vnrank evaluate --ratings`, on files as people have them."""

import re
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal

import vnrank
from tests.commands import fails, rows, succeeds
from tests.library.tables import CLEAN, RATINGS, ranked, stars
from vnrank.cli import main


@pytest.fixture(autouse=True)
def _no_matplotlib(monkeypatch):
    """A plot takes longer than all the rest, and test_plot.py has it."""
    monkeypatch.setattr("vnrank.library.csv_results.find_spec", lambda name: None)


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
        (b'user,item,rating,note\n1,1,3,"a,\n2,1,3\n3,1,3', "row 2: a quotation mark opens"),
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

    def alike():
        return sum(int(row["item"]) % 2 == int(row["other"]) % 2 for row in similar() if row["position"] == "1")

    def similar():
        return rows(Path("out/similar.csv"))

    with_genres = alike()
    ranked(CLEAN)
    assert with_genres > alike()


def test_the_command_prints_the_top_ten_and_the_scale():
    stars().write_csv("ratings.csv")
    printed = succeeds("rank", "ratings.csv", "--out", "out")
    top = vnrank.fit(stars()).ranking().head(10).select("rank", "rank_low", "rank_high", "score", "votes", "item")
    assert [line.split() for line in printed.splitlines()[:12]] == [
        ["Rank", "Likely", "Score", "Votes", "Item"],
        *(
            [str(rank), f"{low}-{high}", f"{score:.2f}", str(votes), str(item)]
            for rank, low, high, score, votes, item in top.rows()
        ),
        [],
    ]
    assert "on the inferred scale of 1 to 5" in printed and "matplotlib is not installed" in printed
    assert "on the stated scale of 0 to 10" in succeeds("rank", "ratings.csv", "--out", "out", "--scale", 0, 10)


def test_the_command_takes_a_code_and_trust():
    coded = CLEAN + "".join(f"x{item},{item},-1,2011-02-01\n" for item in range(1, 13)).replace("x", "10")
    Path("coded.csv").write_text(coded)
    assert "give --not-rated -1. If it is a true rating, give --scale -1 5" in fails(
        "rank", "coded.csv", "--out", "out"
    )
    assert (
        ranked(coded, "--not-rated", "-1")
        == ranked(CLEAN)
        == ranked(coded.replace(",-1,", ",n/a,"), "--not-rated", "n/a")
    )
    Path("coded.csv").write_text(coded := coded.replace(",-1,", ",-2,", 5))
    assert "give --not-rated -2 --not-rated -1." in fails("rank", "coded.csv", "--out", "out")
    assert ranked(coded, "--not-rated", "-2", "--not-rated", "-1") == ranked(CLEAN)
    ranked(CLEAN, "--trust")
    assert_frame_equal(pl.read_csv("out/rankings.csv"), vnrank.rank(RATINGS, 5, trust=True), check_dtypes=False)


@pytest.mark.parametrize("separator", ["\t", "::"])
def test_movielens_without_a_header(separator):
    text = as_unix_times(CLEAN).partition("\n")[2].replace(",", separator)
    Path("u.data").write_text(text)
    assert "as in --columns user,item,rating,date" in fails("rank", "u.data", "--out", "out")
    assert ranked(text, "--columns", "user,item,rating,date") == ranked(CLEAN)


@pytest.mark.parametrize("line", ["{0}::Film, The ({0})::Comedy|Drama", "{0}|Film, The ({0})|01-Jan-1995||0|1"])
def test_titles_without_a_header(line):
    Path("movies.dat").write_text("".join(line.format(item) + "\n" for item in range(1, 13)))
    Path("ratings.csv").write_text(CLEAN)
    assert "--titles-columns item,name" in fails("rank", "ratings.csv", "--titles", "movies.dat", "--out", "out")
    ranked(CLEAN, "--titles", "movies.dat", "--titles-columns", "item,name")
    assert all(row["title"] == f"Film, The ({row['item']})" for row in rows(Path("out/rankings.csv")))
    assert all(row["other_name"] == f"Film, The ({row['other']})" for row in rows(Path("out/similar.csv")))


def test_a_form_with_a_column_for_each_item():
    form = RATINGS.pivot("item", index="user", values="rating").rename({"user": "Who are you?"})
    Path("form.csv").write_text(
        text := form.with_columns(Timestamp=pl.lit("1/31/2024 9:00"), Remarks=pl.lit("Thanks")).write_csv()
    )
    assert "give --wide" in fails("rank", "form.csv", "--out", "out")
    assert ranked(RATINGS.drop("date").write_csv()) == ranked(text, "--wide")
    Path("form.csv").write_text("name,tea,soda\nann,4,2\nbo,3,often\n")
    assert "row 3, column 'soda': the rating is 'often'" in fails("rank", "form.csv", "--wide", "--out", "out")
    Path("form.csv").write_text("")
    assert "is no form" in fails("rank", "form.csv", "--wide", "--out", "out")
    Path("form.csv").write_text("name,tea,soda\nann,Good,Poor\n")
    assert "no column of numbers" in fails("rank", "form.csv", "--wide", "--out", "out")
    Path("form.csv").write_text("tea,soda,milk\n4,1,2\n4,2,3\n")
    assert "a column that names each user once" in fails("rank", "form.csv", "--wide", "--out", "out")


def with_notes(separator, notes):
    lines = [[*line.split(","), notes.get(number, "")] for number, line in enumerate(CLEAN.splitlines(), 1)]
    lines[0][-1] = "note"
    return "".join(separator.join(line) + "\n" for line in lines)


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("rows_on", [1, 2, 30])
def test_stray_quotation_marks_lose_no_row(separator, rows_on):
    notes = {5: '"so good', 5 + rows_on: 'the 12"'}
    assert ranked(with_notes(separator, notes)) == ranked(CLEAN)
    # Once another field needs its quotation marks, nobody can tell which are meant.
    Path("ratings.csv").write_text(with_notes(separator, notes | {2: f'"this{separator} too"'}))
    assert "row 5: a quotation mark opens" in fails("rank", "ratings.csv", "--out", "out")


def test_a_quoted_note_may_hold_separators_and_lines():
    notes = {3: '"Long, slow, ""odd"",\nbut fine, fun, fair, fresh, fast.\n\nThe end"', 9: 'the 12" one'}
    assert ranked(with_notes(",", notes)) == ranked(CLEAN)


@pytest.mark.parametrize("name", ['The 12" Single', '"Heroes" (live)', "+Anima", "-273", "=1+1"])
def test_any_id_comes_back_as_the_manual_says(name):
    ranked(re.sub(r"(?m)^(\d+)\t7\t", lambda row: f"{row[1]}\t{name}\t", CLEAN.replace(",", "\t")))
    manual = (Path(__file__).parents[2] / "docs/library.md").read_text("utf-8")
    undo = eval(re.search(r"`(pl\.col\(\"item\"\).*?)`", manual)[1])
    assert name in pl.read_csv("out/rankings.csv", infer_schema=False).select(undo)["item"]


@pytest.mark.parametrize("date_format", ["%d/%m/%Y", "%Q", "%", "dd/mm/yyyy", "%Y-%m-%d %H", "%Y-%m-%d %z"])
def test_a_bad_date_format_names_the_row(date_format):
    Path("ratings.csv").write_text(CLEAN)
    assert "row 2: the date is '2011-" in fails("rank", "ratings.csv", "--out", "out", "--date-format", date_format)


def test_titles_with_unknown_columns_are_refused():
    Path("ratings.csv").write_text(CLEAN)
    Path("movies.csv").write_text("id,movie_title,class\n" + "".join(f"{n},Film {n},Drama\n" for n in range(1, 13)))
    message = fails("rank", "ratings.csv", "--titles", "movies.csv", "--out", "out")
    assert "movie_title, class" in message and "--name-column" in message
    ranked(CLEAN, "--titles", "movies.csv", "--name-column", "movie_title", "--genres-column", "class")
    assert all(row["title"] == f"Film {row['item']}" for row in rows(Path("out/rankings.csv")))


@pytest.mark.parametrize(
    "target", ["ratings.csv", "./sub/../ratings.csv", "link", "movies.csv", "pairs.csv", "vnrank.toml"]
)
def test_an_evaluation_never_overwrites_an_input(target):
    for name in ("ratings.csv", "movies.csv", "pairs.csv"):
        Path(name).write_text(CLEAN)
    Path("link").hardlink_to("ratings.csv")
    before = Path(target).resolve().read_bytes()
    inputs = ["--ratings", "ratings.csv", "--titles", "movies.csv", "--judgements", "pairs.csv"]
    assert "would be overwritten" in fails("evaluate", *inputs, "--json", target)
    assert Path(target).resolve().read_bytes() == before


def test_an_evaluation_never_overwrites_a_dump(small_dump):
    Path("dump.tar.zst").write_bytes(b"an archive")
    assert "would be overwritten" in fails("evaluate", "--dump", "dump.tar.zst", "--json", "dump.tar.zst")
    assert "would be overwritten" in fails("evaluate", "--dump", small_dump.path, "--json", small_dump.path / "db/vn")


def test_an_accent_saved_as_two_characters_is_the_same_letter():
    text = re.sub(r"(?m)^(\d+),7,", r"\1,Café,", CLEAN)
    assert ranked(text.replace("é", "e\u0301", 2)) == ranked(text)


def test_a_terminal_without_a_names_letters_still_gets_the_top_ten():
    stars().with_columns(item=pl.format("茶{}", "item")).write_csv("ratings.csv")
    assert "  ?0\n" in CliRunner(charset="cp1252").invoke(main, ["rank", "ratings.csv", "--out", "out"]).stdout


def test_a_warning_is_one_plain_line():
    Path("ratings.csv").write_text("user,item,rating\na,1,5\na,2,4\nb,3,5\nb,4,4\n")
    result = CliRunner().invoke(main, ["rank", "ratings.csv", "--out", "out", "--min-votes", "1"])
    assert result.stderr.count("Warning: The items fall into 2 groups") == 1 and ".py" not in result.stderr
    assert [row["group"] for row in rows(Path("out/rankings.csv"))] == list("1122")


def test_results_never_overwrite_an_input():
    Path("similar.csv").write_text(CLEAN)
    assert "would be overwritten" in fails("rank", "similar.csv", "--out", ".")
