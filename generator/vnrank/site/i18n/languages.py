"""The site's languages. To add one, add a line here and its catalogue in templates/locales."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    code: str  # of its folder and its catalogue
    tag: str  # BCP 47
    name: str
    title_languages: tuple[str, ...]  # VNDB's codes of the titles that its readers prefer, best first
    reads_original: bool  # whether, failing those, the original script serves better than a romanisation

    @property
    def folder(self) -> str:
        return "" if self.code == "en" else f"{self.code}/"


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "en", "English", ("en",), reads_original=False),
        Language("zh", "zh-Hans", "简体中文", ("zh-Hans", "zh", "zh-Hant"), reads_original=True),
        Language("ja", "ja", "日本語", ("ja",), reads_original=True),
    )
}
