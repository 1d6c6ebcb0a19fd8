"""What all commands share: errors without tracebacks, ``--json``, and progress bars."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from annotator.database import prepare_database
from annotator.models import Study
from annotator.services.progress import Progress
from annotator.services.studies import find_study
from predictor.errors import InputError


class LocativeCommand(BaseCommand):
    """Subclasses implement ``run``, and ask for the database only if they need it."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, **options: Any) -> None:
        try:
            self.run(**options)
        except BrokenPipeError:
            sys.stdout = None  # the reader, such as head, has had enough
        except (InputError, OSError) as error:
            raise CommandError(error) from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None

    def study(self, slug: str) -> Study:
        prepare_database()
        return find_study(slug)

    def print_json(self, value: object) -> None:
        options = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
        self.stdout.write(orjson.dumps(value, option=options).decode())

    def say(self, message: str) -> None:
        """A message for the person, which stays out of the command's result."""
        self.stderr.write(message, style_func=str)

    @contextmanager
    def progress_bar(self) -> Iterator[Progress]:
        from rich import progress as bars
        from rich.console import Console
        from rich.live import Live

        progress, console = Progress(), Console(stderr=True)
        bar = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.MofNCompleteColumn(),
            bars.TimeElapsedColumn(),
        )
        line = bar.add_task("", total=None)

        def draw() -> bars.Progress:
            total = progress.total or None
            bar.update(line, description=progress.step, completed=progress.done, total=total)
            return bar

        with Live(console=console, get_renderable=draw, transient=True, redirect_stdout=False):
            yield progress


def add_json_option(parser: CommandParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def add_file_or_study(parser: CommandParser, file_help: str) -> None:
    """The options ``file`` and ``study``, of which exactly one is given."""
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help=file_help)
    source.add_argument("--study", metavar="SLUG", help="use this study instead of a file")
