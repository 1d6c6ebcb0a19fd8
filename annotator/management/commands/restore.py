from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from annotator.services.backups import restore


class Command(LocativeCommand):
    help = "Load a backup into an empty installation. It may use the other kind of database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a zip written by `locative backup`")
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        with self.progress_bar() as progress:
            manifest = restore(options["path"], progress)
        if options["json"]:
            self.print_json(manifest)
        else:
            self.stdout.write(f"Restored the installation as it was at {manifest['created_at']}")
