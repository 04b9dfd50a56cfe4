"""Promises about the code base itself."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from vnrank.settings import Settings
from vnrank.support.settings_table import Section

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "sources": [],
    "ranking": ["sources"],
    "recommend": ["sources"],
    "evaluate": ["sources", "ranking", "recommend"],
}
    "sources": [],
    "ranking": ["sources"],
    "recommend": ["sources"],
    "evaluate": ["sources", "ranking", "recommend"],
}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    source = "".join(file.read_text("utf-8") for file in (ROOT / "generator/vnrank" / folder).rglob("*.py"))
    imported = set(re.findall(r"(?:from|import) vnrank\.(\w+)", source))
    barred = {*MAY_IMPORT, "site", "build", "cli", "results"} - {folder, *MAY_IMPORT[folder]}
    assert imported and not imported & barred


def test_help_and_the_history_commands_need_only_click():
    script = """import sys
known = set(sys.modules)
import vnrank.cli, vnrank.history.branch
print(*set(sys.modules) - known)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names <= {"vnrank", "click", "colorama"}


def setting_rows(section, prefix=""):
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, Section):
            yield from setting_rows(value, f"{prefix}{name}.")
        else:
            shown = repr(value).replace("'", '"')
            yield f"| `{prefix}{name}` | `{shown}` | {field.description.removesuffix('.')} |"


def test_the_manual_lists_every_setting():
    listed = re.findall(r"^\| `[a-z_.0-9]+` \| `.*", (ROOT / "docs/settings.md").read_text("utf-8"), re.MULTILINE)
    assert listed == list(setting_rows(Settings()))
