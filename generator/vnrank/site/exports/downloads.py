"""The public files under data/."""

import json
from importlib.metadata import version

import numpy as np
import polars as pl

from vnrank.site import addresses
from vnrank.site.data.pack import Files
from vnrank.site.exports.vector_file import title_codes, vectors_text
from vnrank.site.results import Results
from vnrank.tables.results import csv_bytes, lists_table, rankings_table


def downloads(results: Results, build_id: str) -> Files:
    codes = title_codes(results.ids)
    named = {"id": codes, "title": results.titles["romanised"]}
    return {
        addresses.RANKINGS: lambda: csv_bytes(rankings_table(named, results.votes.count, results.rankings)),
        addresses.SIMILAR: lambda: csv_bytes(lists_table(codes, results.similar.lists, ["swing"])),
        addresses.NEXT: lambda: csv_bytes(lists_table(codes, results.next, ["s1", "s2"])),
        addresses.AUDIT: lambda: csv_bytes(
            pl.DataFrame({**results.audit, **{end: codes.gather(results.audit[end]) for end in "ab"}})
        ),
        addresses.VECTORS: lambda: vectors_text(results.ids, results.vectors),
        addresses.BUILD_RECORD: lambda: json.dumps(_build_record(results, build_id), indent=1).encode() + b"\n",
    }


def _build_record(results: Results, build_id: str) -> dict[str, object]:
    settings = results.settings
    return {
        "id": build_id,
        "version": version("vnrank"),
        "dump_timestamp": results.timestamp.isoformat(),
        "sample": results.is_sample,
        **results.counts,
        "connected_titles": int(np.count_nonzero(results.rankings.ranks["scientific"])),
        "audited_pairs": len(results.audit["a"]),
        "strength_prior": results.rankings.strength_prior,
        "swing_sampled_titles": results.similar.sampled_titles,
        "settings": {"min_common_votes": settings.ranking.min_common_votes, **settings.published()},
    }
