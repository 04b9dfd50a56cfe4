"""The gate before a deploy."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from pydantic import BaseModel, ValidationError

from vnrank.check.audit import disagreements
from vnrank.check.files import file_faults
from vnrank.ranking.keys import MAIN_KEY, MERGES, PONET_KEYS, scientific_keys
from vnrank.ranking.registry import METHODS
from vnrank.settings.languages import LANGUAGES
from vnrank.settings.site import CheckSettings
from vnrank.settings.table import describe
from vnrank.site import addresses
from vnrank.site.staging import files_in, written_files
from vnrank.support.errors import VnrankError
from vnrank.support.parallel import both

SHOWN_FAULTS = 20


class _RecordedSite(BaseModel):
    base_url: str
    languages: list[str]


class _RecordedSettings(BaseModel):
    site: _RecordedSite


class _BuildRecord(BaseModel):
    titles: int
    pairs: int
    connected_titles: int
    audited_pairs: int
    settings: _RecordedSettings


class _ApiFile(BaseModel):
    titles: dict[str, object]


def check_site(site: Path, limits: CheckSettings) -> str:
    """What to tell the maintainer of a site that is fit. One that is not raises an error that lists the faults."""
    files, written = files_in(site), written_files(site)
    if not written:
        raise VnrankError(f"{site} is not a site that vnrank built: it has no {addresses.MANIFEST}.")
    megabytes = sum((site / path).stat().st_size for path in files) / 1e6
    faults = [f"{path} is missing" for path in sorted(written - files)]
    if megabytes > limits.max_mb:
        faults.append(f"it is {megabytes:,.0f} MB, over the limit of {limits.max_mb:g} MB (check.max_mb)")
    try:
        record = _BuildRecord.model_validate_json((site / addresses.BUILD_RECORD).read_bytes())
        in_files, in_data = both(
            lambda: list(file_faults(site, files, written, record.settings.site.base_url)),
            lambda: _data_faults(site, files, record),
        )
        faults += [*in_data, *in_files]
    except ValidationError as error:
        faults.append(f"{addresses.BUILD_RECORD} cannot be read ({describe(error)}). Build the site again")
    except FileNotFoundError as error:
        faults.append(f"{error.filename} cannot be read")

    if faults:
        more = [f"and {len(faults) - SHOWN_FAULTS:,} more"] if len(faults) > SHOWN_FAULTS else []
        raise VnrankError("\n- ".join([f"{site} is not fit to deploy:", *faults[:SHOWN_FAULTS], *more]))
    verdict = f"{site} is fit to deploy: {len(files):,} files, {megabytes:,.0f} MB."
    if not record.pairs:
        verdict += "\nWarning: no two titles have enough common voters, so there is no PONet or scientific ranking."
    elif not record.audited_pairs:
        verdict += "\nWarning: no two titles have enough common voters to be published for the audit, so none was made."
    if megabytes >= limits.warn_mb:
        verdict += f"\nWarning: from {limits.warn_mb:g} MB a deploy may time out. Raise min_votes, or drop a language."
    return verdict


def _data_faults(site: Path, files: set[str], record: _BuildRecord) -> list[str]:
    try:
        rankings = _table(site, addresses.RANKINGS)
        return [
            *_missing_titles(site, rankings["id"], files, record),
            *_bad_scores(rankings, record),
            *_bad_lists(site, rankings["id"]),
            *_audit(site, record),
        ]
    except (FileNotFoundError, ValueError, pl.exceptions.PolarsError) as error:
        return [f"a file in data/ or api/ cannot be read: {str(error).splitlines()[0]}"]


def _table(site: Path, path: str) -> pl.DataFrame:
    return pl.read_csv((site / path).read_bytes(), infer_schema=False)


def _missing_titles(site: Path, codes: pl.Series, files: set[str], record: _BuildRecord) -> Iterator[str]:
    if (count := codes.n_unique()) != record.titles:
        yield f"{addresses.RANKINGS} has {count:,} titles, and {addresses.BUILD_RECORD} says {record.titles:,}"
    ids = list(map(addresses.id_of, codes.drop_nulls()))
    api_paths = set(map(addresses.api_file, ids)) & files
    in_api = {code for path in api_paths for code in _ApiFile.model_validate_json((site / path).read_bytes()).titles}
    for id in ids:
        for language in record.settings.site.languages:
            if (page := addresses.file_of(LANGUAGES[language].folder + addresses.title_page(id))) not in files:
                yield f"the ranked title {addresses.code(id)} has no page {page}"
        if addresses.code(id) not in in_api:
            yield f"the ranked title {addresses.code(id)} is not in {addresses.api_file(id)}"


def _bad_scores(rankings: pl.DataFrame, record: _BuildRecord) -> Iterator[str]:
    connected_methods = [*scientific_keys(), *MERGES]
    connected = pl.any_horizontal(pl.col(connected_methods).is_not_null())
    if (count := rankings.filter(connected).height) != record.connected_titles:
        yield f"{count:,} titles have scientific scores, and {record.connected_titles:,} are due one"
    due = {
        "percentile": pl.lit(True),
        **dict.fromkeys((MAIN_KEY, *PONET_KEYS), pl.col("games") != "0"),
        **dict.fromkeys(connected_methods, connected),
    }
    for key in METHODS:
        interval = ["strength_rank_low", "strength_rank_high"] if key == MAIN_KEY else []
        for column in (key, f"{key}_rank", *interval):
            needed = due.get(key, pl.lit(False)) | pl.col(key).is_not_null() | pl.col(column).is_not_null()
            if (bad := rankings.filter(needed & ~_is_number(column))).height:
                yield f"{column} is missing or not finite for {bad['id'][0]} ({bad.height:,} in all)"


def _bad_lists(site: Path, ranked: pl.Series) -> Iterator[str]:
    for path in (addresses.SIMILAR, addresses.NEXT):
        rows = _table(site, path)
        for column in rows.columns:
            good = pl.col(column).is_in(ranked.implode()) if column in ("id", "other") else _is_number(column)
            if (bad := rows.filter(~good.fill_null(False))).height:
                yield f"{path} has a missing, unranked or non-finite {column} for {bad['id'][0]}"


def _audit(site: Path, record: _BuildRecord) -> list[str]:
    games = _table(site, addresses.AUDIT).select(
        pl.col("a", "b").str.strip_prefix(addresses.TITLE_PREFIX).cast(pl.Int64), pl.exclude("a", "b").cast(pl.Float64)
    )
    if games.height != record.audited_pairs:
        return [f"{addresses.AUDIT} holds {games.height:,} games, and {record.audited_pairs:,} are due"]
    if games.filter(~pl.all_horizontal(map(_is_number, games.columns))).height:
        return [f"{addresses.AUDIT} has a missing or non-finite value"]
    return disagreements({column.name: column.to_numpy(writable=True) for column in games})


def _is_number(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.Float64, strict=False).is_finite().fill_null(False)
