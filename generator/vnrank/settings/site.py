"""The settings of a site and of its check."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from vnrank.settings.languages import LANGUAGES
from vnrank.settings.table import SettingsTable


def _beside_the_settings(text: Any, info: ValidationInfo) -> Path:
    if not isinstance(text, str | Path):
        raise ValueError("it must be a path in quotes")
    return (info.context or {}).get("folder", Path()) / text


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    return path


def _folder_unless_default(path: Path, info: ValidationInfo) -> Path:
    if not path.is_dir() and path != _beside_the_settings("pages", info):
        raise ValueError(f"there is no folder {path}")
    return path


def _picture(path: Path) -> Path:
    if path.suffix.lower() not in (".svg", ".png", ".webp", ".jpg", ".jpeg"):
        raise ValueError("it must be an SVG, PNG, WebP or JPEG file")
    return path


OwnPath = Annotated[Path, BeforeValidator(_beside_the_settings)]
OwnFile = Annotated[OwnPath, AfterValidator(_existing)]
OWN_PATHS = {"logo", "stylesheet", "pages"}


class SiteSettings(SettingsTable):
    name: str = Field(default="vnrank", min_length=1, max_length=60, description="The site's name.")
    accent: str = Field(
        default="#b0315c",
        description="The accent colour. It is made darker or lighter where text in it would be hard to read.",
    )
    logo: Annotated[OwnFile, AfterValidator(_picture)] | None = Field(
        default=None, examples=["logo.svg"], description="A picture for the header and the browser's tab."
    )
    stylesheet: OwnFile | None = Field(
        default=None, examples=["custom.css"], description="A CSS file that is appended to the site's own."
    )
    pages: Annotated[OwnPath, AfterValidator(_folder_unless_default)] = Field(
        default=Path("pages"), validate_default=True, description="A folder whose templates each become a page."
    )
    base_url: str = Field(default="/", description="Where the site will be served: a URL, or just its path.")
    languages: list[str] = Field(
        default=list(LANGUAGES), description="The languages that get pages. English is always among them."
    )
    descriptions: Literal["excerpt", "none"] = Field(
        default="excerpt", description='Whether a title\'s page quotes the start of its synopsis: "excerpt" or "none".'
    )

    @field_validator("accent")
    @classmethod
    def _hexadecimal(cls, colour: str) -> str:
        if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", colour):
            raise ValueError('it must look like "#1a6fb0"')
        return colour if len(colour) > 4 else "#" + "".join(2 * digit for digit in colour[1:])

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


class CheckSettings(SettingsTable):
    warn_mb: float = Field(default=500, gt=0, description="A site of this size gets a warning.")
    max_mb: float = Field(default=900, gt=0, description="A larger site fails. GitHub Pages stops at 1 GB.")
