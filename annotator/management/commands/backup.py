from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand, add_json_option
from annotator.services.backups import back_up
from predictor.whole_file import whole_file


class Command(LocativeCommand):
    help = "Save the whole installation to one zip. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="the file to write, or a folder to write in")
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        prepare_database()
        path: Path = options["path"]
        if path.is_dir():
            path /= f"locative-{timezone.now():%Y%m%d-%H%M%S}.zip"
        # Private, because it holds platform ids and password hashes.
        with whole_file(path, private=True) as file, self.progress_bar() as progress:
            manifest = back_up(file, progress)
        if options["json"]:
            self.print_json({"path": str(path), **manifest})
        else:
            rows = sum(manifest["rows"].values())
            self.stdout.write(f"Saved {rows:,} rows and {manifest['files']:,} files to {path}")
