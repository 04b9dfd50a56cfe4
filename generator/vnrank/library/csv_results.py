"""Writes what `vnrank rank` finds."""

from pathlib import Path

from vnrank.library.study import Study
from vnrank.support.errors import VnrankError
from vnrank.tables.results import csv_bytes

NEXT = "next.csv"


def write_results(study: Study, out: Path, keep: list[Path | None]) -> str:
    """Returns what to tell the user. Nothing is written until all is computed, and never over one of `keep`."""
    makers = {"rankings.csv": study.rankings, "similar.csv": study.similar, NEXT: study.play_next}
    for path in filter(None, keep):
        if path.resolve() in {(out / name).resolve() for name in makers}:
            raise VnrankError(f"{path} would be overwritten by the results. Choose another --out.")
    if not study.given.last_date:
        del makers[NEXT]
    files = {name: csv_bytes(make()) for name, make in makers.items()}
    out.mkdir(parents=True, exist_ok=True)
    for name, body in files.items():
        (out / name).write_bytes(body)
    counts = f"{study.ratings.n_titles:,} of {len(study.given.items):,} items, from {len(study.given.votes.vote):,}"
    lines = [f"Ranked {counts} ratings. Wrote {', '.join(files)} in {out}."]
    if NEXT not in files:
        stale = " The one there is from an earlier run." if (out / NEXT).exists() else ""
        lines.append(f"The ratings have no dates, so there is no new {NEXT}.{stale}")
    return "\n".join(lines)
