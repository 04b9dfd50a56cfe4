"""A title, a developer, a person or a tag, wherever it is mentioned."""

from msgspec import Struct


class View(Struct, frozen=True, gc=False, array_like=True):
    """Views are frozen, so that a macro's result can be remembered by its arguments."""


class Name(View, frozen=True):
    text: str
    lang: str  # only where it changes how the text is drawn


class Card(View, frozen=True):
    """Columns of `title_table`, by their names."""

    cover: int
    has_thumbnail: bool
    is_landscape: bool
    developer_id: int
    year: int
    is_expected: bool
    length: int
    hours: int
    adult_mark: int
    status_mark: int
    genre_id: int
    votes: int
    mean: int
    is_ranked: bool
    rank: int
    low: int
    high: int
    vndb_rank: int
    score: int
    is_provisional: bool
    start_id: int
    first_id: int
    is_extra: bool
    is_way_in: bool


class Topic(View, frozen=True):
    """A developer, a person or a tag."""

    kind: str
    id: int
    has_page: bool
