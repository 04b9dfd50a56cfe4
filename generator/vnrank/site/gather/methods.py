"""Gathers what the Methods page and the map say of the methods' results."""

import numpy as np

from vnrank.evaluate import planting, rank_attacks
from vnrank.evaluate.report import Evaluation
from vnrank.evaluate.table import TARGETS, Table, cell_text, is_best
from vnrank.ranking.keys import scientific_keys
from vnrank.site.i18n import evaluation as words
from vnrank.site.results import Results
from vnrank.site.views.methods import Cell, Column, EvaluationTable, EvaluationView, MapRegion, Row

REGION_TITLES = 5
# In these tables the rows are not rivals, so none is marked as the best.
ATTACK_TABLES = ("brigading", "planting")
# These can be negative, so their best is not their lowest.
SIGNED = ("popularity",)


def region_views(results: Results) -> list[MapRegion]:
    regions = []
    for region in results.regions:
        central = np.argsort(((results.points - (region.x, region.y)) ** 2).sum(axis=1), kind="stable")
        central = central[: max(region.size // 2, REGION_TITLES)]
        known = central[np.argsort(-results.votes.count[central], kind="stable")][:REGION_TITLES]
        regions.append(MapRegion(results.traits.tags.ids[list(region.tags)].tolist(), results.ids[known].tolist()))
    return regions


def evaluation_view(evaluation: Evaluation) -> EvaluationView:
    figures = {
        (name, row, column): value
        for name, table in evaluation.tables.items()
        for row, values in table.items()
        for column, value in values.items()
        if value is not None
    }
    accuracies = {row: value for (_, row, column), value in figures.items() if column == "accuracy"}
    return EvaluationView(
        evaluation.date,
        {name: _table(name, table) for name, table in evaluation.tables.items() if table},
        figures,
        max(accuracies, key=accuracies.__getitem__, default=""),
        {
            "ranking": rank_attacks.ACCOUNTS,
            "unvoted": max(rank_attacks.ACCOUNTS_FOR_UNVOTED, evaluation.settings["min_votes"]),
            "planting": planting.ACCOUNTS,
            "burst": planting.BURST_ACCOUNTS,
        },
    )


def _table(name: str, table: Table) -> EvaluationTable:
    parts = scientific_keys()

    def cell(method: str, column: str) -> Cell:
        # The 40 parts of the scientific merges are shown apart, and so are judged apart.
        rivals = [other for other in table if (other in parts) == (method in parts)]
        is_marked = name not in ATTACK_TABLES and is_best(table, rivals, method, column)
        return Cell(cell_text(column, table[method].get(column)), is_marked)

    columns = list(next(iter(table.values())))
    rows = [Row(key, words.ROWS.get(key, ""), {column: cell(key, column) for column in columns}) for key in table]
    return EvaluationTable([_column(name, key) for key in columns], rows)


def _column(table: str, key: str) -> Column:
    name, meaning = words.COLUMNS.get(key, ("", ""))
    target = 0 if table in ATTACK_TABLES else TARGETS.get(key)
    good = words.HIGHER if target is None else words.NEAREST if target or key in SIGNED else words.LOWER
    return Column(key, name, meaning, good, f"{target or 0:g}")
