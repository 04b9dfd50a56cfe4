"""Readers' names for the keys and codes in the data."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from babel import Locale
from babel.dates import format_date

from vnrank.catalogue.stores import STORES, WEBSITE
from vnrank.settings.languages import Language
from vnrank.site.i18n.shared_labels import (
    ADULT_MARKS,
    CLDR_CODES,
    EDITION_KINDS,
    LENGTHS,
    N_,
    PLATFORMS,
    ROLE_LABELS,
    SHORTFALLS,
    STATUS_MARKS,
    VOICED,
)

# Key: name, and the method in a sentence.
METHOD_TEXTS = {
    "strength": (
        N_("Strength"),
        N_("Which titles the same readers prefer. The score is the mean vote that titles this well liked usually get."),
    ),
    "ponet_total": (
        N_("PONet total"),
        N_("By how many voters a title wins its head-to-heads, on average. It favours widely read titles."),
    ),
    "ponet_percentage": (
        N_("PONet percentage"),
        N_("By what share of the common voters a title wins its head-to-heads, on average."),
    ),
    "ponet_simple": (
        N_("PONet simple"),
        N_("How many of its head-to-heads a title wins rather than loses, whatever the margin."),
    ),
    "scientific": (N_("Scientific"), N_("The consensus of 24 sports-style rankings of the head-to-heads.")),
    "scientific_percentile": (
        N_("Scientific, by percentile"),
        N_("The consensus of 16 sports-style rankings, on where each voter puts a title in their own list."),
    ),
    "percentile": (N_("Percentile"), N_("How high a title stands in its voters' own lists, on average.")),
    "vndb": ("VNDB", N_("VNDB's own rating: the mean vote, held back for titles with few votes.")),
}
RANKER_TEXTS = {
    "massey": ("Massey", N_("Finds the ratings whose differences best match the margins of all head-to-heads.")),
    "colley": ("Colley", N_("Counts wins and losses, allowing for the strength of the opponents.")),
    "keener": ("Keener", N_("A title is strong if it scores well against strong titles.")),
    "od": (N_("Offence-defence"), N_("Weighs what a title scores against what it concedes.")),
    "difference": (N_("Difference"), N_("Adds up a title's margins over all its opponents.")),
    "markov_rv": (N_("Markov (share)"), N_("Titles pass credit to each other by their share of the score.")),
    "markov_rdv": (N_("Markov (relative margin)"), N_("Losers pass credit to winners by the relative margin.")),
    "markov_sdv": (N_("Markov (margin)"), N_("Losers pass credit to winners by the margin.")),
}
GAME_SCORE_NAMES = {
    "preference": N_("preference"),
    "mean": N_("mean"),
    "geomean": N_("geometric mean"),
    "percentile": N_("percentile"),
    "geopercentile": N_("geometric percentile"),
}
LENGTH_HOURS = ("", "< 2", "2–10", "10–30", "30–50", "> 50")


class Labels:
    """A key or code that is not known here is shown as it is."""

    def __init__(self, language: Language, translate: Callable[[str], str]) -> None:
        self._translate = translate
        self._locale = Locale.parse(language.tag, sep="-")
        self._date_patterns = dict(self._locale.datetime_skeletons)
        self._methods = {key: (translate(name), translate(summary)) for key, (name, summary) in METHOD_TEXTS.items()}
        for ranker, (name, summary) in RANKER_TEXTS.items():
            self._methods[ranker] = translate(name), translate(summary)
            for score in GAME_SCORE_NAMES:
                self._methods[f"{ranker}_{score}"] = f"{translate(name)} · {self.game_score(score)}", translate(summary)

    def method(self, key: str) -> str:
        return self._methods.get(key, (key, ""))[0]

    def summary(self, key: str) -> str:
        return self._methods.get(key, (key, ""))[1]

    def game_score(self, key: str) -> str:
        return self._translate(GAME_SCORE_NAMES[key])

    def length(self, length_class: int) -> str:
        return self._translate(LENGTHS[length_class])

    def brief_length(self, length_class: int, hours: int) -> str:
        """For a card, where no line may break between the number and its unit."""
        if hours:
            return (self._translate(N_("%(hours)s h")) % {"hours": hours}).replace(" ", "\xa0")
        return self.length(length_class) if length_class else ""

    def adult_mark(self, mark: int) -> str:
        return self._translate(ADULT_MARKS[mark]) if mark else ""

    def status_mark(self, mark: int) -> str:
        return self._translate(STATUS_MARKS[mark]) if mark else ""

    def edition_kind(self, kind: str) -> str:
        return self._translate(EDITION_KINDS[kind])

    def shortfall(self, key: str) -> str:
        return self._translate(SHORTFALLS[key])

    def voiced(self, key: str) -> str:
        return self._translate(VOICED[key])

    def store(self, site: str) -> str:
        return self._translate(N_("Website")) if site == WEBSITE else STORES[site].name

    def role(self, role: str) -> str:
        return self._translate(ROLE_LABELS[role])

    def length_in_hours(self, code: str) -> str:
        hours = self._translate(N_("%(hours)s h")) % {"hours": LENGTH_HOURS[int(code)]}
        return f"{self.length(int(code))} ({hours})"

    def day(self, day: date) -> str:
        return format_date(day, "long", self._locale)

    def release_date(self, released: int) -> str:
        """As much of yyyymmdd as is known: VNDB writes 99 for an unknown part, and 0 or all nines for no date."""
        year, month, day = released // 10000, released // 100 % 100, released % 100
        for skeleton, parts in (("yMMMd", (month, day)), ("yMMM", (month, 1)), ("y", (1, 1))) if year < 9999 else ():
            with suppress(ValueError):
                return self._date_patterns[skeleton].apply(date(year, *parts), self._locale)
        return ""

    def platform(self, code: str) -> str:
        return self._translate(PLATFORMS[code]) if code in PLATFORMS else code

    def language(self, code: str) -> str:
        """CLDR has a name of its own for a variant in some locales only. Elsewhere it is "language (region)"."""
        cldr_code, names = CLDR_CODES.get(code, code), self._locale.languages
        base, _, variant = cldr_code.partition("_")
        variant_name = self._locale.territories.get(variant) or self._locale.scripts.get(variant)
        if cldr_code not in names and base in names and variant_name:
            return f"{names[base]} ({variant_name})"
        return names.get(cldr_code, code)
