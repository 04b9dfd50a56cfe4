"""How our templates are read. A maintainer's own pages are plain Jinja."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

OWN_PREFIX = "own:"


def _is_ours(stream: TokenStream) -> bool:
    return not (stream.name or "").startswith(OWN_PREFIX)


class JoinLines(Extension):
    """Drops line breaks and indentation from a template's own text. A line break is therefore not a space."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = _is_ours(stream) and token.type == "data"
            yield token._replace(value=re.sub(r"\n\s*", "", token.value)) if is_text else token


class MessagesAsFilters(Extension):
    """Reads `_("Text", …)`, which Babel extracts, as `"Text"|_(…)`, which costs far less.

    Jinja applies a filter of constants when it compiles a template, so a message without values is translated once.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_call = _is_ours(stream) and token.test("name:_") and stream.current.test("lparen")
            if is_call and stream.look().test("string"):
                bracket, message = next(stream), next(stream)
                stream.skip_if("comma")
                yield from (message, token._replace(type="pipe", value="|"), token, bracket)
            else:
                yield token
