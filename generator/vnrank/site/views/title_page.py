"""A ranked title's page."""

from datetime import date

from vnrank.catalogue.prose import Synopsis
from vnrank.site.views.cards import Topic, View
from vnrank.site.views.editions import Editions


class Facts(View, frozen=True, array_like=False):
    """What only a title's page and Compare show of its row in `title_table`."""

    released: int
    mainly_adult: bool
    wishes: int
    dropped: int | None  # in percent, as is the next
    usual_dropped: int | None


class Credit(View, frozen=True):
    role: str
    people: tuple[Topic, ...]


class RankWithin(View, frozen=True):
    """A title's rank among those of its topic, or else of its year."""

    topic: Topic | None
    rank: int
    total: int


class Burst(View, frozen=True):
    first_day: date
    last_day: date
    is_upward: bool


class Caveats(View, frozen=True):
    """A count is 0 unless it is many of the title's votes."""

    provisional: str  # why: "new_accounts" or "recent"; or empty
    from_new_accounts: int
    in_bursts: int
    burst: Burst | None  # if those are all in one


class VndbGap(View, frozen=True):
    is_higher: bool  # here
    reason: str  # "doubted", "voters" (they are strict or generous), "few_votes", or empty
    points: str  # by how much they are


class NextPart(View, frozen=True):
    id: int
    is_same_story: bool  # or else it only follows in the family


class SeriesPart(View, frozen=True):
    id: int
    number: int  # in the title's own line; 0 outside it, and in a line of one
    other_version_ids: tuple[int, ...]
    is_prequel: bool


class SeriesView(View, frozen=True):
    next: NextPart | None
    parts: tuple[SeriesPart, ...]  # of the title's family; or of its parent's, if it is an extra on its own
    at: int  # the title's own part, or that of its parent
    has_other_lines: bool
    parent_ids: tuple[int, ...]
    version_ids: tuple[int, ...]
    extra_ids: tuple[int, ...]
    related_ids: tuple[int, ...]


class SimilarEntry(View, frozen=True):
    """A figure is given only for want of a better reason, and is otherwise 0."""

    id: int
    shared_maker: str  # "developer", "writer" or empty
    tag_ids: tuple[int, ...]
    lift: int  # how many times as likely the title's readers are to know this one
    common: int


class NextEntry(View, frozen=True):
    id: int
    common: int
    followers: int  # 0 if they are too few to speak of
    days: int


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
    synopsis: Synopsis | None
    screenshots: tuple[int, ...]
    editions: Editions
    developers: tuple[Topic, ...]
    credits: tuple[Credit, ...]
    tags: tuple[Topic, ...]
    ranks_within: tuple[RankWithin, ...]
    ranks: dict[str, int]
    histogram: tuple[int, ...]
    rating: str  # VNDB's
    caveats: Caveats | None
    vndb_gap: VndbGap | None
    series: SeriesView | None
    similar: list[SimilarEntry]
    next: list[NextEntry]
    rivals: list[Rival]
    chart: RankChart | None
