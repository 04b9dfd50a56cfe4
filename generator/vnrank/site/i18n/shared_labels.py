"""Labels that the data files hold in English, and that both templates and scripts translate."""


def N_(message: str) -> str:
    """Marks a message for the catalogues; it is translated where it is used."""
    return message


LENGTHS = ("", N_("Very short"), N_("Short"), N_("Medium"), N_("Long"), N_("Very long"))
# The only tags with translated names.
GENRES = {
    *(N_("Action"), N_("Comedy"), N_("Drama"), N_("Fantasy"), N_("Horror"), N_("Mystery"), N_("Romance")),
    *(N_("Science Fiction"), N_("Thriller"), N_("Educational"), N_("Nakige"), N_("Utsuge"), N_("Otome Game")),
}
