"""Runs vnrank as a user does."""

import csv
import hashlib
import sys

from click.testing import CliRunner

from vnrank.cli import main

VNRANK = [sys.executable, "-m", "vnrank"]


def succeeds(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def fails(*arguments):
    """The message. An exception that would reach the user as a traceback fails the test."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code != 0, result.output
    return result.stderr[result.stderr.index("Error: ") :]


def digests(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
