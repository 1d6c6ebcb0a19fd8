"""Outside programs and data that some tests need."""

import importlib
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
_REAL_DATA = ROOT.parent / "shared" / "data"
_EXTRA_FOLDERS = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]


def _missing(reason):
    """Users may lack a program; .ci/run installs them all, so there a gap is a fault."""
    (pytest.fail if os.environ.get("LOCATIVE_REQUIRE_PROGRAMS") else pytest.skip)(reason)


def need_program(*names):
    """The path of the first of these programs that is installed."""
    folders = os.pathsep.join([*map(str, _EXTRA_FOLDERS), os.environ["PATH"]])
    for name in names:
        if path := shutil.which(name, path=folders):
            return path
    return _missing(f"install {names[0]} to run this test")


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return _missing(f"install the Python package {name} to run this test")


def real_data(name):
    """A file or folder of the public datasets, which are not part of the project."""
    path = _REAL_DATA / name
    if not path.exists():
        pytest.skip(f"the dataset {name} is not here")
    return path
