"""What the Methods page and the map say of the methods' results."""

from datetime import date

from vnrank.site.views.cards import View


class MapRegion(View, frozen=True):
    tag_ids: list[int]
    title_ids: list[int]  # its best known


class Cell(View, frozen=True):
    text: str
    is_best: bool


class EvaluationView(View, frozen=True):
    date: date
    tables: dict[str, dict[str, dict[str, Cell]]]  # by table, row and column
