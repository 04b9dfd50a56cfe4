"""A title's editions, as its page sums them up."""

from vnrank.site.views.cards import View

# With more lines than this, those that the reader does not need are folded.
OPEN_LINES = 4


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


class Editions(View, frozen=True):
    entries: tuple[EditionsIn, ...]  # the original language first

    def own_first(self, codes: tuple[str, ...]) -> tuple[list[EditionsIn], list[EditionsIn], list[EditionsIn]]:
        """(those in one of the reader's `codes`, the others in view, the folded ones)."""
        own: list[EditionsIn] = []
        others: list[EditionsIn] = []
        for entry in self.entries:
            (others if set(codes).isdisjoint(entry.languages) else own).append(entry)
        if not others or sum(len(entry.editions) for entry in self.entries) <= OPEN_LINES:
            return own, others, []
        # Without an official translation, the original is what there is to read, or to patch.
        is_served = any(line.kind == "official" and not line.shortfall for entry in own for line in entry.editions)
        in_view = int(not is_served and others[0] is self.entries[0])
        return own, others[:in_view], others[in_view:]
