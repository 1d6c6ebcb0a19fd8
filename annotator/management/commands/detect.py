from pathlib import Path
from typing import Any

import orjson
from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from annotator.management.detector_options import add_detector_options, chosen_detector
from predictor import detection
from predictor.errors import InputError
from predictor.formats.dataset import open_dataset
from predictor.midge.sources import detected
from predictor.photos import SUFFIXES
from predictor.whole_file import whole_file


class Command(LocativeCommand):
    help = "Find the objects in plain photos, and write them as COCO JSON. Needs the vision extra."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("photos", metavar="PHOTOS", help="a folder, a zip or one photo")
        parser.add_argument("-o", "--output", required=True, metavar="FILE")
        add_detector_options(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        detection.check_installed()
        photos, output = options["photos"], Path(options["output"]).expanduser()
        if output.suffix.lower() in (*SUFFIXES, ".zip"):
            raise InputError(f"-o {output}: the result is JSON; name a file such as boxes.json.")
        scenes = []
        # The file is opened first, so that a wrong path does not come to light hours later.
        with open_dataset(photos, format="photos") as album, whole_file(output) as file:
            with self.progress_bar() as progress:
                progress.start("Loading the detector")
                detector = chosen_detector(options)
                progress.start("Finding objects", len(album))
                for item in detected(album, detector):
                    scenes.append(item.scene)
                    progress.advance()
            if not scenes:
                raise InputError(f"{photos}: no photo could be read.{album.report.causes()}")
            document = detection.coco_document(scenes, detector.name)
            file.write(orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE))

        skipped, objects = album.report.skipped, len(document["annotations"])
        if options["json"]:
            counts = {"images": len(scenes), "objects": objects, "detector": detector.name}
            self.print_json(counts | {"skipped": [one._asdict() for one in skipped]})
            return
        self.stdout.write(f"Photos: {len(scenes):,}\nModel-labelled objects: {objects:,}")
        if skipped:
            self.stdout.write(f"Skipped: {len(skipped):,}{album.report.causes()}")
        self.say(f"To make a study: locative import {output} --images {photos} --study SLUG")
