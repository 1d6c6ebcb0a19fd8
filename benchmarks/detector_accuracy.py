"""The detector's precision and recall on Pascal VOC photos, at several least scores.

    locative detect FOLDER/JPEGImages --min-score 0.5 -o found.json
    python -m benchmarks.detector_accuracy FOLDER found.json

As in the VOC challenge, a find is right if it overlaps a true box of its class by more than half
(intersection over union) and is the surest to do so. Objects marked difficult count neither way,
nor do finds of the 60 COCO classes that VOC does not label.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from defusedxml import ElementTree

from predictor.detection import overlap
from predictor.formats.dataset import open_dataset
from predictor.scene import Box, Region

LEAST_SCORES = (0.5, 0.7, 0.8, 0.9, 0.95, 0.98)
VOC_NAMES = {
    **{name: name for name in ("bicycle", "bird", "boat", "bottle", "bus", "car", "cat")},
    **{name: name for name in ("chair", "cow", "dog", "horse", "person", "sheep", "train")},
    "airplane": "aeroplane",
    "couch": "sofa",
    "dining table": "diningtable",
    "motorcycle": "motorbike",
    "potted plant": "pottedplant",
    "tv": "tvmonitor",
}


class Truth(NamedTuple):
    label: str
    box: Box
    difficult: bool


def true_objects(file: Path) -> Iterator[Truth]:
    """Read here, since importing does not keep the mark "difficult"."""
    for node in ElementTree.parse(file).findall("object"):
        left, top, right, bottom = (
            float(node.findtext(f"bndbox/{side}")) for side in ("xmin", "ymin", "xmax", "ymax")
        )
        box = Box(left - 1, top - 1, right, bottom)
        yield Truth(node.findtext("name"), box, node.findtext("difficult") == "1")


def judged(found: Sequence[Region], truths: Sequence[Truth]) -> Iterator[tuple[float, bool]]:
    """The score of each find that counts, and whether it is right."""
    taken = set()
    for region in sorted(found, key=lambda region: -region.score):
        if region.label not in VOC_NAMES:
            continue
        alike = [truth for truth in truths if truth.label == VOC_NAMES[region.label]]
        best = max(alike, key=lambda truth: overlap(truth.box, region.box), default=None)
        if best is None or overlap(best.box, region.box) <= 0.5:
            yield region.score, False
        elif not best.difficult:
            yield region.score, best not in taken
            taken.add(best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with Annotations/ and JPEGImages/")
    parser.add_argument("detections", type=Path, help="what `locative detect` wrote")
    arguments = parser.parse_args()
    with open_dataset(arguments.detections, arguments.folder / "JPEGImages") as dataset:
        scenes = [item.scene for item in dataset.scenes()]
    finds, objects = [], 0
    for scene in scenes:
        file = arguments.folder / "Annotations" / f"{Path(scene.image).stem}.xml"
        truths = list(true_objects(file))
        objects += sum(not truth.difficult for truth in truths)
        finds += judged(scene.regions, truths)
    print(f"{len(scenes)} photos, {objects} objects\nleast score  finds  precision  recall")
    for least in LEAST_SCORES:
        counts = Counter(is_right for score, is_right in finds if score >= least)
        precision, recall = counts[True] / max(counts.total(), 1), counts[True] / objects
        print(f"{least:11}{counts.total():7}{precision:11.3f}{recall:8.3f}")


if __name__ == "__main__":
    main()
