"""People's judgements of which items are alike."""

from pathlib import Path

import numpy as np
import polars as pl

from vnrank.sources.table.columns import read_numbers
from vnrank.sources.table.csv_file import CsvOptions, csv_table
from vnrank.sources.table.ids import UNKNOWN, positions, read_ids, some_of
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError


def read_judgements(path: Path, options: CsvOptions, items: pl.Series | None) -> tuple[Ints, Ints, Floats]:
    """(title_id, other_id, votes): so many people recommended the other title to those who liked the first.

    `items` are the ids of own ratings. Without them, the file has a dump's, such as v17 or 17. A row with an item that
    nobody rated is left out.
    """
    table = csv_table(path, ["judged", "other"], ["votes"], options)
    title, other = read_ids(table, "judged"), read_ids(table, "other")
    votes = read_numbers(table, "votes") if "votes" in table.rows else pl.repeat(1.0, len(title), eager=True)
    table.refuse(votes <= 0, lambda row: f"the votes are {votes[row]:g}, and must be more than 0")

    def title_ids(ids: pl.Series) -> Ints:
        if items is not None:
            return positions(ids, items)
        numbers = ids.cast(pl.String).str.extract(r"^[vV]?([0-9]{1,9})$").cast(pl.Int32)
        table.refuse(numbers.is_null(), lambda row: f"{ids[row]!r} is no title's id, such as v17")
        return numbers.to_numpy()

    pairs = pl.DataFrame({"title": title_ids(title), "other": title_ids(other)})
    is_known = (pairs["title"] != UNKNOWN) & (pairs["other"] != UNKNOWN)
    if not is_known.any():
        raise VnrankError(f"{path} judges no pair of rated items. Its items are: {some_of(title)}.")
    # A pair that stands in several rows, one for each person, has the votes of them all.
    summed = pairs.with_columns(votes=votes).filter(is_known).group_by("title", "other", maintain_order=True).sum()
    return summed["title"].to_numpy(), summed["other"].to_numpy(), summed["votes"].to_numpy().astype(np.float64)
