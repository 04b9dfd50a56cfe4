"""The form of the model-translated tag names in templates/locales/tags.tsv."""

import re
from collections import Counter

import polars as pl
import pytest

from vnrank.site.folders import TEMPLATES
from vnrank.sources.vndb.tags import SEXUAL_WORDS

HEADER, *LINES = [line.split("\t") for line in (TEMPLATES / "locales/tags.tsv").read_text("utf-8").splitlines()]


def column(name):
    return [line[HEADER.index(name)] for line in LINES]


def test_every_row_is_complete():
    assert HEADER == ["id", "en", "zh", "ja"]
    assert len(LINES) > 1000
    assert [line for line in LINES if len(line) != 4 or not all(cell and cell == cell.strip() for cell in line)] == []


def test_ids_rise_and_so_are_unique():
    ids = [int(id) for id in column("id")]
    assert ids == sorted(set(ids))


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_no_two_tags_share_a_name(language):
    assert [name for name, count in Counter(map(str.casefold, column(language))).items() if count > 1] == []


def test_no_japanese_name_is_in_the_chinese_column():
    assert [name for name in column("zh") if re.search("[ぁ-ヺ]", name)] == []


def test_no_name_is_a_sexual_tags():
    names = pl.Series(column("en"))
    assert names.filter(names.str.contains(SEXUAL_WORDS)).to_list() == []


@pytest.mark.parametrize(
    ("english", "chinese", "japanese"),
    [("Nakige", "催泪", "泣きゲー"), ("Time Loop", "轮回", "ループもの"), ("Mystery", "悬疑", "ミステリー")],
)
def test_names_are_the_words_that_fans_use(english, chinese, japanese):
    assert LINES[column("en").index(english)][2:] == [chinese, japanese]
