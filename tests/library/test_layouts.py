"""Files in which a header, a separator or a quotation mark could be mistaken. Each is read whole, or refused."""

from pathlib import Path

import pytest

from vnrank import VnrankError, VnrankWarning
from vnrank.sources.table.csv_file import CsvOptions, csv_table
from vnrank.sources.table.form import form_table
from vnrank.sources.table.ratings import ROLES, RatingOptions, read_ratings
from vnrank.sources.table.scale import Scale

pytestmark = pytest.mark.filterwarnings("ignore::vnrank.VnrankWarning")

ANSWERS = {"ann": (5, 4, 1), "bo": (4, 3, 2), "cy": (5, 3, 1), "di": (4, 4, 2), "ed": (5, 2, 1), "fay": (3, 2, 2)}


def saved(text):
    Path("file.csv").write_text(text, "utf-8")
    return Path("file.csv")


def form(header, row, footer=""):
    """In `row`, {n} is its number, {user} the user and {0}, {1} and {2} their ratings."""
    rows = (row.format(*given, n=n, user=user, sum=sum(given)) for n, (user, given) in enumerate(ANSWERS.items(), 1))
    return "\n".join([header, *rows, footer])


def read_form(text, **options):
    return form_table(saved(text), CsvOptions(), RatingOptions(**options))


PLAIN = form("name,tea,cocoa,soda", "{user},{0},{1},{2}")
FORMS = {
    "an empty first cell": PLAIN.removeprefix("name"),
    "R": form('"","name","tea","cocoa","soda"', '"{n}","{user}",{0},{1},{2}'),
    "pandas, saved twice": form(",Unnamed: 0,user,tea,cocoa,soda", "{n}0,{n}0,{user},{0},{1},{2}"),
    "an unnamed remark": form("name,tea,cocoa,soda,", "{user},{0},{1},{2},").replace("4,3,2,", "4,3,2,late"),
    "ids before the user": form("id,user,tea,cocoa,soda", "{n}7,{user},{0},{1},{2}"),
    "row numbers by any name": form("name,Zeile,tea,cocoa,soda", "{user},{n},{0},{1},{2}"),
    "a comment with a digit": form("name,tea,cocoa,soda,Comments", "{user},{0},{1},{2},{n} cups is plenty"),
    "titles above": "Drinks,,,\nAsked on,1 May,,\n\n,Hot,,Cold\n" + PLAIN,
    "Excel's totals": form("name,tea,cocoa,soda,Total", "{user},{0},{1},{2},{sum}", "Average,4.3,3,1.5,8.8"),
    "pandas's margins": form("user,tea,cocoa,soda,All", "{user},{0},{1},{2},3.{n}", "All,4.3,3,1.5,2.9"),
    "Excel's semicolons": form("sep=;\nname;tea;cocoa;soda;Why, how, when, where", "{user};{0},0;{1},0;{2},0;"),
    "Google Forms": form(
        '"Timestamp","Email","tea","cocoa","soda","Why?"',
        '"2024/01/31 9:0{n}:00 AM GMT+1","{user}@example.org","{0}","{1}","{2}","Fine.\nI had 1, 2, or 3 cups"',
    ),
    "Microsoft Forms": form("ID,Start time,Name,tea,cocoa,soda", "{n},1/31/24 9:0{n}:00,{user},{0},{1},{2}"),
}


@pytest.mark.parametrize("layout", FORMS)
def test_a_form_gives_its_items_and_every_user(layout):
    rows = read_form(FORMS[layout]).rows
    by_user = rows.cast({"rating": float}).pivot("item", index="user", values="rating").drop("user")
    assert (by_user.columns, by_user.rows()) == (["tea", "cocoa", "soda"], list(ANSWERS.values()))


def test_a_title_line_may_stand_above_an_item_that_is_named_by_a_number():
    rows = read_form("Survey,2024,May\n" + PLAIN.replace("tea", "1984")).rows
    assert rows["item"].unique().sort().to_list() == ["1984", "cocoa", "soda"] and rows.height == 18


