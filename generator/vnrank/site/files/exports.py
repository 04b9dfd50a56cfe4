"""The public files under data/."""

import json
from collections.abc import Callable
from importlib.metadata import version

import numpy as np
import polars as pl

from vnrank.ranking.order import SIGNIFICANT_DIGITS
from vnrank.recommend.shortlists import Lists
from vnrank.results import Results
from vnrank.settings import Settings
from vnrank.site.files.vector_file import vectors_text
from vnrank.support.arrays import Ints

Files = dict[str, Callable[[], bytes]]


def exports(results: Results, settings: Settings) -> Files:
    ids = results.ratings.ids
    return {
        "data/rankings.csv": lambda: _csv(_rankings(results)),
        "data/similar.csv": lambda: _csv(_lists(ids, results.similar.lists, ["swing"])),
        "data/next.csv": lambda: _csv(_lists(ids, results.next, ["s1", "s2"])),
        "data/audit.csv": lambda: _csv(_audit(results)),
        "data/vectors.txt": lambda: vectors_text(ids, results.vectors),
        "data/build.json": lambda: json.dumps(_build_record(results, settings), indent=1).encode() + b"\n",
    }


def _csv(table: pl.DataFrame) -> bytes:
    return table.write_csv().encode()


def _vndb_ids(numbers: Ints) -> pl.Series:
    return "v" + pl.Series(numbers).cast(pl.String)


def _rankings(results: Results) -> pl.DataFrame:
    ids, rankings, games = results.ratings.ids, results.rankings, results.rankings.games
    columns = {
        "id": _vndb_ids(ids),
        # A leading apostrophe makes a spreadsheet take a would-be formula as text.
        "title": results.dump.catalogue.rows(ids)["romanised"].str.replace(r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])", "'$1"),
        "votes": pl.Series(results.ratings.vote_counts),
    }
    for key, scores in rankings.scores.items():
        columns[key] = pl.Series(scores, nan_to_null=True)
        columns[f"{key}_rank"] = pl.Series(rankings.ranks[key]).replace(0, None)
    columns["strength_rank_low"] = pl.Series(rankings.strength_rank_low).replace(0, None)
    columns["strength_rank_high"] = pl.Series(rankings.strength_rank_high).replace(0, None)
    columns["games"] = pl.Series(games.degree)
    return pl.DataFrame(columns).sort("strength_rank", nulls_last=True, maintain_order=True)


def _lists(ids: Ints, lists: Lists, extras: list[str]) -> pl.DataFrame:
    filled = lists.other >= 0
    title, slot = np.nonzero(filled)
    return pl.DataFrame(
        {
            "id": _vndb_ids(ids[title]),
            "position": slot + 1,
            "other": _vndb_ids(ids[lists.other[filled]]),
            "score": lists.score[filled],
            **{name: lists.columns[name][filled] for name in extras},
        }
    ).with_columns(pl.col(pl.Float64).round_sig_figs(SIGNIFICANT_DIGITS))


def _audit(results: Results) -> pl.DataFrame:
    ends = {end: _vndb_ids(results.ratings.ids[results.audit[end].astype(int)]) for end in "ab"}
    return pl.DataFrame({**results.audit, **ends})


def _build_record(results: Results, settings: Settings) -> dict[str, object]:
    return {
        "version": version("vnrank"),
        "dump_timestamp": results.dump.timestamp.isoformat(),
        "sample": results.dump.is_sample,
        **results.counts,
        "connected_titles": int(np.count_nonzero(results.rankings.ranks["scientific"])),
        "strength_prior": results.rankings.strength_prior,
        "swing_sampled_titles": results.similar.sampled_titles,
        "settings": {"min_common_votes": settings.ranking.min_common_votes, **settings.published()},
    }
