"""Everything that the pages show."""

from datetime import date
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct

from vnrank.site.views.cards import Card, Name
from vnrank.site.views.lists import Discover, Ranking
from vnrank.site.views.methods import EvaluationView, MapRegion
from vnrank.site.views.title_page import TitlePage
from vnrank.site.views.topics import TagTree, TopicPage


class SiteView(Struct, frozen=True):
    date: date
    is_sample: bool
    settings: dict[str, Any]  # as published in data/build.json
    counts: dict[str, int]  # titles, votes, voters, pairs
    cards: dict[int, Card]  # of every title that a page mentions
    names: dict[str, dict[int, Name]]  # likewise, by naming
    topic_names: dict[str, dict[str, dict[int, str]]]  # by naming, kind and id
    title_pages: dict[int, TitlePage]
    rankings: dict[str, Ranking]
    agreement: dict[str, dict[str, float | None]]
    topics: dict[str, list[TopicPage]]  # by kind, best first
    tag_tree: TagTree
    years: dict[int, list[int]]  # the latest first: where its titles stand in the main ranking's `ids`
    discover: Discover
    regions: list[MapRegion]
    genre_ids: list[int]
    choices: dict[str, list[str]]  # by filter, for those that offer a choice
    evaluation: EvaluationView | None

    @property
    def name(self) -> str:
        return self.settings["site"]["name"]

    @property
    def base_url(self) -> str:
        return self.settings["site"]["base_url"]

    @property
    def is_located(self) -> bool:
        """Whether the site knows its host, which a sitemap and link previews need."""
        return not self.base_url.startswith("/")

    @property
    def base_path(self) -> str:
        return urlsplit(self.base_url).path


class OwnPage(Struct, frozen=True):
    name: str
    heading: str
    source: str


class InlineScript(Struct, frozen=True):
    text: str
    sha256: str  # by which a page's security policy allows it


class Resources(Struct, frozen=True):
    """What the pages take from files other than the dump, which a preview reads again after each edit."""

    build_id: str
    assets_folder: str
    logo: str
    imports: dict[str, list[str]]  # by a page's script, the modules that it needs
    own_pages: dict[str, list[OwnPage]]  # by language
    early_script: InlineScript
