"""Addresses, relative to a language's home page."""

from vnrank.site.pages.content import HEADLINE_METHODS

PAGE_SIZE = 100


def ranking_address(key: str, page: int = 1) -> str:
    if page > 1:
        return f"ranking/{key}/{page}/"
    return "" if key == HEADLINE_METHODS[0] else f"ranking/{key}/"


def page_of(rank: int) -> int:
    return (rank - 1) // PAGE_SIZE + 1
