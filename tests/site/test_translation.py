import re
from collections import defaultdict

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg

from vnrank.ranking.registry import METHODS
from vnrank.settings.languages import LANGUAGES
from vnrank.site.folders import TEMPLATES
from vnrank.site.i18n.labels import Labels
from vnrank.site.i18n.translation import read_catalog


@pytest.fixture(scope="module")
def source_messages():
    with (TEMPLATES / "locales/babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)
    places = defaultdict(set)
    found = extract_from_dir(
        TEMPLATES.parent, methods, options, directory_filter=lambda path: "/." not in path[len(str(TEMPLATES.parent)) :]
    )
    for path, _, message, *_ in found:
        places[message].add(path.replace("\\", "/"))
    return places


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_a_catalogue_is_complete_and_current(source_messages, code):
    messages = [message for message in read_catalog(code) if message.id]
    assert {message.id: {place for place, _ in message.locations} for message in messages} == source_messages
    for message in messages:
        source, text = (message.id[1], message.string[-1]) if message.pluralizable else (message.id, message.string)
        assert text and not message.fuzzy, source
        assert set(re.findall(r"%\(\w+\)s|%%|</?\w+>", text)) == set(re.findall(r"%\(\w+\)s|%%|</?\w+>", source))


def test_no_message_of_a_script_escapes_extraction(source_messages):
    """Babel can take a quotation mark in a regular expression for the start of a string."""
    for path in TEMPLATES.parent.glob("static/js/**/*.js"):
        for message in re.findall(r'\b_\(\s*"([^"\\]+)"', path.read_text("utf-8")):
            assert path.relative_to(TEMPLATES.parent).as_posix() in source_messages.get(message, ()), message


def test_every_method_has_a_name_and_a_sentence():
    labels = Labels(LANGUAGES["en"], str)
    assert all(labels.summary(key) for key in METHODS)


def test_codes_are_read_as_vndb_means_them():
    labels = Labels(LANGUAGES["en"], str)
    assert [labels.language(code) for code in ("ta", "ck", "pt-br", "x-new")] == [
        "Tagalog",
        "Cherokee",
        "Brazilian Portuguese",
        "x-new",
    ]
