"""Gathers what the Methods page and the map say of the methods' results."""

import numpy as np

from vnrank.evaluate.report import Evaluation
from vnrank.evaluate.table import cell_text, is_best
from vnrank.ranking.keys import scientific_keys
from vnrank.site.results import Results
from vnrank.site.views.methods import Cell, EvaluationView, MapRegion

REGION_TITLES = 5
# In these tables the rows are not rivals, so none is marked as the best.
ATTACK_TABLES = ("brigading", "planting")


def map_regions(results: Results) -> list[MapRegion]:
    regions = []
    for region in results.regions:
        central = np.argsort(((results.points - (region.x, region.y)) ** 2).sum(axis=1), kind="stable")
        central = central[: max(region.size // 2, REGION_TITLES)]
        known = central[np.argsort(-results.votes.count[central], kind="stable")][:REGION_TITLES]
        regions.append(MapRegion(results.traits.tags.ids[list(region.tags)].tolist(), results.ids[known].tolist()))
    return regions


def evaluation_view(evaluation: Evaluation) -> EvaluationView:
    def cell(name: str, method: str, column: str) -> Cell:
        table, parts = evaluation.tables[name], scientific_keys()
        # The 40 parts of the scientific merges are shown apart, and so are judged apart.
        rivals = [other for other in table if (other in parts) == (method in parts)]
        is_marked = name not in ATTACK_TABLES and is_best(table, rivals, method, column)
        return Cell(cell_text(column, table[method][column]), is_marked)

    tables = {
        name: {method: {column: cell(name, method, column) for column in row} for method, row in table.items()}
        for name, table in evaluation.tables.items()
    }
    return EvaluationView(evaluation.date, tables)
