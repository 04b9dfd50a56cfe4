"""Where the templates and static files are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
