"""What a title is called in each naming: a site language, "romanised" or "original"."""

import polars as pl

from vnrank.catalogue.titles import Catalogue
from vnrank.settings.languages import LANGUAGES, Language

# Han characters are drawn differently in these, so such a name carries its language.
HAN_LANGUAGES = ["ja", "zh", "zh-Hans", "zh-Hant"]


def title_names(catalogue: Catalogue) -> dict[str, pl.DataFrame]:
    """By naming: id, text and lang ("" unless it matters), for every title in the catalogue's order."""
    titles = catalogue.titles
    own_script = pl.when(pl.col("original") != pl.col("romanised")).then("language")
    namings = {
        "romanised": titles.select("id", text="romanised", lang=pl.lit(None, pl.String)),
        "original": titles.select("id", text="original", lang=own_script),
    }
    every = titles.select("id", "names").explode("names").unnest("names")
    for code, language in LANGUAGES.items():
        namings[code] = _preferred(every, language, namings[language.spelling])
    lang = pl.when(pl.col("lang").is_in(HAN_LANGUAGES)).then("lang").otherwise(pl.lit(""))
    return {naming: names.with_columns(lang=lang) for naming, names in namings.items()}


def _preferred(every: pl.DataFrame, language: Language, otherwise: pl.DataFrame) -> pl.DataFrame:
    order = {code: place for place, code in enumerate(language.title_languages)}
    best = (
        every.filter(pl.col("lang").is_in(list(order)))
        .sort(pl.col("lang").replace_strict(order, return_dtype=pl.Int32))
        .unique("id", keep="first")
        .select("id", "lang", text="title")
    )
    return otherwise.update(best, on="id")
