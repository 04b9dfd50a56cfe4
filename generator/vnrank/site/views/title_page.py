"""A ranked title's page."""

from datetime import date

from vnrank.site.views.cards import Topic, View


class Facts(View, frozen=True, array_like=False):
    """Columns of `title_table`, by their names. Compare gets them too."""

    released: int
    hours: int
    languages: tuple[str, ...]
    platforms: tuple[str, ...]
    min_age: int | None
    all_ages: bool
    adult: bool
    mainly_adult: bool
    free: bool


class Credit(View, frozen=True):
    role: str
    people: tuple[Topic, ...]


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
    facts: Facts
    developers: tuple[Topic, ...]
    credits: tuple[Credit, ...]
    tags: tuple[Topic, ...]
    ranks_within: tuple[RankWithin, ...]
    ranks: dict[str, int]
    histogram: tuple[int, ...]
    rating: str  # VNDB's
    series: SeriesView | None
    similar: list[SimilarEntry]
    next: list[NextEntry]
    rivals: list[Rival]
    chart: RankChart | None
