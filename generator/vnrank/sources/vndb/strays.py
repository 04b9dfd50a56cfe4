"""Tells a stray row, which is skipped and reported, from damage, which stops the build."""

import polars as pl

from vnrank.sources.vndb.copytext import bad_row, marked
from vnrank.sources.vndb.tables import Tables

# A table may have this many stray rows, or one in ROWS_FOR_A_STRAY if that is more.
FEW = 20
ROWS_FOR_A_STRAY = 10_000

# A repeat of these would count a vote twice or multiply the rows of a join.
UNIQUE_KEYS = {
    **{table: ["id"] for table in ("extlinks", "images", "producers", "releases", "staff", "tags", "users", "vn")},
    "staff_alias": ["aid"],
    "vn_titles": ["id", "lang"],
}
IS_FAULTY = pl.col("fault").is_not_null()
HAS_VOTE = pl.col("vote").is_not_null()


def without_strays(tables: Tables) -> tuple[Tables, list[str]]:
    """(the sound rows, a line for each row that was skipped)"""
    tables = _cross_checked(tables)
    ignored = tables["users"].filter(~IS_FAULTY, "ign_votes")["id"].implode()
    counts = ~pl.col("uid").is_in(ignored).fill_null(False)
    counted = tables["ulist_vns"].lazy().filter(HAS_VOTE, counts).select("uid", "vid").collect()
    # Causes come before their effects, so that the message names the row to blame.
    matters = {
        "users": pl.col("id").is_in(counted["uid"].implode()),
        "vn": pl.col("id").is_in(counted["vid"].implode()),
        "ulist_vns": counts & (HAS_VOTE | pl.col("fault").str.starts_with("vote is")),
        # Without its parent, a tag under a sexual one would be shown.
        "tags_parents": pl.lit(True),
    }
    skipped = []
    for name in dict.fromkeys([*matters, *tables]):
        rows, faulty = tables[name], tables[name].filter(IS_FAULTY)
        if faulty.is_empty():
            continue
        if (damaged := faulty.filter(matters.get(name, False))).height:
            raise bad_row(name, damaged["row"][-1 if "duplicate" in damaged["fault"][0] else 0], damaged["fault"][0])
        if faulty.height > max(FEW, rows.height // ROWS_FOR_A_STRAY) or 2 < faulty.height == rows.height:
            raise bad_row(
                name, faulty["row"][0], f"{faulty['fault'][0]}, and {faulty.height - 1:,} more rows are faulty"
            )
        skipped += [f"{name}, row {row}: {fault}" for row, fault in faulty.select("row", "fault").rows()]
        tables[name] = rows.filter(~IS_FAULTY)
    return {name: rows.drop("fault") for name, rows in tables.items()}, skipped


def _cross_checked(tables: Tables) -> Tables:
    """With the faults that only show beside other rows."""
    tables = dict(tables)
    for name, key in UNIQUE_KEYS.items():
        fault = pl.lit(f"it is a duplicate of another row's {' and '.join(key)}")
        tables[name] = marked(tables[name], _repeats(tables[name], key), fault)

    names = tables["vn_titles"].filter(~IS_FAULTY)
    named = tables["vn"].join(names, left_on=["id", "olang"], right_on=["id", "lang"], how="semi")["id"].implode()
    fault = pl.format("table vn_titles lacks the main title of v{}", "id")
    tables["vn"] = marked(tables["vn"], ~pl.col("id").is_in(named), fault)

    # An entry without a vote only adds to a few counts, so it is not checked against other rows.
    votes = tables["ulist_vns"].select("row", "uid", "vid", "vote", "fault").filter(HAS_VOTE)
    votes = marked(votes, _repeats(votes, ["uid", "vid"]), pl.lit("it is a duplicate of another row's uid and vid"))
    for column, prefix, table in (("uid", "u", "users"), ("vid", "v", "vn")):
        is_absent = ~pl.col(column).is_in(tables[table].filter(~IS_FAULTY)["id"].implode())
        votes = marked(votes, is_absent, pl.format(f"{prefix}{{}} is not in table {table}", column))
    faulty = votes.filter(IS_FAULTY)
    if faulty.height:
        fault = pl.col("row").replace_strict(faulty["row"], faulty["fault"], default=None)
        tables["ulist_vns"] = marked(tables["ulist_vns"], pl.col("row").is_in(faulty["row"].implode()), fault)
    return tables


def _repeats(rows: pl.DataFrame, key: list[str]) -> pl.Series:
    """Every row that shares its key with another, as there is no telling which of them is right."""
    return rows.select(key).is_duplicated()
