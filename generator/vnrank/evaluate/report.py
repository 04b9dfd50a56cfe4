"""The result of `vnrank evaluate`, as a file and on the terminal."""

from datetime import date
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError
from rich import box
from rich.console import Console
from rich.table import Table as PrintedTable

from vnrank.evaluate.table import Table, cell_text
from vnrank.settings.table import describe
from vnrank.support.errors import VnrankError


class Evaluation(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: Literal[3] = 3
    date: date
    sample: bool
    settings: dict[str, Any]
    tables: dict[str, Table]

    def check_fits(self, is_sample: bool, settings: dict[str, Any]) -> None:
        if differing := [name for name, value in settings.items() if self.settings.get(name) != value]:
            raise VnrankError(
                f"The evaluation was made with other settings ({', '.join(differing)}), so it is not about these "
                "methods. Run vnrank evaluate with this build's settings."
            )
        if self.sample != is_sample:
            raise VnrankError(
                "The sample and a real dump do not mix: the evaluation is of one and this build of the other. "
                "Run vnrank evaluate on this build's data."
            )


def read_evaluation(path: Path) -> Evaluation:
    try:
        return Evaluation.model_validate_json(path.read_text("utf-8-sig", errors="replace"))
    except ValidationError as error:
        raise VnrankError(
            f"{path} was not written by this version's vnrank evaluate --json ({describe(error)}). Make it again."
        ) from error


def print_evaluation(evaluation: Evaluation) -> None:
    console = Console(width=120, markup=False, highlight=False)
    for name, table in evaluation.tables.items():
        columns = list(next(iter(table.values()), {}))
        printed = PrintedTable(name, box=box.SIMPLE_HEAD)
        for column in columns:
            printed.add_column(column, justify="right")
        for method, row in table.items():
            printed.add_row(method, *(cell_text(column, row[column]) for column in columns))
        console.print(printed)
