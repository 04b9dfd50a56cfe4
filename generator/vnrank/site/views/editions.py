"""A title's editions, as its page sums them up."""

from vnrank.site.views.cards import View

ADULT_AGE = 18
# With more entries than this, those in neither the reader's language nor the original one are folded.
OPEN_ENTRIES = 3


class StoreLink(View, frozen=True):
    site: str  # a key of STORES
    url: str
    is_adult: bool


class Edition(View, frozen=True):
    """Releases that differ in little but their platforms and stores."""

    shortfall: str  # "partial", "machine", or empty for the whole story as people wrote or translated it
    kind: str  # a key of EDITION_KINDS
    platforms: tuple[str, ...]
    age: int | None  # the strictest
    voiced: str  # a key of VOICED, or "unknown"
    is_free: bool
    links: tuple[StoreLink, ...]


class EditionsIn(View, frozen=True):
    languages: tuple[str, ...]
    editions: tuple[Edition, ...]


Entries = tuple[EditionsIn, ...]


def own_first(entries: Entries, codes: tuple[str, ...]) -> tuple[Entries, Entries, Entries]:
    """(those in the reader's language, whose `codes` come best first; the others in view; the folded ones)."""
    own = tuple(dict.fromkeys(entry for code in codes for entry in entries if code in entry.languages))
    others = tuple(entry for entry in entries if entry not in own)
    # The first entry is the original, which a patch needs.
    in_view = len(others) if len(entries) <= OPEN_ENTRIES else entries[0] not in own
    return own, others[:in_view], others[in_view:]
