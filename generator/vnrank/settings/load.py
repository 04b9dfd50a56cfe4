"""Every setting, from one optional TOML file and the flags that override it."""

import tomllib
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationError

from vnrank.settings.map import MapSettings
from vnrank.settings.ranking import RankingSettings
from vnrank.settings.recommend import NextSettings, PickSettings, SimilarSettings, VectorSettings
from vnrank.settings.site import OWN_PATHS, CheckSettings, SiteSettings
from vnrank.settings.table import SettingsTable, describe
from vnrank.support.errors import VnrankError


def _web_address(text: str) -> str:
    if urlsplit(text).scheme not in ("http", "https"):
        raise ValueError("it must start with http:// or https://")
    return text


class DumpSettings(SettingsTable):
    url: Annotated[str, AfterValidator(_web_address)] = Field(
        default="https://dl.vndb.org/dump/vndb-db-latest.tar.zst", description="The dump to read without --dump."
    )
    max_unpacked_gb: float = Field(default=8.0, gt=0, description="A larger archive is refused.")


class HistorySettings(SettingsTable):
    max_vote_loss: float = Field(
        default=0.1, ge=0, le=1, description="A dump that has lost a larger share of its votes is refused."
    )


class EvaluationSettings(SettingsTable):
    held_out: float = Field(default=0.2, gt=0, lt=1, description="The share of voters that judges the recommenders.")
    max_splits: int = Field(
        default=20, ge=1, description="The most splits that a small dump's figures are averaged over."
    )
    seed: int = Field(default=0, ge=0, description="The seed of the first split.")


class Settings(SettingsTable):
    min_votes: int = Field(default=30, ge=1, description="Counted votes that a title needs to be ranked.")
    dump: DumpSettings = DumpSettings()
    ranking: RankingSettings = RankingSettings()
    similar: SimilarSettings = SimilarSettings()
    next: NextSettings = NextSettings()
    vectors: VectorSettings = VectorSettings()
    map: MapSettings = MapSettings()
    picks: PickSettings = PickSettings()
    site: SiteSettings = SiteSettings()
    history: HistorySettings = HistorySettings()
    check: CheckSettings = CheckSettings()
    evaluation: EvaluationSettings = EvaluationSettings()

    def published(self) -> dict[str, Any]:
        """What shapes a site. Paths and the dump's address stay out: they may be private."""
        private: dict[str, Any] = dict.fromkeys(("dump", "history", "check", "evaluation"), True)
        return self.model_dump(mode="json", exclude=private | {"site": OWN_PATHS})

    def evaluated(self) -> dict[str, Any]:
        """What shapes an evaluation's rows."""
        return self.model_dump(mode="json", include={"min_votes", "ranking", "similar", "next", "vectors", "picks"})

    def of_ranking(self) -> dict[str, Any]:
        """What the history keeps beside a day's ranks."""
        return self.model_dump(mode="json", include={"min_votes", "ranking"})


def load_settings(config: Path | None, overrides: dict[str, Any] | None = None) -> Settings:
    """`overrides` maps dotted names, such as site.base_url, to values; None leaves a setting alone."""
    try:
        values = tomllib.loads(config.read_text("utf-8-sig")) if config else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise VnrankError(f"{config} is not valid UTF-8 TOML: {error}.") from error
    values.setdefault("site", {})  # So that its default paths, too, are taken from beside the file.
    for name, value in (overrides or {}).items():
        section, _, key = name.rpartition(".")
        table = values.setdefault(section, {}) if section else values
        if value is not None and isinstance(table, dict):
            table[key] = value
    try:
        return Settings.model_validate(values, context={"folder": config.parent if config else Path()})
    except ValidationError as error:
        raise VnrankError(f"Bad setting: {describe(error)}. `vnrank settings` lists the settings.") from error
