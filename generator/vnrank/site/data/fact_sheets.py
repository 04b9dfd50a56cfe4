"""What Compare sets side by side, beyond a title's card."""

from vnrank.catalogue.stores import STORES, WEBSITE
from vnrank.catalogue.titles import ADULT_AGE
from vnrank.site.data.pack import DataFile, Files, Record, data_files
from vnrank.site.views.editions import Edition
from vnrank.site.views.site import SiteView
from vnrank.site.views.title_page import Facts, TitlePage


class TitleFacts(Record):
    facts: Facts
    credits: dict[str, list[int]]  # by role
    languages: dict[str, str]  # by code, a key of the labels `language_notes`; empty if it is official and whole
    # These are of any edition, or if there is none, of what is out.
    platforms: list[str]
    stores: list[str]
    ages: list[int]  # the mildest, and the adult one
    voiced: str
    is_free: bool


class FactSheets(DataFile):
    name, shards = "facts", 64
    titles: dict[int, TitleFacts]


def fact_sheets(view: SiteView) -> Files:
    def sheets(shard: int) -> FactSheets:
        return FactSheets(
            {id: _facts(page) for id, page in view.title_pages.items() if id % FactSheets.shards == shard}
        )

    return data_files(FactSheets, sheets)


def _facts(page: TitlePage) -> TitleFacts:
    released = [edition for entry in page.editions.entries for edition in entry.editions]
    editions = [edition for edition in released if not edition.shortfall] or released
    sites = {link.site for edition in editions for link in edition.links} - {WEBSITE}
    voices = {edition.voiced for edition in editions} - {"unknown"}
    ages = sorted({edition.age for edition in editions if edition.age is not None})
    return TitleFacts(
        facts=page.facts,
        credits={own.role: [one.id for one in own.people] for own in page.credits},
        languages={code: _note(entry.editions) for entry in page.editions.entries for code in entry.languages},
        platforms=list(dict.fromkeys(code for edition in editions for code in edition.platforms)),
        stores=[store.name for site, store in STORES.items() if site in sites],
        ages=[age for age in ages if age in (ages[0], ADULT_AGE)],
        voiced="varies" if len(voices) > 1 else "".join(voices),
        is_free=any(edition.is_free for edition in editions),
    )


def _note(editions: tuple[Edition, ...]) -> str:
    return editions[0].shortfall or ("fan" if all(own.kind.startswith("fan") for own in editions) else "")
