"""What the pages show, in no particular language. Templates are given these, and refer to a title by its id.

Rendering processes receive all of it, so it holds nothing large.
"""

from datetime import date
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct


class View(Struct, frozen=True, gc=False, array_like=True):
    """Views are frozen, so that a macro's result can be remembered by its arguments."""


class Name(View, frozen=True):
    text: str
    lang: str  # only where it changes how the text is drawn


class Card(View, frozen=True):
    """A title wherever it is listed. An unknown id or number is 0."""

    cover: str
    is_landscape: bool
    developer_id: int
    year: int
    is_expected: bool
    length: int
    genre_id: int
    votes: int
    mean: str
    is_ranked: bool = False
    rank: int = 0
    score: str = ""
    start_id: int = 0  # where to begin, if something comes before it
    is_extra: bool = False
    is_way_in: bool = True


class Topic(View, frozen=True):
    """A developer, a person or a tag."""

    kind: str
    id: int
    has_page: bool


class Credit(View, frozen=True):
    role: str
    people: tuple[Topic, ...]


class Editions(View, frozen=True):
    min_age: int | None
    all_ages: bool
    adult: bool
    mainly_adult: bool
    free: bool


class RankWithin(View, frozen=True):
    """A title's rank among those of its topic, or else of its year."""

    topic: Topic | None
    rank: int
    total: int


class SeriesPart(View, frozen=True):
    id: int
    other_version_ids: tuple[int, ...]
    is_prequel: bool


class SeriesView(View, frozen=True):
    parts: tuple[SeriesPart, ...]  # of the title's line; or of its parent's, if it is an extra on its own
    at: int  # the title's own part, or that of its parent
    parent_ids: tuple[int, ...]
    version_ids: tuple[int, ...]
    extra_ids: tuple[int, ...]
    related_ids: tuple[int, ...]


class SimilarEntry(View, frozen=True):
    id: int
    common: int
    tag_ids: tuple[int, ...]


class NextEntry(View, frozen=True):
    id: int
    common: int
    followers: int  # 0 if they are too few to speak of
    days: int
    is_next_part: bool


class Rival(View, frozen=True):
    id: int
    wins: int
    losses: int


class Span(View, frozen=True):
    points: str  # of an SVG line
    best: int
    worst: int


class RankChart(View, frozen=True):
    since: date
    top: int  # the ranks at the ends of its axis
    bottom: int
    span: Span
    earlier_method: Span | None


class TitlePage(View, frozen=True):
    id: int
    released: int
    hours: int
    languages: tuple[str, ...]
    platforms: tuple[str, ...]
    editions: Editions
    developers: tuple[Topic, ...]
    credits: tuple[Credit, ...]
    tags: tuple[Topic, ...]
    low: int
    high: int
    ranks_within: tuple[RankWithin, ...]
    ranks: dict[str, int]
    histogram: tuple[int, ...]
    rating: str  # VNDB's
    series: SeriesView | None
    similar: list[SimilarEntry]
    next: list[NextEntry]
    rivals: list[Rival]
    chart: RankChart | None


class Ranking(View, frozen=True):
    """One method's titles, best first. `scores` and `previous` go as far as its pages do."""

    ids: list[int]
    ranks: list[int]
    scores: list[str]
    previous: list[int] | None
    since: date | None


class Row(View, frozen=True):
    id: int
    rank: int
    score: str
    previous: int | None  # 0 for a new entry
    title: TitlePage


class Listed(View, frozen=True, tag_field="kind"):
    """A title in one of Discover's lists, with the figures that put it there."""

    id: int

    @property
    def kind(self) -> str:
        return type(self).__name__


class Plain(Listed, frozen=True):
    pass


class Gem(Listed, frozen=True):
    worst_rank: int


class Divisive(Listed, frozen=True):
    spread: str
    bars: str


class Difference(Listed, frozen=True):
    vndb_rank: int


class Trend(Listed, frozen=True):
    readers: int
    usual: int


class Move(Listed, frozen=True):
    rank: int
    places: int


class Arrival(Listed, frozen=True):
    released: int
    adult: bool
    mainly_adult: bool


class Shelf(View, frozen=True):
    """The head of a list, which the browser refills under a filter by `key`. That of arrivals holds them all."""

    key: str
    entries: list[Plain | Gem | Divisive | Difference | Trend | Move | Arrival]
    limit: int
    total: int


class Changes(View, frozen=True):
    since: date | None  # None if the days cannot be compared
    until: date
    risers: Shelf
    fallers: Shelf
    top: Shelf
    entries: Shelf


class Pair(View, frozen=True):
    first_id: int
    second_id: int


class Discover(View, frozen=True):
    years: dict[int, Shelf]
    gems: Shelf
    divisive: Shelf
    above_vndb: Shelf
    below_vndb: Shelf
    trending: Shelf
    start_by_genre: dict[int, Shelf]
    start_by_length: dict[str, Shelf]
    released: Shelf
    translated: dict[str, Shelf]  # by language, the busiest first
    movers: list[Changes] | None  # None without a history
    news: list[Changes]
    well_known_ids: list[int]  # for a reader without a list to rate
    pairs: list[Pair]  # for Compare to suggest
    rules: dict[str, int]  # the numbers that the pages quote


class TopicPage(View, frozen=True):
    topic: Topic
    rank: int
    score: str
    count: int
    best_ids: list[int]
    start_ids: list[int]
    work: dict[int, list[int]]  # the ids of a developer's or person's titles by year, the latest first
    ported_ids: list[int]
    roles: list[str]
    neighbours: list[Topic]


class MapRegion(View, frozen=True):
    tag_ids: list[int]
    title_ids: list[int]  # its best known


class Cell(View, frozen=True):
    text: str
    is_best: bool


class EvaluationView(View, frozen=True):
    date: date
    tables: dict[str, dict[str, dict[str, Cell]]]  # by table, row and column


class Content(Struct, frozen=True):
    date: date
    is_sample: bool
    settings: dict[str, Any]  # as published in data/build.json
    counts: dict[str, int]  # titles, votes, voters, pairs
    cards: dict[int, Card]  # of every title that a page mentions
    names: dict[str, dict[int, Name]]  # likewise, by naming
    topic_names: dict[str, dict[str, dict[int, str]]]  # by "romanised" or "original", kind and id
    titles: list[TitlePage]
    rankings: dict[str, Ranking]
    agreement: dict[str, dict[str, float | None]]
    topics: dict[str, list[TopicPage]]  # by kind, best first
    discover: Discover
    regions: list[MapRegion]
    genre_ids: list[int]
    choices: dict[str, list[str]]  # for the filters lang, origin and platform; the commonest first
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
