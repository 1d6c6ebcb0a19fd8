"""The ``locative`` command."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.core import management

# Django's own commands that read the database, and so need its tables.
_DJANGO_DATABASE_COMMANDS = {"changepassword", "createsuperuser", "dbshell", "runserver", "shell"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.settings"
    # Our matrices are small: more threads would only spin, on cores that annotators need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results are data, whatever the locale
    name, *arguments = sys.argv[1:] or ["help"]
    if name == "--version":
        print(version("locative"))
        return
    django.setup()
    if name in ("help", "--help", "-h") and not arguments:
        print(_overview())
        return
    if name in _DJANGO_DATABASE_COMMANDS:
        from annotator.database import prepare_database

        prepare_database()
    management.execute_from_command_line(["locative", name, *arguments])


def _overview() -> str:
    lines = ["usage: locative COMMAND [options]    (locative COMMAND --help for details)", ""]
    for name, app in sorted(management.get_commands().items()):
        if app == "annotator":
            summary = management.load_command_class(app, name).help.split(". ")[0].rstrip(".")
            lines.append(f"  {name:<18}{summary}")
    return "\n".join([*lines, "", "Django's own commands work too: locative help --commands"])
