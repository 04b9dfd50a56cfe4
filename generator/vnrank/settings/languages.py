"""The site's languages. To add one, add a line here and its catalogue in templates/locales."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    code: str  # of its folder and its catalogue
    tag: str  # BCP 47
    name: str
    title_languages: tuple[str, ...]  # VNDB's codes of the titles that its readers prefer, best first
    spelling: str  # "romanised" or "original": for a title that has none of those, and for developers and people

    @property
    def folder(self) -> str:
        return "" if self.code == "en" else f"{self.code}/"


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "en", "English", ("en",), "romanised"),
        Language("zh", "zh-Hans", "简体中文", ("zh-Hans", "zh", "zh-Hant"), "original"),
        Language("ja", "ja", "日本語", ("ja",), "original"),
    )
}
