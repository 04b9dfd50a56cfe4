"""Promises about the code base itself."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.commands import succeeds
from vnrank.settings.load import Settings, load_settings
from vnrank.site.data import contract

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "generator/vnrank"
# A folder may import only from those before it.
FOLDERS = [
    "support",
    "settings",
    "votes",
    "catalogue",
    "sources",
    "ranking",
    "recommend",
    "map",
    "evaluate",
    "history",
    "tables",
    "site",
    "check",
    "library",
    "cli",
]
SITE_PARTS = ["i18n", "views", "gather", "data", "exports", "render"]
BARRED = {"site": {"sources"}, "library": {"site", "check", "history"}}


def modules_loaded_by(*modules):
    script = f"import sys; known = set(sys.modules); import {', '.join(modules)}; print(*set(sys.modules) - known)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def libraries_loaded_by(*modules):
    return {name.split(".")[0] for name in modules_loaded_by(*modules)} - sys.stdlib_module_names - {"vnrank"}


def test_every_folder_has_its_place():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} == set(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_run_one_way(folder):
    source = "".join(file.read_text("utf-8") for file in (PACKAGE / folder).rglob("*.py"))
    imported = set(re.findall(r"(?:from|import) vnrank\.(\w+)", source))
    assert imported - {"build"} <= set(FOLDERS[: FOLDERS.index(folder) + 1]) - BARRED.get(folder, set())


@pytest.mark.parametrize("part", SITE_PARTS)
def test_imports_run_one_way_within_the_site(part):
    source = "".join(file.read_text("utf-8") for file in (PACKAGE / "site" / part).rglob("*.py"))
    assert set(re.findall(r"vnrank\.site\.(\w+)", source)).isdisjoint(SITE_PARTS[SITE_PARTS.index(part) + 1 :])


def test_the_scripts_contract_is_that_of_the_declarations():
    assert contract.PATH.read_text("utf-8") == contract.contract(), "Run: python -m vnrank.site.data.contract"


def test_no_template_spells_the_way_home():
    assert not [path for path in (ROOT / "templates").rglob("*.html") if "../" in path.read_text("utf-8")]


def test_the_library_the_help_and_the_history_commands_start_light():
    assert libraries_loaded_by("vnrank") == set()
    assert libraries_loaded_by("vnrank.cli", "vnrank.history.branch") <= {
        "click",
        "colorama",
        "msgspec",
        "typing_extensions",
    }


def test_rendering_processes_load_no_numerical_library():
    assert not libraries_loaded_by("vnrank.site.render.pool") & {"numpy", "scipy", "polars", "numba", "pydantic"}


def test_only_the_owners_of_addresses_spell_out_a_titles():
    # The sample writes a dump, and the dump's reader quotes one.
    sources = [path for folder in FOLDERS[5:] for path in (PACKAGE / folder).rglob("*.py")]
    sources += [*(ROOT / "templates").rglob("*.html"), *(ROOT / "static").rglob("*.js")]
    spelling = re.compile(r"""["'`/=]v(\$?\{|["'] *[+~])|\bv\??\(?\\d""")
    owners = {path.name for path in sources if spelling.search(path.read_text("utf-8"))}
    assert owners == {"addresses.js"}


def test_the_printed_settings_are_the_defaults(tmp_path):
    printed = succeeds("settings")
    (tmp_path / "as-is.toml").write_text(printed, "utf-8")
    assert load_settings(tmp_path / "as-is.toml").published() == Settings().published()
    uncommented = re.sub(r"^# (?=\w+ = |\[[\w.]+\]$)", "", printed, flags=re.MULTILINE)
    values = tomllib.loads(uncommented)
    del values["site"]["logo"], values["site"]["stylesheet"]
    assert values == Settings().model_dump(mode="json", exclude_none=True)


def test_the_manual_gives_the_true_defaults():
    manual = (ROOT / "docs/settings.md").read_text("utf-8")
    listed = re.findall(r"^\| `([a-z_.]+)` \| `(.*?)` \|", manual, re.MULTILINE)
    assert len(listed) >= 10
    for name, shown in listed:
        value = Settings().model_dump(mode="json")
        for part in name.split("."):
            value = value[part]
        assert tomllib.loads(f"value = {shown}")["value"] == value, name


def test_every_released_setting_is_still_accepted():
    assert load_settings(ROOT / "tests/fixtures/settings-0.1.toml").ranking.strength.caution == 4
