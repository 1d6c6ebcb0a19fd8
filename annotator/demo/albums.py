"""Sets of drawn scenes, written out as a user's data would be, and what is true in them."""

import csv
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from annotator.demo.art.painting import paint
from annotator.demo.scenes import RELATIONS, SCENES, Fit, Scene, label_of
from annotator.services.progress import Progress
from predictor.scene import Pair
from predictor.vocabulary import Vocabulary

_TAKES = 3  # of each scene, in the simulated study


class Picture(NamedTuple):
    scene: Scene
    mirrored: bool = False
    wrong_label: str = ""  # for the second object


Album = dict[str, Picture]  # by file name, which also seeds a picture's colours


def first_album() -> Album:
    """Every scene once."""
    return {f"picture-{n:02}.jpg": Picture(scene) for n, scene in enumerate(SCENES, 1)}


def simulated_album() -> Album:
    """Every scene again in other colours, and one dog that is labelled as a sheep."""
    chance = random.Random(0)
    pictures = [
        Picture(scene, mirrored=take % 2 == 0)
        for take in range(_TAKES)
        for scene in chance.sample(SCENES, len(SCENES))
    ]
    with_dog = next(n for n, each in enumerate(pictures) if label_of(each.scene.second) == "dog")
    pictures[with_dog] = pictures[with_dog]._replace(wrong_label="sheep")
    return {f"drawing-{n:03}.jpg": picture for n, picture in enumerate(pictures, 1)}


def write_album(album: Album, folder: Path, progress: Progress) -> None:
    """JPEG files, and a CSV of their boxes."""

    def draw(name: str) -> list[tuple[object, ...]]:
        scene, mirrored, wrong_label = album[name]
        things = (*scene.scenery, scene.first, scene.second)
        image, boxes = paint(scene.backdrop, things, random.Random(name), mirrored=mirrored)
        image.save(folder / name, quality=92, subsampling=0)
        labels = label_of(scene.first), wrong_label or label_of(scene.second)
        return [(name, label, *box) for label, box in zip(labels, boxes[-2:], strict=True)]

    progress.start("Drawing scenes", len(album))
    with (folder / "boxes.csv").open("w", newline="") as file, ThreadPoolExecutor(4) as pool:
        table = csv.writer(file)
        table.writerow(("filename", "class", "xmin", "ymin", "xmax", "ymax"))
        for rows in pool.map(draw, album):
            table.writerows(rows)
            progress.advance()


def fit_of(album: Album, pair: Pair, vocabulary: Vocabulary) -> Fit:
    """How well each synonym set fits the pair. Two objects of one label stand symmetrically."""
    scene = album[pair.image].scene
    of_second, of_first = RELATIONS[scene.relation]
    fit = of_first if pair.subject.label == label_of(scene.first) else of_second
    return {vocabulary.meaning(word): apt for word, apt in fit.items()}
