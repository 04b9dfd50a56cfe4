"""Every filter. The form, the address, the chips, the data files and a test all follow from this table."""

from typing import Literal

from msgspec import Struct

from vnrank.catalogue.stores import STORES, WEBSITE
from vnrank.site.i18n.shared_labels import N_


class Filter(Struct, frozen=True):
    """A title or an edition has codes, and a filter's value names some.

    `codes` is an SQL expression over `title_table`, or over `Catalogue.editions`: a code or a list of them, or for a
    switch, true or false. A title passes the filters on editions if one of its editions passes them all. A control that
    names a kind of topic takes VNDB's numbers of those. Without either, a script decides.
    """

    key: str  # in the address
    label: str
    # The "adult" ones are switches that share one menu, from the mildest to the strictest.
    control: Literal["menu", "number", "boxes", "switch", "adult", "developer", "person", "tag"]
    codes: str = ""
    match: Literal["any", "all", "none", "least", "most"] = "any"
    of: Literal["title", "edition"] = "title"
    choices: str = ""  # the method of `Labels` that names each code
    options: dict[str, str] = {}  # or else the names, by code
    is_preference: bool = False  # the browser keeps it, and every list obeys it
    parts: int = 0  # the files that its codes are dealt into, where one would be slow to load
    is_for_picks: bool = True
    needs_list: bool = False


# As its card shows them. Where only the class of length is known, its upper end.
MOST_HOURS = (
    "CASE WHEN hours > 0 THEN hours"
    " WHEN length = 1 THEN 2 WHEN length = 2 THEN 10 WHEN length = 3 THEN 30 WHEN length = 4 THEN 50 END"
)
STORE_NAMES = {site: store.name for site, store in STORES.items() if site != WEBSITE}
ROLE_NAMES = {
    **{"scenario": N_("Writer"), "director": N_("Director"), "art": N_("Artist")},
    **{"chardesign": N_("Character designer"), "music": N_("Composer")},
}

FILTERS = [
    Filter(
        "lang", N_("Available in"), "menu", "languages", of="edition", choices="language", is_preference=True, parts=16
    ),
    Filter(
        "platform", N_("Platform"), "menu", "platforms", of="edition", choices="platform", is_preference=True, parts=16
    ),
    Filter("notmainlyadult", N_("Not mainly adult content"), "adult", "NOT mainly_adult", is_preference=True),
    Filter("allages", N_("Has an all-ages edition"), "adult", "is_all_ages", of="edition", is_preference=True),
    Filter("noadult", N_("No adult edition"), "adult", "NOT adult", is_preference=True),
    Filter("without", N_("Without tags"), "tag", match="none", is_preference=True),
    Filter("tag", N_("With tags"), "tag", match="all"),
    Filter("from", N_("From year"), "number", "NULLIF(year, 0)", "least"),
    Filter("to", N_("To year"), "number", "NULLIF(year, 0)", "most"),
    Filter("hours", N_("Hours, at most"), "number", MOST_HOURS, "most"),
    Filter("votes", N_("Votes, at least"), "number", "votes", "least"),
    Filter("origin", N_("Original language"), "menu", "language", choices="language"),
    Filter("store", N_("Store"), "menu", "sites", of="edition", options=STORE_NAMES),
    Filter("developer", N_("Developer"), "developer"),
    Filter("staff", N_("Staff"), "person"),
    Filter("role", N_("Their role"), "menu", options=ROLE_NAMES),
    Filter("length", N_("Length"), "boxes", "NULLIF(length, 0)", choices="length_in_hours"),
    Filter("free", N_("Free"), "switch", "is_free", of="edition"),
    Filter("official", N_("Official edition"), "switch", "is_official", of="edition"),
    Filter("wayin", N_("A good place to start"), "switch", "is_way_in", is_for_picks=False),
    Filter("series", N_("One from a series"), "switch", is_for_picks=False),
    Filter("unread", N_("Not yet read"), "switch", is_for_picks=False, needs_list=True),
    Filter("wishlist", N_("On my wishlist"), "switch", is_for_picks=False, needs_list=True),
]
