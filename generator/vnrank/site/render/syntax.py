"""How our templates are read. A maintainer's own pages are plain Jinja."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

OWN_PREFIX = "own:"
_IMPLIED_END = re.compile("</(?:li|dt|dd|tr|th|td)>")
# `vnrank check` finds ids and addresses by their quotes.
_ONE_WORD_VALUE = re.compile(r'( (?!(?:id|href|src|action)=)[a-z-]+=)"([a-z0-9-]+)"(?=[ >])')


def _is_ours(stream: TokenStream) -> bool:
    return not (stream.name or "").startswith(OWN_PREFIX)


class Compact(Extension):
    """Drops line breaks and indentation from a template's own text, so a line break is not a space.

    From HTML it also drops the end tags and quotes that a browser does not need, which are 3% of a site.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if _is_ours(stream) and token.type == "data":
                text = re.sub(r"\n\s*", "", token.value)
                if (stream.name or "").endswith(".html"):
                    text = _ONE_WORD_VALUE.sub(r"\1\2", _IMPLIED_END.sub("", text))
                token = token._replace(value=text)
            yield token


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
