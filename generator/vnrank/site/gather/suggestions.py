"""The other titles that a title's page suggests, each with its reason, and none in two of its sections."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from vnrank.site.gather.series_view import mentioned_ids
from vnrank.site.gather.topics import Topics
from vnrank.site.results import Results
from vnrank.site.views.title_page import NextEntry, Rival, SeriesView, SimilarEntry
from vnrank.support.arrays import Bools
from vnrank.support.shortlists import PADDING, Shortlists

Entry = TypeVar("Entry")

SHOWN = 6
# How soon fewer readers than this went on is chance, and nearly about a single person.
LEAST_FOLLOWERS = 3
# Readers who are less than twice as likely to know a title give no reason to read it.
LEAST_LIFT = 2


def suggestions(
    results: Results, topics: Topics, series: list[SeriesView | None]
) -> tuple[list[list[SimilarEntry]], list[list[NextEntry]]]:
    """For each title, (similar titles, play next), without its series. A title in both keeps its better place."""
    ids, similar, following = results.ids, results.similar.lists, results.next
    titles, own_series = np.arange(len(ids))[:, None], results.traits.series.standings.series

    def pairs(title: Any, other_id: Any) -> Any:
        return np.asarray(title, np.int64) << 32 | other_id

    def is_outside_series(lists: Shortlists) -> Bools:
        is_other = (lists.other != PADDING) & (own_series[lists.other] != own_series[titles])
        return is_other & ~np.isin(pairs(titles, ids[lists.other]), in_series)

    relatives = [(title, id) for title, view in enumerate(series) if view for id in mentioned_ids(view)]
    in_series = pairs(*np.array(relatives, np.int64).reshape(-1, 2).T)
    is_similar, is_next = is_outside_series(similar), is_outside_series(following)
    # Titles by slots of the one list by slots of the other.
    is_in_both = similar.other[:, :, None] == following.other[:, None, :]
    is_sooner_next = is_next.cumsum(axis=1)[:, None, :] < is_similar.cumsum(axis=1)[:, :, None]
    is_similar &= ~(is_in_both & is_sooner_next).any(axis=2)
    is_next &= ~(is_in_both & ~is_sooner_next).any(axis=1)
    is_similar, is_next = (is_free & (is_free.cumsum(axis=1) <= SHOWN) for is_free in (is_similar, is_next))
    enough = following.columns["followers"] >= LEAST_FOLLOWERS
    reasons = (following.columns[name] * enough for name in ("followers", "days"))
    return (
        _similar(results, topics, is_similar),
        _entries(is_next, NextEntry, ids[following.other], following.columns["common"], *reasons),
    )


def rivals(results: Results) -> list[list[Rival]]:
    lists = results.rivals
    is_shown = lists.other != PADDING
    return _entries(is_shown, Rival, results.ids[lists.other], lists.columns["wins"], lists.columns["losses"])


def _similar(results: Results, topics: Topics, is_shown: Bools) -> list[list[SimilarEntry]]:
    lists, tag_ids = results.similar.lists, np.append(results.traits.tags.ids, 0)  # so that PADDING becomes 0
    # Later developers may only have ported it.
    developers = [own[0].id if own else 0 for own in topics.developers]
    writers = [{one.id for own in staff if own.role == "writer" for one in own.people} for staff in topics.main_staff]
    ids = results.ids.tolist()

    def entry(title: int, other: int, first_tag: int, second_tag: int, lift: int, common: int) -> SimilarEntry:
        shares_developer = 0 < developers[title] == developers[other]
        maker = "developer" if shares_developer else "" if writers[title].isdisjoint(writers[other]) else "writer"
        if first_tag:
            return SimilarEntry(ids[other], maker, (first_tag, second_tag) if second_tag else (first_tag,), 0, 0)
        return SimilarEntry(ids[other], maker, (), lift, 0 if lift or maker else common)

    tags = (tag_ids[lists.columns[name]] for name in ("tag1", "tag2"))
    lift = np.rint(lists.columns["lift"]).astype(int) * (lists.columns["lift"] >= LEAST_LIFT)
    return _entries(is_shown, entry, np.indices(is_shown.shape)[0], lists.other, *tags, lift, lists.columns["common"])


def _entries(is_shown: Bools, make: Callable[..., Entry], *columns: Any) -> list[list[Entry]]:
    """For each title, `make(*columns)` of its slots that are shown."""
    made = list(map(make, *(column[is_shown].tolist() for column in columns)))
    ends = np.cumsum(is_shown.sum(axis=1)).tolist()
    return [made[start:end] for start, end in zip([0, *ends], ends, strict=False)]
