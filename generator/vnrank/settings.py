"""Every setting, from one optional TOML file and the flags that override it."""

import tomllib
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationError

from vnrank.map.layout import MapSettings
from vnrank.ranking.settings import RankingSettings
from vnrank.recommend.next.score import NextSettings
from vnrank.recommend.picks.ease import PickSettings
from vnrank.recommend.similar.blend import SimilarSettings
from vnrank.recommend.vectors.train import VectorSettings
from vnrank.site.settings import CheckSettings, SiteSettings
from vnrank.sources.vndb.load import MAX_UNPACKED_GB
from vnrank.support.errors import VnrankError
from vnrank.support.settings_table import Section, describe


def _web_address(text: str) -> str:
    if urlsplit(text).scheme not in ("http", "https"):
        raise ValueError("it must start with http:// or https://")
    return text


class DumpSettings(Section):
    url: Annotated[str, AfterValidator(_web_address)] = Field(
        default="https://dl.vndb.org/dump/vndb-db-latest.tar.zst", description="The dump to read without --dump."
    )
    max_unpacked_gb: float = Field(default=MAX_UNPACKED_GB, gt=0, description="A larger archive is refused.")


class HistorySettings(Section):
    max_vote_loss: float = Field(
        default=0.1, ge=0, le=1, description="A dump that has lost a larger share of its votes is refused."
    )


class EvaluationSettings(Section):
    held_out: float = Field(default=0.2, gt=0, lt=1, description="The share of voters that judges the recommenders.")
    max_splits: int = Field(
        default=20, ge=1, description="The most splits that a small dump's figures are averaged over."
    )
    seed: int = Field(default=0, ge=0, description="The seed of the first split.")


class Settings(Section):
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
        """What shapes a site. The dump's address stays out: it may be private."""
        return self.model_dump(mode="json", exclude={"dump", "history", "check", "evaluation"})

    def evaluated(self) -> dict[str, Any]:
        """What shapes an evaluation's rows. It covers every kind of vector, whichever the site uses."""
        return self.model_dump(mode="json", include={"min_votes", "ranking", "similar", "next", "picks"})

    def of_ranking(self) -> dict[str, Any]:
        """What shapes the ranks. A limit does not, so raising one keeps the history comparable."""
        limits: dict[str, Any] = {"max_games": True, "scientific": {"max_iterations"}, "strength": {"max_iterations"}}
        return self.model_dump(mode="json", include={"min_votes", "ranking"}, exclude={"ranking": limits})


def load_settings(config: Path | None, overrides: dict[str, Any] | None = None) -> Settings:
    """`overrides` maps dotted names, such as site.base_url, to values; None leaves a setting alone."""
    try:
        values = tomllib.loads(config.read_text("utf-8-sig")) if config else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise VnrankError(f"{config} is not valid UTF-8 TOML: {error}.") from error
    for name, value in (overrides or {}).items():
        section, _, key = name.rpartition(".")
        table = values.setdefault(section, {}) if section else values
        if value is not None and isinstance(table, dict):
            table[key] = value
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise VnrankError(f"Bad setting: {describe(error)}. docs/settings.md lists the settings.") from error
