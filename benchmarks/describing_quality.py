"""CIDEr-D of the descriptions of the Pascal sentences' photos, from their true boxes.

    python -m benchmarks.describing_quality FOLDER [--detections COCO_FILE]

The folder holds Annotations/, JPEGImages/ and captions.json (image name → list of captions).
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.cider import Cider
from predictor.midge.description import describe
from predictor.midge.evidence import Picture
from predictor.midge.options import Options
from predictor.midge.sources import open_pictures
from predictor.midge.statistics import shipped_statistics


def pictures_of(path: Path, images: Path | None = None, colours: bool = True) -> list[Picture]:
    with open_pictures(path, shipped_statistics(), images=images, colours=colours) as source:
        return list(source.pictures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--detections", type=Path, help="what `locative detect` wrote of the photos"
    )
    arguments = parser.parse_args()
    captions = json.loads((arguments.folder / "captions.json").read_bytes())
    pictures = pictures_of(arguments.folder)
    runs = {
        "default": (pictures, Options()),
        "--selection longest": (pictures, Options(selection="longest")),
        "--selection entropy": (pictures, Options(selection="entropy")),
        "--no-colours": (pictures_of(arguments.folder, colours=False), Options()),
    }
    if arguments.detections:
        runs["detected boxes"] = pictures_of(arguments.detections, arguments.folder), Options()
    print(f"{len(pictures)} photos; ± is one standard error\n{'':22}{'plain':>15}{'--guess':>15}")
    for name, (own, options) in runs.items():
        cider = Cider([captions[Path(picture.image).name] for picture in own])
        cells = []
        for guess in (False, True):
            scores = cider.scores([describe(p, replace(options, guess=guess)).text for p in own])
            cells.append(f"{fmean(scores):.3f} ± {stdev(scores) / len(scores) ** 0.5:.3f}")
        print(f"{name:22}{cells[0]:>15}{cells[1]:>15}")


if __name__ == "__main__":
    main()
