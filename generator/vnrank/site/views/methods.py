"""What the Methods page and the map say of the methods' results."""

from datetime import date

from vnrank.site.views.cards import View


class MapRegion(View, frozen=True):
    tag_ids: list[int]
    title_ids: list[int]  # its best known


class Cell(View, frozen=True):
    text: str
    is_best: bool


class Column(View, frozen=True):
    """The texts are English messages, and empty for a key that is not known."""

    key: str
    name: str
    meaning: str
    good: str  # which way is good, with a place for `target`
    target: str


class Row(View, frozen=True):
    key: str
    name: str  # an English message; empty for a ranking, which has its own
    cells: dict[str, Cell]  # by column


class EvaluationTable(View, frozen=True):
    columns: list[Column]
    rows: list[Row]


class EvaluationView(View, frozen=True):
    date: date
    tables: dict[str, EvaluationTable]
    figures: dict[tuple[str, str, str], float]  # by table, row and column, where the data gave one
    most_accurate: str  # a row of the rankings' table, or ""
    accounts: dict[str, int]  # how many took part in each kind of attack