def test_what_a_form_leaves_out_is_named():
    with pytest.warns(VnrankWarning) as caught:
        read_form(FORMS["Excel's totals"])
    assert [str(warning.message).rpartition(": ")[2] for warning in caught] == ["Average.", "Total."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.partition("\n")[2], "row 1 reads like ratings"),
        (form("tea,cocoa,soda", "{1}.{n},{0},{2}"), "The first column of file.csv reads like ratings"),
        (form("name,Age,tea,cocoa,soda", "{user},{n}5,{0},{1},{2}"), "row 2, column 'Age': 15 and most of its column"),
        (form("name,tea,,soda", "{user},{0},{1},{2}"), "row 2, column 3: the item is missing"),
        (PLAIN.replace("soda", "soda,note").replace("3,1", '3,1,"so good').replace(",", "\t"), "row 4: a quotation"),
        (
            PLAIN.replace("soda", "soda,note").replace("3,1", '3,1,"so').replace("4,4,2", ',,2,12"'),
            "row 4: a quotation",
        ),
    ],
)
def test_a_doubtful_form_is_refused(text, message):
    with pytest.raises(VnrankError, match=message):
        read_ratings(read_form(text), RatingOptions())


def test_a_form_may_have_a_far_column_of_codes_or_on_a_stated_scale():
    text = form("name,tea,cocoa,soda", "{user},99,{1},{2}")
    assert read_form(text, not_rated=("99",)).rows.height == read_form(text, scale=Scale(0, 100)).rows.height == 18


@pytest.mark.parametrize("separator", [",", "\t", ", ", "::"])
@pytest.mark.parametrize(
    "text",
    [
        'user;item;rating;note\nann;1917;4;"so good\nann;Up;2;\nbo;Heat;5;the 12"\nbo;Up;1;"long; dull"',
        'user;item;rating;note\nann;1917;4;"so good\nann;Up;2\nbo;Heat;5;the 12"\n',
        'user;item;rating;note\nann;1917;n/a;"so good\nbo;Heat;5;the 12"\nbo;Up;1\n',
        'user;item;rating;note\nann;1917;4;"so good\nbo;Heat;n/a;the 12" one\nbo;Up;1\n',
        'user;item;rating;note\nann;1917;4;"so good\nbo;Heat;n/a;the 12"\nbo;Up;1\n',
        'user;item;rating;note\nann;"Up;4\nbo;The 12";5\n',
    ],
)
def test_a_stray_quotation_mark_that_would_take_a_row_is_refused(text, separator):
    with pytest.raises(VnrankError, match="row 2: a quotation mark opens"):
        csv_table(saved(text.replace(";", separator)), ROLES, [], CsvOptions())


def test_a_review_of_several_lines_may_stand_before_the_rating():
    text = 'user,item,review,rating\nann,Up,"Sad, then\nfun, fast, fine, fair",4\nbo,Up,,5\n'
    assert csv_table(saved(text), ROLES, [], CsvOptions()).rows.rows() == [("ann", "Up", "4"), ("bo", "Up", "5")]


def test_a_review_is_no_row_for_having_a_rows_commas_or_a_space_after_it():
    text = 'user,item,rating,review\nann,Up,4,"Good.\nLiked parts one, two, three, and four" \nbo,Up,5,\n'
    assert csv_table(saved(text), ROLES, [], CsvOptions()).rows.rows() == [("ann", "Up", "4"), ("bo", "Up", "5")]
    with pytest.raises(VnrankError, match="row 2: a quotation mark opens"):
        csv_table(saved(text.replace("one, two, three", "1, 2, 3")), ROLES, [], CsvOptions())


def test_titles_with_text_ids_may_hold_prose_but_not_rows():
    text = 'item,name,about\nHeat,Heat (1995),"A heist.\nLong, loud, and good."\nUp,Up (2009),"x, y"\n'
    assert csv_table(saved(text), ["id"], [], CsvOptions()).rows["id"].to_list() == ["Heat", "Up"]
    with pytest.raises(VnrankError, match="row 2: a quotation mark opens"):
        csv_table(saved(text.replace("Long, loud, and good.", "Big,Big (1988),the 12")), ["id"], [], CsvOptions())


@pytest.mark.parametrize(
    "rows",
    [
        [("1", "Toy Story (1995)", "Adventure|Animation|Children"), ("2", "Heat (1995)", "Action|Crime|Thriller")],
        [("toy", "Toy Story (1995)", "Adventure;Animation;Children"), ("heat", "Heat (1995)", "Action")],
    ],
)
def test_a_list_of_genres_does_not_set_the_separator(rows):
    options = CsvOptions(header=["item", "name", "genres"])
    table = csv_table(saved("\n".join(map(",".join, rows))), ["id"], ["name", "genres"], options)
    assert table.rows.cast({"id": str}).rows() == rows
