"""The settings of a site and of its check."""

import re
from urllib.parse import quote

from pydantic import Field, field_validator

from vnrank.site.i18n.languages import LANGUAGES
from vnrank.support.settings_table import Section


class SiteSettings(Section):
    base_url: str = Field(default="/", description="Where the site will be served: a URL, or just its path.")
    languages: list[str] = Field(
        default=list(LANGUAGES), description="The languages that get pages. English is always among them."
    )

    @field_validator("base_url")
    @classmethod
    def _ends_in_slash(cls, url: str) -> str:
        if not re.fullmatch(r"(https?://[^\s/?#@\\<>\"']+)?(/[^\s/?#\\<>\"']+)*/?", url):
            raise ValueError("it must look like https://example.org/vnrank/ or /vnrank/")
        return quote(url.removesuffix("/"), safe="/:%[]@") + "/"

    @field_validator("languages")
    @classmethod
    def _known_languages(cls, codes: list[str]) -> list[str]:
        if set(codes) - set(LANGUAGES):
            raise ValueError(f"the choices are {', '.join(LANGUAGES)}")
        return [code for code in LANGUAGES if code == "en" or code in codes]


class CheckSettings(Section):
    warn_mb: float = Field(default=500, gt=0, description="A site of this size gets a warning.")
    max_mb: float = Field(default=900, gt=0, description="A larger site fails. GitHub Pages stops at 1 GB.")
