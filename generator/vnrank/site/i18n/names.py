"""What a title or a tag is called in each naming: a site language, "romanised" or "original"."""

import polars as pl

from vnrank.catalogue.titles import Catalogue
from vnrank.settings.languages import LANGUAGES, Language
from vnrank.site.folders import TEMPLATES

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


def spelling_of(naming: str) -> str:
    return LANGUAGES[naming].spelling if naming in LANGUAGES else naming


def tag_names(tags: pl.DataFrame, naming: str) -> dict[int, str]:
    """By id. A translation is found by the English name, so a new or renamed tag is in English."""
    known = pl.read_csv(TEMPLATES / "locales/tags.tsv", separator="\t", quote_char=None)
    own = known.select(original="en", name=naming if naming in known else "en")
    return dict(tags.join(own, "original", how="left").select("id", pl.coalesce("name", "original")).sort("id").rows())


def _preferred(every: pl.DataFrame, language: Language, otherwise: pl.DataFrame) -> pl.DataFrame:
    order = {code: place for place, code in enumerate(language.title_languages)}
    best = (
        every.filter(pl.col("lang").is_in(list(order)))
        .sort(pl.col("lang").replace_strict(order, return_dtype=pl.Int32))
        .unique("id", keep="first")
        .select("id", "lang", text="title")
    )
    return otherwise.update(best, on="id")
