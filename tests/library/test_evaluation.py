"""`vnrank evaluate` with a file of people's judgements."""

import json
from pathlib import Path

import pytest

from tests.commands import fails, succeeds
from tests.library.tables import two_tastes
from vnrank.sources.table.csv_file import CsvOptions
from vnrank.sources.table.judgements import read_judgements


def test_similar_items_are_judged_by_series():
    """Items 0 and 1 are one series, 2 and 3 the next, and so on. People recommend every other series for item 0."""
    two_tastes(100, 8).write_csv("ratings.csv")
    Path("titles.csv").write_text("item,series\n" + "".join(f"{item},s{item // 2}\n" for item in range(8)))
    Path("pairs.csv").write_text("item;other;votes\n" + "".join(f"0;{other};1\n" for other in (*range(1, 8), 99)))
    inputs = "--ratings", "ratings.csv", "--titles", "titles.csv", "--judgements", "pairs.csv"
    succeeds("evaluate", *inputs, "--json", "out.json")
    most_voted = json.loads(Path("out.json").read_text())["tables"]["judged"]["most_voted"]
    assert (most_voted["ndcg"], most_voted["recommended"]) == (pytest.approx(1), 3)


def test_a_dumps_judgements_are_summed_by_pair():
    Path("pairs.csv").write_text("item,other\nv17,v4\nv17,v4\nv4,11\n")
    columns = read_judgements(Path("pairs.csv"), CsvOptions(), None)
    assert [column.tolist() for column in columns] == [[17, 4], [4, 11], [2, 1]]


def test_a_bad_judgement_is_named_by_its_row():
    Path("pairs.csv").write_text("item,other\nv17,v4\nEver17,v4\n")
    assert "row 3: 'Ever17' is no title's id" in fails("evaluate", "--sample", "--judgements", "pairs.csv")
