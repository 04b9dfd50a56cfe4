"""Reads a form: a CSV file with a row for each user and a column for each item."""

import re
import warnings
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import polars as pl

from vnrank.sources.table.cells import is_number
from vnrank.sources.table.columns import Table, as_numbers, find_columns
from vnrank.sources.table.csv_file import CsvOptions, Header, all_cells, first_lines, no_column, read_text, with_numbers
from vnrank.sources.table.ratings import RatingOptions
from vnrank.sources.table.scale import without_unrated
from vnrank.support.errors import VnrankError, VnrankWarning

_SUMMARY = r"(?i)^(all|((grand )?totals?|sum|mean|average|avg|median)[ _]?(score|rating|points)?):?$"
_COUNTER = r"(?i)^(#|(.*[ _])?id|index|row|n[or]\.|nr|unnamed: \d+)$"
_ENOUGH_ROWS = 5  # for 1, 2, 3 and so on to be no ratings


def form_table(path: Path, layout: CsvOptions, options: RatingOptions) -> Table:
    """user, item and rating. The user is in the first column, unless another has that name.

    Dates, remarks, row numbers, totals and empty cells are left out.
    """
    text = read_text(path, layout)
    header = _header(path, text, layout)
    found = find_columns(header.names, ["user", "date"], layout.columns)
    if "user" in layout.columns and "user" not in found:
        raise VnrankError(no_column(path, header, ["user"], layout))
    user = header.names.index(found["user"]) if "user" in found else 0
    columns = {str(at): name for at, name in enumerate(header.names) if at != user and name != found.get("date")}
    form = _users_rows(all_cells(path, text, header, list(map(int, columns))), str(user))
    items = _items(form, columns)

    cells = form.rows.with_row_index("row").rename({str(user): "user"})
    cells = cells.unpivot(list(items), index=["row", "user"], value_name="rating").drop_nulls("rating")
    cells = cells.with_columns(item=pl.col("variable").replace_strict(items, return_dtype=pl.String).replace("", None))
    if "user" not in found and header.names[0] and not re.match(_COUNTER, header.names[0]):
        _refuse_ratings_as_names(path, header, form.rows["0"], pl.Series(list(items.values())), cells["rating"])

    def place(cell: int) -> str:
        at = cells["variable"][cell]
        return f"{form.place(cells['row'][cell])}, column {repr(items[at]) if items[at] else int(at) + 1}"

    table = with_numbers(replace(form, rows=cells.select("user", "item", "rating"), place=place))
    if not options.scale:
        _refuse_another_scale(without_unrated(table, options.not_rated))
    return table


def _header(path: Path, text: str, layout: CsvOptions) -> Header:
    """The first line that names two items, or a fuller one of the lines of words below it, since it may be a title.

    The first cell has no say, because pandas and R leave it empty.
    """

    def filled(line: Header) -> int:
        return len(list(filter(None, line.names[1:])))

    def is_of_words(line: Header) -> bool:
        return 2 * sum(map(is_number, line.names[1:])) < filled(line)

    lines = [line for line in first_lines(text, layout, 3) if filled(line) >= 2]
    if not lines:
        raise VnrankError(f"{path} is no form: it needs a column of users, and two or more of items.")
    return max([lines[0], *takewhile(is_of_words, lines[1:])], key=filled)


def _users_rows(form: Table, user: str) -> Table:
    is_summary = form.rows[user].str.contains(_SUMMARY).fill_null(False)
    if is_summary.any():
        note = f"These rows of {form.name} are no user's, and are left out"
        warnings.warn(f"{note}: {', '.join(form.rows[user].filter(is_summary))}.", VnrankWarning, stacklevel=2)
    form = form.where(~is_summary)
    users = form.rows[user]
    form.refuse(
        ~users.is_first_distinct() & users.is_not_null(),
        lambda row: (
            f"user {users[row]!r} has an earlier row. A form needs a column that names each user once: "
            "the first, or that of --user-column"
        ),
    )
    return form


def _items(form: Table, columns: dict[str, str]) -> dict[str, str]:
    """Those of `columns`, by position, that hold ratings."""

    def is_item(at: str, name: str) -> bool:
        numbers = _numbers(form.rows[at])
        counts_rows = len(numbers) >= _ENOUGH_ROWS and numbers.diff()[1:].eq_missing(1).all()
        is_index = (re.match(_COUNTER, name) or (at == "0" and not name)) and numbers.is_unique().all()
        return numbers.count() > 0 and not (counts_rows or is_index or re.match(_SUMMARY, name))

    items = {at: name for at, name in columns.items() if is_item(at, name)}
    if not items:
        raise VnrankError(f"{form.name} has no column of numbers. Turn answers such as Good into numbers first.")
    others = [
        name or f"column {int(at) + 1}" for at, name in columns.items() if at not in items and form.rows[at].count()
    ]
    if others:
        note = f"These columns of {form.name} hold words, row numbers or totals, and are left out: {', '.join(others)}."
        warnings.warn(note, VnrankWarning, stacklevel=2)
    return items


def _refuse_ratings_as_names(path: Path, header: Header, users: pl.Series, items: pl.Series, cells: pl.Series) -> None:
    """In a form without a header, or without a column of users, ratings would be taken for names."""
    ratings = _numbers(cells)

    def are_ratings(names: pl.Series) -> bool:
        return not names.has_nulls() and (ratings <= names.median()).any() and (ratings >= names.median()).any()

    remedy = "If it does name them, give the first column's name as --user-column."
    if are_ratings(_numbers(items)):
        raise VnrankError(f"{path}, row {header.lines} reads like ratings. Put the items' names above it. {remedy}")
    if are_ratings(_numbers(users)) and not _numbers(users).is_sorted():
        raise VnrankError(f"The first column of {path} reads like ratings. Put the users' names before it. {remedy}")


def _refuse_another_scale(table: Table) -> None:
    """An age or a duration would be the best item. Up to 10, a column may just be the only one that people like."""
    rows = table.rows.with_columns(as_numbers(table.rows["rating"]))
    tops = rows.group_by("item").agg(pl.max("rating"))["rating"]
    top = tops.quantile(0.5, "lower") or 0
    is_far = (pl.median("rating").over("item") > max(1.75 * top, 10)) & (pl.col("rating") > max(top, 10))
    table.refuse(
        rows.select(is_far.fill_null(False)).to_series(),
        lambda row: (
            f"{rows['rating'][row]:g} and most of its column lie far above the other columns, which end near {top:g}. "
            "Remove the column if it is no item. If it is one, give --scale, or --not-rated for a code"
        ),
    )


def _numbers(cells: pl.Series) -> pl.Series:
    return as_numbers(cells.str.replace(",", ".", literal=True)).fill_nan(None)
