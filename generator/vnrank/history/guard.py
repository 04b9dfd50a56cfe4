"""Refuses a dump that reads well but cannot be right."""

from datetime import UTC, datetime, timedelta

import numpy as np

from vnrank.history.days import Day
from vnrank.sources.dump import Dump
from vnrank.support.errors import VnrankError
from vnrank.votes.counted import day_number

# VNDB's tables grow. One that has lost this much was cut short when the dump was made.
MAX_ROW_LOSS = 0.5
# A day in format 1 has no counts of rows. These tables must then have some if the table beside them has,
FILLED_WITH = {"tags_vn": "tags", "releases_vn": "releases"}
# and all these if the day had as many votes as VNDB has had for years.
ALWAYS_FILLED, VNDB_VOTES = (*FILLED_WITH, "vn_relations", "images"), 1_000_000
CLOCK_SLACK = timedelta(days=2)
ACCEPT = "If that is right, run once with --accept-dump (in the workflow: accept_dump)."


def check_dump(dump: Dump, days: list[Day]) -> None:
    """`days` may be empty."""
    if dump.timestamp > datetime.now(UTC) + CLOCK_SLACK:
        raise VnrankError(f"This dump is dated {dump.date}, which is in the future. {ACCEPT}")
    if np.count_nonzero(dump.votes.day > day_number(dump.date) + 365) > len(dump.votes.day) / 2:
        raise VnrankError(f"This dump is dated {dump.date}, over a year before most of its votes. {ACCEPT}")
    if not (nearest := _nearest(days, dump)):
        return
    if not nearest.table_rows:
        due = [table for table, beside in FILLED_WITH.items() if dump.table_rows[beside]]
        for table in (*due, *(ALWAYS_FILLED if nearest.votes >= VNDB_VOTES else ())):
            if not dump.table_rows[table]:
                raise VnrankError(f"Table {table} has 0 rows. {ACCEPT}")
    for table, before in nearest.table_rows.items():
        # Votes have a test of their own.
        if table != "ulist_vns" and (now := dump.table_rows.get(table, before)) < (1 - MAX_ROW_LOSS) * before:
            raise VnrankError(f"Table {table} has {now:,} rows, and had {before:,} on {nearest.date}. {ACCEPT}")


def check_vote_loss(dump: Dump, days: list[Day], max_loss: float) -> None:
    votes, nearest = len(dump.votes.vote), _nearest(days, dump)
    if nearest and votes < (1 - max_loss) * nearest.votes:
        raise VnrankError(
            f"This dump has {votes:,} counted votes, {1 - votes / nearest.votes:.0%} fewer than on {nearest.date}. "
            "If the loss is real, run with --accept-vote-loss (in the workflow: accept_vote_loss)."
        )


def _nearest(days: list[Day], dump: Dump) -> Day | None:
    """The last day up to the dump's; for a dump from before them all, the first."""
    return next((day for day in reversed(days) if day.date <= dump.date), days[0] if days else None)
