"""The rankings, and Discover's lists."""

from datetime import date

from vnrank.site.views.cards import View


class Ranking(View, frozen=True):
    """One method's titles, best first. `scores` and `previous` go as far as its pages do."""

    ids: list[int]
    ranks: list[int]
    scores: list[str]
    previous: list[int] | None
    since: date | None


class Shelf(View, frozen=True):
    """A whole list. A page shows its first `limit` titles, and a script those that pass the reader's filters."""

    ids: list[int]
    limit: int
    figures: dict[str, list[str]]  # by name, what put each title there

    def head(self) -> list[tuple[int, dict[str, str]]]:
        return [(id, self.figures_at(at)) for at, id in enumerate(self.ids[: self.limit])]

    def figures_at(self, at: int) -> dict[str, str]:
        return {name: values[at] for name, values in self.figures.items()}


class Changes(View, frozen=True):
    since: date | None  # None if the days cannot be compared
    until: date
    shelves: dict[str, Shelf]  # top, entries, risers and fallers


class Discover(View, frozen=True):
    shelves: dict[str, dict[str, Shelf]]  # by a page's address, and the list's key on it
    released: Shelf
    translated: dict[str, Shelf]  # by language, the busiest first
    movers: list[Changes] | None  # None without a history
    news: list[Changes]
    well_known_ids: list[int]  # for a reader without a list to rate
    pair_ids: list[tuple[int, int]]  # for Compare to suggest
    rules: dict[str, int]  # the numbers that the pages quote
