from hypothesis import given, settings
from hypothesis import strategies as st

from vnrank.settings.languages import LANGUAGES
from vnrank.site.render.versions import Versions, joined

VERSIONS = Versions(list(LANGUAGES.values()))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text(max_size=3), st.text(max_size=3), st.text(max_size=3)), max_size=5))
def test_pieces_in_every_language_come_apart_as_if_each_language_had_been_written_alone(pieces):
    text = "".join(map(joined, pieces))
    alone = ["".join(piece[own] for piece in pieces) for own in range(3)]
    assert VERSIONS.split(text) == alone
    wrapped = VERSIONS.of(lambda language: f"{language.code}:{text}")
    assert VERSIONS.split(wrapped) == [f"{code}:{own}" for code, own in zip(LANGUAGES, alone, strict=True)]
