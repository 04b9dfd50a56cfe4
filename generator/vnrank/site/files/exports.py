"""The public files under data/."""

import json
from importlib.metadata import version

import numpy as np
import polars as pl

from vnrank.site import addresses
from vnrank.site.files.pack import Files
from vnrank.site.files.vector_file import title_codes, vectors_text
from vnrank.site.material import Material
from vnrank.tables.results import csv_bytes, lists_table, rankings_table


def exports(material: Material, build_id: str) -> Files:
    codes = title_codes(material.ids)
    named = {"id": codes, "title": material.titles["romanised"]}
    return {
        addresses.RANKINGS: lambda: csv_bytes(rankings_table(named, material.votes.count, material.rankings)),
        addresses.SIMILAR: lambda: csv_bytes(lists_table(codes, material.similar.lists, ["swing"])),
        addresses.NEXT: lambda: csv_bytes(lists_table(codes, material.next, ["s1", "s2"])),
        addresses.AUDIT: lambda: csv_bytes(
            pl.DataFrame({**material.audit, **{end: codes.gather(material.audit[end]) for end in "ab"}})
        ),
        addresses.VECTORS: lambda: vectors_text(material.ids, material.vectors),
        addresses.BUILD_RECORD: lambda: json.dumps(_build_record(material, build_id), indent=1).encode() + b"\n",
    }


def _build_record(material: Material, build_id: str) -> dict[str, object]:
    settings = material.settings
    return {
        "id": build_id,
        "version": version("vnrank"),
        "dump_timestamp": material.timestamp.isoformat(),
        "sample": material.is_sample,
        **material.counts,
        "connected_titles": int(np.count_nonzero(material.rankings.ranks["scientific"])),
        "audited_pairs": len(material.audit["a"]),
        "strength_prior": material.rankings.strength_prior,
        "swing_sampled_titles": material.similar.sampled_titles,
        "settings": {"min_common_votes": settings.ranking.min_common_votes, **settings.published()},
    }
