"""How long lists are cut into pages."""

ROWS_A_PAGE = 100
TOPICS_A_PAGE = 60
# The main ranking has this many pages with whole rows, and another method one. The rest are plain lists.
FULL_PAGES = 10


def page_count(total: int, size: int) -> int:
    return max(-(-total // size), 1)


def on_page(page: int, size: int) -> slice:
    return slice((page - 1) * size, page * size)
