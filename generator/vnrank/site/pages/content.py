"""What the pages show, in no particular language. Ranked titles are referred to by index.

Rendering processes receive this, so it holds nothing large and imports none of the mathematics.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlsplit

from vnrank.evaluate.report import Evaluation
from vnrank.history.movement import Trends
from vnrank.sources.vndb.catalogue import Title
from vnrank.support.arrays import Floats, Ints

# One tap apart, shown side by side, and kept in the history.
HEADLINE_METHODS = ("strength", "ponet_total", "ponet_percentage", "ponet_simple", "scientific")
SIDE_BY_SIDE = (*HEADLINE_METHODS, "vndb")


def best_first(ranks: Ints) -> Ints:
    """The titles that have a rank, ties in the order of their ids."""
    return ranks.argsort(kind="stable")[(ranks == 0).sum() :]


@dataclass(frozen=True)
class Developer:
    id: int
    titles: list[int]  # best first
    typical_rank: int


@dataclass(frozen=True)
class Discoveries:
    years: list[tuple[int, list[int]]]  # latest first, each with its best titles
    gems: list[int]
    gem_votes: int  # the most votes that a gem may have
    divisive: list[int]
    above_vndb: list[int]
    below_vndb: list[int]
    developers: list[Developer]
    rivals: list[tuple[int, int]]  # pairs of much-voted titles, for the compare page to suggest


@dataclass(frozen=True)
class MapRegion:
    tags: list[int]
    x: float
    y: float
    titles: list[int]  # its best known


@dataclass(frozen=True)
class Content:
    date: date
    is_sample: bool
    base_url: str
    languages: list[str]
    min_votes: int
    min_common_votes: int
    counts: dict[str, int]  # titles, votes, voters, pairs

    titles: list[Title]
    names: dict[str, dict[int, tuple[str, str]]]  # by naming and id: text, lang. Covers whole series too
    developer_names: dict[str, dict[int, str]]  # by naming and id
    tag_names: dict[int, str]
    tags: list[list[int]]  # the ids of each title's strongest searchable tags
    series: dict[int, list[tuple[int, int, int | None]]]  # by series: id, index (-1 if unranked), year

    votes: Ints
    histogram: Ints
    mean: Floats
    spread: Floats
    scores: dict[str, Floats]
    ranks: dict[str, Ints]
    named_methods: list[str]  # the keys of all but the 40 parts of the scientific merges
    rank_low: Ints
    rank_high: Ints
    agreement: Floats
    beats: Ints  # [title, slot, (other, wins, losses, common voters)]; in all four, other is -1 in unused slots
    loses: Ints
    similar: Ints  # [title, slot, (other, common voters, tag id or 0, tag id or 0)]
    next: Ints  # [title, slot, (other, followers, days)]

    discoveries: Discoveries
    regions: list[MapRegion]
    trends: Trends | None
    evaluation: Evaluation | None

    def offered(self, field: str) -> list[str]:
        """The "languages" or "platforms" of the ranked titles, the commonest first."""
        counts = Counter(code for title in self.titles for code in getattr(title, field))
        return [code for code, _ in counts.most_common()]

    @property
    def is_located(self) -> bool:
        """Whether the site knows its host, which a sitemap and link previews need."""
        return not self.base_url.startswith("/")

    @property
    def base_path(self) -> str:
        return urlsplit(self.base_url).path
