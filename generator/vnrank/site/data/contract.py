"""Writes static/js/core/contract.js: `python -m vnrank.site.data.contract`. A test fails when that is out of date."""

import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from vnrank.site import assembly  # noqa: F401 (It imports every declaration.)
from vnrank.site.data.pack import DataFile, Lists, Rows
from vnrank.site.filters import FILTERS, Filter
from vnrank.site.folders import STATIC
from vnrank.site.i18n.shared_labels import SCRIPT_LABELS
from vnrank.site.views.shown import ShownPager, ShownRow

PATH = STATIC / "js/core/contract.js"
PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null", Lists: "Int32Array[]"}


def contract() -> str:
    files = sorted(DataFile.__subclasses__(), key=lambda file: file.name)
    records: list[Any] = [*files, Filter, ShownRow, ShownPager]

    def type_of(hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is np.ndarray or getattr(origin, "__name__", "") == "NDArray":
            return "Int32Array"
        if origin in (UnionType, Union, Literal):
            return f"({' | '.join(map(json.dumps if origin is Literal else type_of, parts))})"
        if origin in (list, tuple, Rows):
            return f"{type_of(parts[0])}[]"
        if origin is dict:
            return f"Record<{type_of(parts[0])}, {type_of(parts[1])}>"
        if hint not in PLAIN and hint not in records:
            records.append(hint)
        return PLAIN.get(hint) or hint.__name__

    def lines() -> Iterator[str]:
        yield "// Written by `python -m vnrank.site.data.contract` from the declarations in generator/vnrank/site/."
        for record in records:
            hints = get_type_hints(record)
            fields = (f"{field.name}: {type_of(hints[field.name])}" for field in msgspec.structs.fields(record))
            yield f"/** @typedef {{{{{', '.join(fields)}}}}} {record.__name__} */"
        yield f"/** @typedef {{{{{', '.join(f'{file.name}: {file.__name__}' for file in files)}}}}} DataFiles */"
        yield f"export const SHARDS = {json.dumps({file.name: file.shards for file in files if file.shards})};"
        yield f"export const LABELS = {json.dumps(SCRIPT_LABELS)};"
        yield "/** @type {Filter[]} */\nexport const FILTERS = ["
        yield from (f"  {msgspec.json.encode(filter).decode()}," for filter in FILTERS)
        yield "];\n"

    return "\n".join(lines())


if __name__ == "__main__":
    PATH.write_text(contract(), "utf-8", newline="\n")
