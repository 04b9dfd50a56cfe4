"""The gate before a deploy."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from pydantic import BaseModel, ValidationError

from vnrank.check.audit import disagreements
from vnrank.check.links import broken_links
from vnrank.ranking.registry import METHODS
from vnrank.ranking.scientific import scientific_keys
from vnrank.site.i18n.languages import LANGUAGES
from vnrank.site.settings import CheckSettings, SiteSettings
from vnrank.site.staging import files_in, written_files
from vnrank.support.errors import VnrankError
from vnrank.support.settings_table import describe

SHOWN_FAULTS = 20


class _RecordedSettings(BaseModel):
    site: SiteSettings


class _BuildRecord(BaseModel):
    titles: int
    pairs: int
    connected_titles: int
    settings: _RecordedSettings


def check_site(site: Path, limits: CheckSettings) -> str:
    """What to tell the maintainer of a site that is fit. One that is not raises an error that lists the faults."""
    files, written = files_in(site), written_files(site)
    if not written:
        raise VnrankError(f"{site} is not a site that vnrank built: it has no data/files.txt.")
    megabytes = sum((site / path).stat().st_size for path in files) / 1e6
    faults = [f"{path} is missing" for path in sorted(written - files)]
    if megabytes > limits.max_mb:
        faults.append(f"it is {megabytes:,.0f} MB, over the limit of {limits.max_mb:g} MB (check.max_mb)")
    try:
        record = _BuildRecord.model_validate_json((site / "data/build.json").read_bytes())
        rankings = pl.read_csv((site / "data/rankings.csv").read_bytes(), infer_schema=False)
        faults += _missing_pages(rankings, files, record)
        faults += _bad_scores(rankings, record)
        faults += _bad_lists(site, rankings["id"])
        faults += broken_links(site, files, record.settings.site.base_url)
        faults += _audit(site, record)
    except ValidationError as error:
        faults.append(f"data/build.json cannot be read: {describe(error)}")
    except (FileNotFoundError, pl.exceptions.PolarsError) as error:
        faults.append(f"a file in data/ cannot be read: {str(error).splitlines()[0]}")

    if faults:
        more = [f"and {len(faults) - SHOWN_FAULTS:,} more"] if len(faults) > SHOWN_FAULTS else []
        raise VnrankError("\n- ".join([f"{site} is not fit to deploy:", *faults[:SHOWN_FAULTS], *more]))
    verdict = f"{site} is fit to deploy: {len(files):,} files, {megabytes:,.0f} MB."
    if not record.pairs:
        verdict += "\nWarning: no two titles have enough common voters, so there is no PONet or scientific ranking."
    if megabytes >= limits.warn_mb:
        verdict += f"\nWarning: from {limits.warn_mb:g} MB a deploy may time out. Raise min_votes, or drop a language."
    return verdict


def _missing_pages(rankings: pl.DataFrame, files: set[str], record: _BuildRecord) -> Iterator[str]:
    if rankings["id"].n_unique() != record.titles:
        yield f"data/rankings.csv has {rankings['id'].n_unique():,} titles, and data/build.json says {record.titles:,}"
    for code in record.settings.site.languages:
        for title in rankings["id"]:
            if (page := f"{LANGUAGES[code].folder}{title}/index.html") not in files:
                yield f"the ranked title {title} has no page {page}"


def _bad_scores(rankings: pl.DataFrame, record: _BuildRecord) -> Iterator[str]:
    connected_methods = [*scientific_keys(), "scientific", "scientific_percentile"]
    connected = pl.any_horizontal(pl.col(connected_methods).is_not_null())
    if (count := rankings.filter(connected).height) != record.connected_titles:
        yield f"{count:,} titles have scientific scores, and {record.connected_titles:,} are due one"
    due = {
        "percentile": pl.lit(True),
        **dict.fromkeys(("strength", "ponet_total", "ponet_percentage", "ponet_simple"), pl.col("games") != "0"),
        **dict.fromkeys(connected_methods, connected),
    }
    for key in METHODS:
        interval = ["strength_rank_low", "strength_rank_high"] if key == "strength" else []
        for column in (key, f"{key}_rank", *interval):
            needed = due.get(key, pl.lit(False)) | pl.col(key).is_not_null() | pl.col(column).is_not_null()
            if (bad := rankings.filter(needed & ~_is_number(column))).height:
                yield f"{column} is missing or not finite for {bad['id'][0]} ({bad.height:,} in all)"


def _bad_lists(site: Path, ranked: pl.Series) -> Iterator[str]:
    for path in ("data/similar.csv", "data/next.csv"):
        rows = pl.read_csv((site / path).read_bytes(), infer_schema=False)
        for column in rows.columns:
            good = pl.col(column).is_in(ranked.implode()) if column in ("id", "other") else _is_number(column)
            if (bad := rows.filter(~good.fill_null(False))).height:
                yield f"{path} has a missing, unranked or non-finite {column} for {bad['id'][0]}"


def _audit(site: Path, record: _BuildRecord) -> list[str]:
    games = pl.read_csv((site / "data/audit.csv").read_bytes(), infer_schema=False).select(
        pl.col("a", "b").str.strip_prefix("v").cast(pl.Int64), pl.exclude("a", "b").cast(pl.Float64)
    )
    if record.pairs and not games.height:
        return ["data/audit.csv holds no games"]
    if games.filter(~pl.all_horizontal(map(_is_number, games.columns))).height:
        return ["data/audit.csv has a missing or non-finite value"]
    return disagreements({column.name: column.to_numpy(writable=True) for column in games})


def _is_number(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.Float64, strict=False).is_finite().fill_null(False)
