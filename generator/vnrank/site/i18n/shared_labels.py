"""Labels that both templates and scripts translate."""


def N_(message: str) -> str:
    """Marks a message for the catalogues; it is translated where it is used."""
    return message


LENGTHS = ("", N_("Very short"), N_("Short"), N_("Medium"), N_("Long"), N_("Very long"))
# By a title's `adult_mark`: it has no adult edition, one beside an all-ages edition, or nothing else.
ADULT_MARKS = ("", N_("18+ edition"), "18+")
ALSO_ADULT, ADULT = 1, 2
# By a title's `status_mark`, which is its place in the catalogue's STATUSES.
STATUS_MARKS = ("", N_("In development"), N_("Cancelled"))
EDITION_KINDS = {
    **{"official": N_("Official"), "official_patch": N_("Official patch"), "official_bundle": N_("In a bundle")},
    **{"fan": N_("Fan edition"), "fan_patch": N_("Fan patch"), "fan_bundle": N_("Fan edition, in a bundle")},
}
SHORTFALLS = {"partial": N_("Partial"), "machine": N_("Machine translation")}
VOICED = {
    "fully": N_("Fully voiced"),
    "partly": N_("Partly voiced"),
    "voiced": N_("Voiced"),
    "adult_scenes": N_("Voiced in adult scenes only"),
    "none": N_("Not voiced"),
    "varies": N_("Voices vary by edition"),
}
ROLE_LABELS = {"writer": N_("Writer"), "director": N_("Director"), "artist": N_("Artist"), "composer": N_("Composer")}
PLATFORMS = {
    **{"win": "Windows", "lin": "Linux", "mac": "macOS", "ios": "iOS", "and": "Android", "dos": "DOS"},
    **{"web": N_("Browser"), "mob": N_("Other mobile"), "oth": N_("Other"), "dvd": "DVD", "bdp": "Blu-ray"},
    **{"swi": "Switch", "sw2": "Switch 2", "wii": "Wii", "wiu": "Wii U", "n3d": "3DS", "nds": "DS", "vnd": "VNDS"},
    **{"gba": "Game Boy Advance", "gbc": "Game Boy Color", "nes": "Famicom", "sfc": "Super Famicom"},
    **{"ps1": "PS1", "ps2": "PS2", "ps3": "PS3", "ps4": "PS4", "ps5": "PS5", "psp": "PSP", "psv": "PS Vita"},
    **{"xb1": "Xbox", "xb3": "Xbox 360", "xbo": "Xbox One", "xxs": "Xbox Series X/S", "tdo": "3DO", "msx": "MSX"},
    **{"drc": "Dreamcast", "sat": "Saturn", "smd": "Mega Drive", "scd": "Mega-CD", "pce": "PC Engine", "pcf": "PC-FX"},
    **{"p88": "PC-88", "p98": "PC-98", "fm7": "FM-7", "fm8": "FM-8", "fmt": "FM Towns", "x1s": "X1", "x68": "X68000"},
}
# VNDB's language codes that are not CLDR's.
CLDR_CODES = {"ta": "tl", "ck": "chr", "pt-br": "pt_BR", "pt-pt": "pt_PT", "zh-Hans": "zh_Hans", "zh-Hant": "zh_Hant"}
SCRIPT_LABELS = {
    "lengths": LENGTHS,
    "adult_marks": ADULT_MARKS,
    "status_marks": STATUS_MARKS,
    "language_notes": {"fan": N_("By fans"), **SHORTFALLS},
    "voiced": VOICED,
    "standard_codes": CLDR_CODES,
    "roles": ROLE_LABELS,
    "platforms": PLATFORMS,
}
