"""Writes out every setting as a settings file."""

import json
from collections.abc import Iterator
from pathlib import Path

from vnrank.settings.load import Settings
from vnrank.settings.table import SettingsTable

HEADING = "# Every setting of vnrank, with its default. Keep in your vnrank.toml only those that you change.\n"


def settings_document() -> str:
    return "\n".join([HEADING, *_lines(Settings(), "")])


def _lines(table: SettingsTable, table_name: str) -> Iterator[str]:
    """TOML wants a table's own values before the tables within it."""
    if table_name:
        yield f"[{table_name}]"
    inner = {name: value for name, value in table if isinstance(value, SettingsTable)}
    for name, field in type(table).model_fields.items():
        if name in inner:
            continue
        value = getattr(table, name)
        yield f"# {field.description}"
        # JSON writes these values as TOML does. A setting that is unset by default shows an example.
        if value is None and field.examples:
            yield f"# {name} = {json.dumps(field.examples[0])}"
        else:
            yield f"{name} = {json.dumps(value.as_posix() if isinstance(value, Path) else value)}"
    yield ""
    for name, value in inner.items():
        yield from _lines(value, f"{table_name}.{name}".removeprefix("."))
