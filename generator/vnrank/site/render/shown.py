"""Puts titles, rows and pagers into words. static/js/titles/ does the same for the templates that scripts fill."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain, pairwise

from markupsafe import Markup, escape

from vnrank.ranking.keys import MAIN_KEY
from vnrank.site import addresses
from vnrank.site.paging import ROWS_A_PAGE, on_page
from vnrank.site.render.versions import HOME, Versions, joined
from vnrank.site.render.words import Words
from vnrank.site.views.cards import Name
from vnrank.site.views.shown import PageLink, ShownLink, ShownPager, ShownRow, ShownTitle, signed
from vnrank.site.views.site import SiteView


class Slot:
    """Stands in for a view, so that a macro renders a template for scripts: `slot.title.name` prints {title.name}."""

    def __init__(self, path: str = "") -> None:
        self._path = path

    def __getitem__(self, key: str) -> "Slot":
        return Slot(f"{self._path}.{key}".lstrip("."))

    def __str__(self) -> str:
        return f"{{{self._path}}}"


class ShownTitles(dict[int, ShownTitle]):
    """By id. Each is worded when it is first asked for."""

    def __init__(self, view: SiteView, versions: Versions, words: Words) -> None:
        self._view, self._languages, self._words = view, versions.languages, words

    def __missing__(self, id: int) -> ShownTitle:
        card, words, _ = self._view.cards[id], self._words, self._words.gettext
        start = self._link(card.start_id) if card.start_id else None
        developer, mean = card.developer_id, card.votes and _("mean %(mean)s", mean=hundredths(card.mean))
        length = words.labels.brief_length(card.length, card.hours)
        self[id] = ShownTitle(
            *self._link_fields(id),
            initial=joined([_initial(self._view.names[own.code][id].text) for own in self._languages]),
            cover=addresses.cover(card.cover, card.has_thumbnail) if card.cover else "",
            shape="wide" if card.cover and card.is_landscape else "",
            score=hundredths(card.score) if card.rank else "",
            standing=_("#%(rank)s", rank=format(card.rank, ",")) if card.rank else _dotted(_("Unranked"), mean),
            developer=words.topic_name("developer", developer) if developer else "",
            developer_code=self.respelled_code("developer", developer) if developer else "",
            year_and_votes=_dotted(self.year(id), words.ngettext("%(n)s vote", "%(n)s votes", card.votes)),
            length=length,
            kind=_dotted(length, card.genre_id and words.topic_name("tag", card.genre_id)),
            adult=words.labels.adult_mark(card.adult_mark),
            status=words.labels.status_mark(card.status_mark),
            provisional=_("Provisional") if card.is_provisional else "",
            after=None if card.is_way_in or card.is_extra else start,
            extra_of=start if card.is_extra and not card.is_way_in else None,
            optionally_after=start if card.is_way_in else None,
            series_began_with=self._link(card.first_id) if card.first_id and not start else None,
        )
        return self[id]

    def year(self, id: int) -> str:
        card, _ = self._view.cards[id], self._words.gettext
        return _("expected %(year)s", year=card.year) if card.year and card.is_expected else str(card.year or "")

    def other_names(self, id: int) -> list[tuple[Name, list[bool]]]:
        """Each of its names, and for each language whether the heading is another."""
        spelled = {names[id].text: names[id] for names in self._view.names.values()}
        headings = [self._view.names[own.code][id].text for own in self._languages]
        return [(name, [text != heading for heading in headings]) for text, name in spelled.items()]

    def respelled_code(self, kind: str, id: int) -> str:
        """Marks a name that has another spelling, for the script that applies the reader's choice."""
        romanised, original = (self._view.topic_names[naming][kind][id] for naming in ("romanised", "original"))
        return addresses.topic_code(kind, id) if romanised != original else ""

    def rows(self, key: str, page: int, year: int = 0) -> list[ShownRow]:
        """Those of a year have their place in it, and under that their rank."""
        ranking, _ = self._view.rankings[key], self._words.gettext
        places = self._view.years[year] if year else range(len(ranking.scores))

        def row(at: int) -> ShownRow:
            place = places[at]
            id, rank = ranking.ids[place], ranking.ranks[place]
            card, sides = self._view.cards[id], self._view.title_pages[id].ranks
            previous, vndb = ranking.previous[place] if ranking.previous else rank, sides["vndb"] or rank
            likely = f"{card.low}–{card.high}" if key == MAIN_KEY else ""
            return ShownRow(
                title=self[id],
                rank=at + 1 if year else rank,
                range=_("#%(rank)s", rank=format(rank, ",")) if year else likely,
                rise=signed("▲", previous - rank) if previous else self._words.gettext("new"),
                fall=signed("▼", rank - previous) if previous else "",
                score=ranking.scores[place],
                sides={other: own or "–" for other, own in (sides | {"vndb": card.vndb_rank}).items()},
                above_vndb=signed("+", vndb - rank),
                below_vndb=signed("−", rank - vndb),
            )

        return list(map(row, range(len(places))[on_page(page, ROWS_A_PAGE)]))

    def english_items(self, key: str) -> Markup:
        """A whole ranking's names. Forty of these would take a template a second."""
        ranking = self._view.rankings[key]
        names = map(self._english_names.__getitem__, ranking.ids)
        return Markup("".join(chain.from_iterable(zip(item_starts(ranking.ranks), names, strict=True))))

    @cached_property
    def _english_names(self) -> dict[int, Markup]:
        return {id: escape(name.text) for id, name in self._view.names["en"].items()}

    def _link(self, id: int) -> ShownLink:
        return ShownLink(*self._link_fields(id))

    def _link_fields(self, id: int) -> tuple[int, str, str, str]:
        href = HOME + addresses.title_page(id) if self._view.cards[id].is_ranked else addresses.on_vndb(id)
        langs = ((self._view.names[own.code][id].lang, own.tag) for own in self._languages)
        return id, href, self._words.name(id), joined(["" if lang == own else lang for lang, own in langs])


def pager(address_of: Callable[[str, int], str], key: str, page: int, count: int) -> ShownPager | None:
    def link(number: int) -> PageLink:
        return PageLink(number, HOME + address_of(key, number))

    if count < 2:
        return None
    return ShownPager(
        first=link(1) if page > 2 else None,
        gap_before="…" if page > 3 else "",
        previous=link(page - 1) if page > 1 else None,
        current=link(page),
        next=link(page + 1) if page < count else None,
        gap_after="…" if page < count - 2 else "",
        last=link(count) if page < count - 1 else None,
    )


def item_starts(ranks: list[int]) -> list[Markup]:
    """A list numbers itself, but for a title that ties with the one before, and the one after it."""
    plain, numbered = Markup("<li>"), '<li value="{}">'.format
    return [plain if rank == before + 1 else Markup(numbered(rank)) for before, rank in pairwise([0, *ranks])]


def hundredths(value: int) -> str:
    return f"{value / 100:.2f}"


def _initial(name: str) -> str:
    return next(filter(str.isalnum, name), "").upper()


def _dotted(*parts: object) -> Markup:
    return Markup(" · ").join(filter(None, parts))  # type: ignore[arg-type]
