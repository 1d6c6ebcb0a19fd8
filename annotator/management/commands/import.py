from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand, add_json_option
from annotator.management.detector_options import add_detector_options, chosen_detector
from annotator.models import Study
from annotator.services.importing import ImportOptions, NothingImported, Outcome, import_path
from annotator.services.importing.options import split_labels
from annotator.services.studies import find_or_new_study
from predictor.errors import InputError
from predictor.formats.detection import UnannotatedError
from predictor.formats.names import FORMATS


class Command(LocativeCommand):
    help = "Add photos and their boxes, or an export, to a study. The study is made if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("path", metavar="PATH", help="a folder, a zip or an annotation file")
        add("--study", required=True, metavar="SLUG")
        add("--images", metavar="DIR", help="a folder or zip of the photos, if they lie elsewhere")
        add("--format", type=_format, choices=FORMATS, help="needed where a folder holds several")
        add("--dry-run", action="store_true", help="report without storing anything")
        labels: dict[str, Any] = {"action": "extend", "type": split_labels, "metavar": "A,B"}
        add("--labels", **labels, help="pair only objects with these labels")
        add("--without-labels", **labels, help="pair no object with these labels")
        add(
            "--min-size",
            type=float,
            default=0,
            metavar="PIXELS",
            help="pair only objects at least this wide and high",
        )
        add("--detect", action="store_true", help="let a model find the objects in plain photos")
        add_detector_options(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        chosen = ImportOptions(
            options["format"],
            options["dry_run"],
            options["labels"] or (),
            options["without_labels"] or (),
            options["min_size"],
        )
        _check_slug(options["study"])
        detector = chosen_detector(options) if options["detect"] else None
        prepare_database()
        study = find_or_new_study(options["study"])
        try:
            with self.progress_bar() as progress:
                outcome = import_path(
                    study,
                    options["path"],
                    chosen,
                    images=options["images"],
                    detector=detector,
                    progress=progress,
                )
        except NothingImported as error:
            if options["json"]:
                self.print_json(error.outcome.to_dict())
            raise
        except UnannotatedError as error:
            raise InputError(f"{error}\nFor photos that have no boxes, add --detect.") from error
        if options["json"]:
            self.print_json({"study": study.slug, **outcome.to_dict()})
        else:
            self._print(outcome, study)

    def _print(self, outcome: Outcome, study: Study) -> None:
        report = outcome.report
        lines = [*outcome.summary(), *report.changes()]
        if report.skipped:
            lines.append(f"Skipped: {len(report.skipped):,}{report.causes()}")
        self.stdout.write("\n".join(lines))
        if report.counts["missing"] or report.counts["without_photo"]:
            self.say("To add the missing photos, import again with --images and their folder.")
        if outcome.pairs and not outcome.dry_run:
            self.say(f"For the annotators' link and the settings: locative study {study.slug}")


def _format(typed: str) -> str:
    return {"labelstudio": "label-studio"}.get(typed.lower(), typed.lower().replace("_", "-"))


def _check_slug(slug: str) -> None:
    """Before the long work, since a new study is saved only with its first photo."""
    try:
        Study._meta.get_field("slug").clean(slug, None)
    except ValidationError as error:
        raise InputError(f"--study {slug}: {' '.join(error.messages)}") from error
