"""Turns VNDB's descriptions, which anyone may edit, into plain sentences without spoilers."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

EXCERPT_LENGTH = 400
LONGEST_SENTENCE = 600

_NAMES = "b|i|u|s|spoiler|quote|code|raw|url"
_CODE = re.compile(rf"\[(/?)({_NAMES})(?:=[^\[\]]*)?\]", re.IGNORECASE)
_ELEMENTS = "a|b|i|u|s|p|br|hr|em|strong|div|span|font|center|small|big|h[1-6]|ul|ol|li|img|svg|iframe|script|style"
_HTML = re.compile(rf"</?(?:{_ELEMENTS})(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>", re.IGNORECASE)
_BROKEN_MARKUP = re.compile(rf"\[/?(?:{_NAMES})[\]=]|</?(?:{_ELEMENTS})(?:/?>|\s+[\w-]+\s*=)", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_GAP = "\0"  # where a spoiler stood
_CREDIT = r"(?=[^\[\]\n]{0,80}\b(?:from|source|by|via|based|description|summary|translat\w+)\b)"
_SOURCE = re.compile(rf"\[{_CREDIT}([^\[\]\n]{{1,200}})\]\.?[ \0]*$|^\({_CREDIT}([^()\n]{{1,200}})\)$", re.I | re.M)
_NO_END = "".join(rf"(?<!\b{word}\.)" for word in ("Mr", "Ms", "Mrs", "Dr", "St", "Prof", "vs", "Vol", "No", "[A-Z]"))
_SENTENCE_END = re.compile(rf"[.!?…]{_NO_END}[\"'”’)]*(?=\0|\s+(?![a-z]))|[。！？]+[」』”）]*|\n(?<!,\n)")


class Synopsis(NamedTuple):
    """Plain text, to be escaped like any other. A line break in `text` parts two paragraphs."""

    text: str
    source: str | None  # such as "Edited from Wikipedia"


def synopsis(description: str) -> Synopsis | None:
    """The first whole sentences. Only a first sentence of more than LONGEST_SENTENCE is cut short."""
    text, source = _plain(description), None
    if credit := _SOURCE.search(text):
        source = (credit[1] or credit[2]).replace(_GAP, "").strip()
        text = text[: credit.start()] if text[: credit.start()].strip() else text[credit.end() :]
    excerpt = ""
    for sentence in _sentences(text):
        if excerpt and len(excerpt + sentence) > EXCERPT_LENGTH:
            break
        excerpt += sentence
    if len(excerpt) > LONGEST_SENTENCE:
        excerpt = excerpt[:EXCERPT_LENGTH].rsplit(" ", 1)[0] + "…"
    return Synopsis(excerpt.strip(), source) if re.search(r"\w", excerpt) else None


def plain_sentences(description: str) -> list[str]:
    """Each begins with the space or line break that parts it from the one before."""
    return list(_sentences(_plain(description)))


def _plain(description: str) -> str:
    """As on VNDB, a closing code counts only if it matches the innermost open one, and codes end with the text.

    Unlike on VNDB, codes also open inside [raw] and [code]. That can only hide more.
    """
    pieces = _CODE.split(_UNPRINTABLE.sub("", description))
    shown, open_codes, spoilers = [pieces[0]], [], 0
    for slash, name, text in zip(pieces[1::3], map(str.lower, pieces[2::3]), pieces[3::3], strict=True):
        if not slash:
            open_codes.append(name)
            spoilers += name == "spoiler"
        elif open_codes[-1:] == [name]:
            spoilers -= open_codes.pop() == "spoiler"
        shown.append(_GAP if spoilers else text)
    # Markup that is still there was cut in two, and there is no telling what it hides.
    text = _BROKEN_MARKUP.split(_HTML.sub(" ", "".join(shown)), 1)[0]
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _sentences(text: str) -> Iterator[str]:
    """A sentence that lost some words to a spoiler is left out: the rest would make no sense, or hint at them."""
    start, space = 0, ""
    for end in chain((match.end() for match in _SENTENCE_END.finditer(text)), [len(text)]):
        piece, start = text[start:end], end
        sentence = piece.lstrip(f" \n{_GAP}").rstrip()
        space = "\n" if "\n" in space + piece[:1] else " " if piece[:1] in (" ", _GAP) else space
        is_headless = _GAP in piece and not (sentence[:1].isupper() or sentence[:1] in '"“')
        if sentence and _GAP not in sentence and not is_headless:
            yield space + sentence
            space = ""
        if piece.endswith("\n"):
            space = "\n"
