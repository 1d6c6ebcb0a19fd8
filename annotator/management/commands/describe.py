from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from annotator.management.description_text import lines_of
from annotator.management.detector_options import add_detector_options, chosen_detector
from annotator.reports.descriptions import Described, Describer, is_english, options_from
from annotator.reports.exports.snapshot import snapshot
from annotator.services.progress import Progress
from predictor import detection, midge, prepositions
from predictor.errors import InputError
from predictor.formats.dataset import open_dataset
from predictor.formats.detection import NoAnnotationsError, UnannotatedError
from predictor.formats.names import FORMATS
from predictor.formats.report import Report
from predictor.midge.options import AMOUNT_STYLES, LENGTHS, SELECTIONS, Options, Predictor

_SHOWN = {
    "trees": "print each sentence's Penn Treebank tree",
    "candidates": "add the sentences that were not chosen",
    "detectors": "print the further detectors worth running, and the detections that were dropped",
}


class _Source(NamedTuple):
    total: int
    described: Iterator[Described]
    report: Report


class Command(LocativeCommand):
    help = (
        "Describe images in English, from their objects. Only what there is evidence for is said."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument(
            "path",
            nargs="?",
            metavar="PATH",
            help="anything that import reads, a Midge detection file, or plain photos",
        )
        source.add_argument("--study", metavar="SLUG", help="use its answers and its model")
        add, usual = parser.add_argument, Options()
        add("--guess", action="store_true", help="add likely verbs and settings, in [brackets]")
        for name, choices in (
            ("length", LENGTHS),
            ("selection", SELECTIONS),
            ("amounts", AMOUNT_STYLES),
        ):
            default = getattr(usual, name)
            meanings = ", ".join(f"{key} ({text.lower()})" for key, text in choices.items())
            told = f"{meanings}; by default {default}"
            add(f"--{name}", type=type(default), choices=choices, default=default, help=told)
        add(
            "--min-confidence",
            type=float,
            default=usual.min_confidence,
            metavar="SCORE",
            help="leave out boxes that have a lower score (%(default)s)",
        )
        add("--keep-labels", action="store_true", help="say sofa, though people write couch")
        add("--no-colours", action="store_true", help="measure no colours from the photos")
        for name, meaning in _SHOWN.items():
            add(f"--{name}", action="store_true", help=meaning)
        add("--model", metavar="FILE", help="take prepositions from this model, written by train")
        add("--statistics", metavar="FILE", help="use these statistics, written by learn")
        add("--images", metavar="DIR", help="a folder or zip of the photos, if they lie elsewhere")
        add("--format", choices=FORMATS, help="needed where a folder holds several")
        add("--detect", action="store_true", help="let a model find the objects, despite any boxes")
        add_detector_options(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        with ExitStack() as stack:
            opening = self._from_path if options["study"] is None else self._from_study
            source = opening(stack, options)
            # On a terminal, the lines themselves show how far it has come.
            shows_bar = self.stderr.isatty() and not self.stdout.isatty()
            progress = stack.enter_context(self.progress_bar()) if shows_bar else Progress()
            progress.start("Describing", source.total)
            for one in source.described:
                self._print(one, options, is_first=not progress.done)
                progress.advance()
        report = source.report
        if not progress.done and options["study"] is None:
            raise InputError(f"{options['path']}: it holds no image to describe.{report.causes()}")
        if options["json"]:
            self.stdout.write("\n]" if progress.done else "[]")
        if not progress.done:
            self.say("The study has no images yet.")
        if report.skipped:
            self.say(f"Could not be read: {len(report.skipped):,}{report.causes()}")

    def _print(self, one: Described, options: dict[str, Any], *, is_first: bool) -> None:
        if options["json"]:
            record = orjson.dumps(one.to_dict(candidates=options["candidates"])).decode()
            self.stdout.write(f"{'[' if is_first else ','}\n{record}", ending="")
        else:
            shown = {name: options[name] for name in _SHOWN}
            self.stdout.write("\n".join(lines_of(one, **shown)))

    def _from_study(self, stack: ExitStack, options: dict[str, Any]) -> _Source:
        for name in ("images", "format", "detect"):
            if options[name]:
                raise InputError(f"--{name} goes with a PATH, not with --study.")
        wording, statistics, predictor = _chosen(options)
        study = self.study(options["study"])
        if not is_english(study):
            self.say("The study is not in English, so its prepositions are not used.")
        stack.enter_context(snapshot())
        colours = not options["no_colours"]
        describer = Describer(
            study, wording, colours=colours, statistics=statistics, predictor=predictor
        )
        described = stack.enter_context(closing(describer.all()))
        return _Source(study.images.count(), described, describer.report)

    def _from_path(self, stack: ExitStack, options: dict[str, Any]) -> _Source:
        wording, statistics, predictor = _chosen(options)
        path = Path(options["path"])
        opening = partial(
            midge.open_pictures,
            path,
            statistics,
            images=Path(options["images"]) if options["images"] else None,
            format=options["format"],
            colours=not options["no_colours"],
        )
        try:
            wanted = options["detect"] or options["format"] == "photos"
            source = stack.enter_context(
                opening(detector=chosen_detector(options) if wanted else None)
            )
        except NoAnnotationsError as error:
            if not _holds_photos(path):
                raise
            if not isinstance(error, UnannotatedError):
                raise InputError(f"{error}\nTo find the objects anew, add --detect.") from error
            detection.check_installed()
            self.say(f"The photos have no boxes, so {options['detector']} will find the objects.")
            source = stack.enter_context(opening(detector=chosen_detector(options)))
        write = partial(midge.describe, options=wording, statistics=statistics, predictor=predictor)
        described = (Described(picture, write(picture)) for picture in source.pictures)
        return _Source(source.total, described, source.report)


def _chosen(options: dict[str, Any]) -> tuple[Options, "midge.Statistics", Predictor | None]:
    own, model = options["statistics"], options["model"]
    statistics = midge.load_statistics(Path(own)) if own else midge.shipped_statistics()
    return options_from(options), statistics, prepositions.load(model) if model else None


def _holds_photos(path: Path) -> bool:
    with suppress(InputError), open_dataset(path, format="photos"):
        return True
    return False
