import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand
from annotator.reports.exports.downloads import LARGE_ROWS
from annotator.reports.exports.files import MEDIA_TYPES, export_size, write_export
from annotator.reports.exports.selection import SINCE_HELP, SWITCHES, Selection, parse_moment
from annotator.runtime.child import yield_to_annotators
from annotator.services.progress import Progress
from predictor.whole_file import whole_file


class Command(LocativeCommand):
    help = "Write a study's pairs and answers as JSON, JSON Lines or CSV, or its captions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--study", required=True, metavar="SLUG")
        parser.add_argument(
            "--format", choices=MEDIA_TYPES, help="by default the ending of PATH, or json"
        )
        parser.add_argument(
            "--json", dest="format", action="store_const", const="json", help="--format json"
        )
        parser.add_argument(
            "-o", "--output", metavar="PATH", default="-", help="by default standard output"
        )
        for name, meaning in SWITCHES.items():
            parser.add_argument(f"--{name.replace('_', '-')}", action="store_true", help=meaning)
        parser.add_argument("--since", metavar="TIME", help=SINCE_HELP)
        parser.add_argument("--quiet", action="store_true", help="no progress bar or summary")

    def run(self, **options: Any) -> None:
        since = None if options["since"] is None else parse_moment(options["since"])
        selection = Selection(**{name: options[name] for name in SWITCHES}, since=since)
        path = None if options["output"] == "-" else Path(options["output"]).expanduser()
        ending = path.suffix[1:].lower() if path else ""
        file_format = options["format"] or (ending if ending in MEDIA_TYPES else "json")
        study = self.study(options["study"])
        is_captions = file_format == "captions"
        if is_captions or export_size(study, selection, LARGE_ROWS) >= LARGE_ROWS:
            yield_to_annotators()

        with ExitStack() as stack:
            file = stack.enter_context(whole_file(path)) if path else sys.stdout.buffer
            shows_bar = sys.stderr.isatty() and not (options["quiet"] or file.isatty())
            progress = stack.enter_context(self.progress_bar()) if shows_bar else Progress()
            progress.start("Writing captions" if is_captions else "Exporting pairs")
            write_export(study, file_format, selection, file, progress.advance)
            file.flush()
        if options["quiet"]:
            return
        if is_captions:
            self.say(f"Wrote {progress.done:,} captions.")
        elif not progress.done and selection == Selection():
            self.say("No pair has an answer yet. --all adds the unanswered.")
        elif path:
            self.say(f"Wrote {progress.done:,} ordered pairs to {path}.")
