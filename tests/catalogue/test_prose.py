"""Excerpts of descriptions, which anyone may have written."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vnrank.catalogue.prose import LONGEST_SENTENCE, synopsis


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("[B]One[/b]\t[url=/v2]two[/URL].\r\n\r\nThree", "One two.\nThree"),
        ("One. [SPOILER]Secret.[/Spoiler] Two.", "One. Two."),
        ("One. [spoiler]Secret. Never closed.", "One."),
        ("One. [spoiler][spoiler]A[/spoiler] Secret.[/spoiler] Two.", "One. Two."),
        ("One. [spoiler][b]A[/spoiler] Secret.", "One."),
        ("One. [spoiler][raw][/spoiler][/raw] Secret.[/spoiler] Two.", "One. Two."),
        ("One. She is [spoiler]dead[/spoiler] by then. Two.", "One. Two."),
        ("One. [spoiler]She[/spoiler] dies. Two.", "One. Two."),
        ("One. [spo[b]iler]Secret.[/spoiler]", "One."),
        ("One [i]open. Stray[/b] code.", "One open. Stray code."),
        ('<p>One <img src=x onerror="y">& <The Two>.</p>', "One & <The Two>."),
        ("A [bracket] stays.", "A [bracket] stays."),
        ("[spoiler]All of it.", None),
        ("[From a shop]", None),
        (" \n", None),
    ],
)
def test_codes_and_spoilers_are_dropped(description, expected):
    found = synopsis(description)
    assert (found and found.text) == expected


@pytest.mark.parametrize(
    ("ending", "source"),
    [
        ("\n\n[Edited from [url=https://example.org/a_(b)]a wiki[/url]]", "Edited from a wiki"),
        (" [Based on a wiki]", "Based on a wiki"),
        ("\n(Source: the box)", "Source: the box"),
        ("\n[From a shop]\n\nA note on the port.", "From a shop"),
        ("\n[spoiler]Secret.\n[From a secret]", None),
    ],
)
def test_the_source_line_is_kept_apart(ending, source):
    assert synopsis("One." + ending)[:2] == ("One.", source)


@pytest.mark.parametrize(
    "sentence", ["Dr. Who meets Mr. J. Doe vs. the 3.5 others, etc. and wins! ", "灯台守は「待つ。」"]
)
def test_an_excerpt_is_whole_sentences(sentence):
    found = synopsis(sentence * 1000 + "\n[From a shop]")
    assert found == ((sentence * (400 // len(sentence))).strip(), "From a shop")


@pytest.mark.parametrize("piece", ["word ", "字", "[url=", "[from ", "<a b=", "a [b]", "a. ", "a.", "(", "a…)"])
def test_fifty_kilobytes_of_anything_give_a_short_text(piece):
    assert len(synopsis("Start " + piece * (50_000 // len(piece))).text) <= LONGEST_SENTENCE


def hidden_on_vndb(pieces):
    """The positions of the pieces inside a spoiler."""
    open_codes, hidden = [], []
    for position, piece in enumerate(pieces):
        code, innermost = re.fullmatch(r"\[(/?)(\w+).*\]", piece.lower()), open_codes[-1] if open_codes else ""
        if not code:
            hidden += [position] * ("spoiler" in open_codes)
        elif code[1]:
            del open_codes[len(open_codes) - (code[2] == innermost) :]
        elif innermost not in ("raw", "code") and (innermost != "url" or code[2] == "raw"):
            open_codes.append(code[2])
    return hidden


CODES = ["[spoiler]", "[SPOILER]", "[/spoiler]", "[/spoiler]", "[b]", "[/b]", "[raw]", "[/raw]", "[url=/v1]", "[/url]"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*CODES, "text", "text", "text"]), max_size=25))
def test_nothing_that_vndb_hides_is_shown(pieces):
    found = synopsis("".join(f"Word{n}x. " if piece == "text" else piece for n, piece in enumerate(pieces)))
    text = found.text if found else ""
    assert "[" not in text and not any(f"Word{n}x" in text for n in hidden_on_vndb(pieces))
