"""The keys of the rankings, for the code that names them without computing them."""

MAIN_KEY = "strength"
PONET_KEYS = ("ponet_total", "ponet_percentage", "ponet_simple")
# One tap apart on the site, shown side by side, and kept in the history.
HEADLINE_KEYS = (MAIN_KEY, *PONET_KEYS, "scientific")

RANKER_KEYS = ("massey", "colley", "keener", "od", "difference", "markov_rv", "markov_rdv", "markov_sdv")
GAME_SCORES = ("preference", "mean", "geomean", "percentile", "geopercentile")
# Each Borda count, and the game scores of the rankings that it merges.
MERGES = {"scientific": GAME_SCORES[:3], "scientific_percentile": GAME_SCORES[3:]}


def scientific_keys(game_scores: tuple[str, ...] = GAME_SCORES) -> list[str]:
    return [f"{ranker}_{name}" for ranker in RANKER_KEYS for name in game_scores]


# Raise a method's number whenever a release changes what it computes, so that the history does not show the change as
# movement.
REVISIONS = dict.fromkeys(HEADLINE_KEYS, 1) | {MAIN_KEY: 3}
