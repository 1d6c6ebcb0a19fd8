"""Where the files that ship with Locative lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the folders inside the package; a checkout has them at its top.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

FIXTURES = _ROOT / "fixtures"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
