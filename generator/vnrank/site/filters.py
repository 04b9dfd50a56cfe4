"""Every filter. The form, the address, the chips, the data files and a test all follow from this table."""

from typing import Literal

from msgspec import Struct

from vnrank.site.i18n.shared_labels import N_


class Filter(Struct, frozen=True):
    """A title has codes, and a filter's value names some.

    `codes` is an SQL expression over `title_table`: a code or a list of them, or for a switch, true or false. A control
    that names a kind of topic takes VNDB's numbers of those. Without either, a script decides.
    """

    key: str  # in the address
    label: str
    control: Literal["menu", "number", "boxes", "switch", "developer", "person", "tag"]
    codes: str = ""
    match: Literal["any", "all", "none", "least", "most"] = "any"
    choices: str = ""  # the method of `Labels` that names each code
    is_for_picks: bool = True
    needs_list: bool = False


FILTERS = [
    Filter("lang", N_("Available in"), "menu", "languages", choices="language"),
    Filter("origin", N_("Original language"), "menu", "language", choices="language"),
    Filter("platform", N_("Platform"), "menu", "platforms", choices="platform"),
    Filter("votes", N_("Votes, at least"), "number", "votes", "least"),
    Filter("from", N_("From year"), "number", "NULLIF(year, 0)", "least"),
    Filter("to", N_("To year"), "number", "NULLIF(year, 0)", "most"),
    Filter("tag", N_("With tags"), "tag", match="all"),
    Filter("without", N_("Without tags"), "tag", match="none"),
    Filter("developer", N_("Developer"), "developer"),
    Filter("staff", N_("Staff"), "person"),
    Filter("length", N_("Length"), "boxes", "NULLIF(length, 0)", choices="length_in_hours"),
    Filter("allages", N_("Has an all-ages edition"), "switch", "all_ages"),
    Filter("noadult", N_("No adult edition"), "switch", "NOT adult AND NOT mainly_adult"),
    Filter("notmainlyadult", N_("Not mainly adult content"), "switch", "NOT mainly_adult"),
    Filter("free", N_("Free"), "switch", "free"),
    Filter("wayin", N_("Ways in only: no earlier part needed"), "switch", "is_way_in", is_for_picks=False),
    Filter("series", N_("One entry a series"), "switch", is_for_picks=False),
    Filter("unread", N_("Hide what I have read"), "switch", is_for_picks=False, needs_list=True),
    Filter("wishlist", N_("On my wishlist"), "switch", is_for_picks=False, needs_list=True),
]
