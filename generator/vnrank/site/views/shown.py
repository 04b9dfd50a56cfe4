"""The words in the markup that both pages and scripts show. An empty text leaves its element out."""

from msgspec import Struct


class ShownLink(Struct, frozen=True, eq=False):
    id: int
    href: str
    name: str
    lang: str


class ShownTitle(ShownLink, frozen=True, eq=False):
    initial: str  # on the cover's placeholder
    cover: str
    shape: str
    score: str
    standing: str
    developer: str
    developer_code: str  # only if the name has another spelling
    year_and_votes: str
    length: str
    kind: str  # its length and genre
    adult: str
    status: str
    provisional: str
    # Where to begin, if something comes before the title. At most one of these is set.
    after: ShownLink | None
    extra_of: ShownLink | None
    optionally_after: ShownLink | None
    series_began_with: ShownLink | None


class ShownRow(Struct, frozen=True):
    title: ShownTitle
    rank: int
    range: str
    rise: str
    fall: str
    score: str
    sides: dict[str, int | str]  # its ranks by other methods
    above_vndb: str
    below_vndb: str


class PageLink(Struct, frozen=True):
    number: int
    href: str


class ShownPager(Struct, frozen=True):
    first: PageLink | None
    gap_before: str
    previous: PageLink | None
    current: PageLink
    next: PageLink | None
    gap_after: str
    last: PageLink | None


def signed(sign: str, places: int) -> str:
    return f"{sign}{places}" if places > 0 else ""
