import shutil
from argparse import BooleanOptionalAction
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.core.management.base import CommandParser
from django.template.defaultfilters import filesizeformat

from annotator.api.data.releases import ReleaseSerializer
from annotator.management.base import LocativeCommand, add_json_option
from annotator.models import Study
from annotator.models.releases import Release
from annotator.reports.releases.details import HELP
from annotator.services import releases
from predictor.errors import InputError
from predictor.whole_file import whole_file


class Command(LocativeCommand):
    help = (
        "Freeze a study as a numbered zip that a paper can cite. "
        "What you leave out is taken from the study's last release."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--study", required=True, metavar="SLUG")
        parser.add_argument(
            "--creator",
            dest="creators",
            action="append",
            metavar="NAME",
            help="a person to credit; repeat it for each",
        )
        parser.add_argument("--organisation", metavar="NAME", help=HELP["organisation"])
        parser.add_argument("--licence", "--license", help=HELP["licence"])
        parser.add_argument("--description", metavar="TEXT", help=HELP["description"])
        parser.add_argument("--url", help=HELP["url"])
        parser.add_argument("--photo-credit", metavar="TEXT", help=HELP["photo_credit"])
        for name in ("photos", "completed", "unassisted"):
            parser.add_argument(f"--{name}", action=BooleanOptionalAction, help=HELP[name])
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="make none; list the releases")
        instead.add_argument("--number", type=int, metavar="N", help="make none; take release N")
        parser.add_argument("-o", "--output", metavar="PATH", type=Path, help="copy the zip here")
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        study = self.study(options["study"])
        changes = {name: options[name] for name in HELP if options[name] is not None}
        if changes and (options["list"] or options["number"] is not None):
            raise InputError("A release never changes. Leave out --list and --number to make one.")
        if options["list"]:
            shown = list(study.releases.order_by("number"))
        else:
            shown = [self._one(study, changes, options["number"], options["output"])]
        if options["json"]:
            described = ReleaseSerializer(shown, many=True).data
            self.print_json(described if options["list"] else described[0])
        else:
            self.stdout.write("\n".join(map(_line, shown)) or "The study has no release yet.")

    def _one(
        self, study: Study, changes: dict[str, Any], number: int | None, path: Path | None
    ) -> Release:
        with ExitStack() as stack:
            # Opened first, so that a bad path does not use up a number.
            copy = stack.enter_context(whole_file(path)) if path else None
            if number is None:
                details = releases.next_details(study, **changes)
                with self.progress_bar() as progress:
                    release = releases.make_release(study, details, progress)
            else:
                release = releases.available_release(study, number)
            if copy:
                with default_storage.open(release.file) as zipped:
                    shutil.copyfileobj(zipped, copy)
            else:
                take = f"locative release --study {study.slug} --number {release.number}"
                self.say(f"For the zip: {take} -o {release.name}.zip")
        return release


def _line(release: Release) -> str:
    counts = ", ".join(
        f"{release.counts[name]:,} {name}" for name in ("images", "pairs", "answers")
    )
    state = "retracted" if release.retracted_at else filesizeformat(release.size)
    return f"{release}, {release.created_at:%Y-%m-%d}: {counts}; {state}; SHA-256 {release.sha256}"
