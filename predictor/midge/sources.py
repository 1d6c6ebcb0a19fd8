"""Pictures from a path: a detection file, anything that ``import`` reads, or plain photos."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from predictor import photos
from predictor.detection import LONGEST_SIDE, Detector
from predictor.formats.dataset import Dataset, Item, open_dataset
from predictor.formats.drafts import skipping
from predictor.formats.files import File
from predictor.formats.report import Report
from predictor.midge.detection_file import is_detection_file, read_detections
from predictor.midge.evidence import Picture
from predictor.midge.statistics import Statistics
from predictor.scene import Scene


@dataclass(frozen=True)
class Pictures:
    total: int
    pictures: Iterator[Picture]
    report: Report  # complete once the pictures have been read


@contextmanager
def open_pictures(
    path: Path,
    statistics: Statistics,
    *,
    images: Path | None = None,
    format: str | None = None,
    detector: Detector | None = None,
    colours: bool = True,
) -> Iterator[Pictures]:
    if not (detector or format) and is_detection_file(path):
        found = read_detections(path)
        if not (images and colours):
            yield Pictures(len(found), iter(found), Report())
            return
        with open_dataset(images, format="photos") as album:
            yield Pictures(len(found), _with_photos(found, album, statistics), album.report)
        return
    with open_dataset(path, images, "photos" if detector else format) as dataset:
        items = detected(dataset, detector) if detector else dataset.scenes()
        studies = (entry.draft.study for entry in dataset.entries if entry.draft.study)
        english = all(str(study.get("language", "en")).split("-")[0] == "en" for study in studies)
        pictures = (
            coloured(
                _picture(item, english), item.photo if colours else None, statistics, dataset.report
            )
            for item in items
        )
        yield Pictures(len(dataset), pictures, dataset.report)


def detected(dataset: Dataset, detector: Detector) -> Iterator[Item]:
    """Each readable photo of the dataset, with what the detector finds in it."""
    for item in dataset.scenes():
        scene: Scene | None = None
        if item.photo:
            with skipping(dataset.report, item.photo.name):
                scene = detector.find(item.scene, photos.upright_image(item.photo, LONGEST_SIDE))
        if scene:
            yield replace(item, scene=scene)


def coloured(
    picture: Picture, photo: File | None, statistics: Statistics, report: Report
) -> Picture:
    """With colours from the photo. One that cannot be read is reported, and gives none."""
    if photo and picture.detections:
        from predictor.midge.colours import WORKING_SIDE, with_colours

        with skipping(report, photo.name):
            return with_colours(picture, photos.upright_image(photo, WORKING_SIDE), statistics)
    return picture


def _picture(item: Item, english: bool) -> Picture:
    """Answers in another language cannot stand in an English sentence."""
    from predictor.agreement.consensus import majority
    from predictor.vocabulary import preset

    pairs = []
    for record in item.records if english else ():
        answers = [answer.prepositions for answer in record.pair.answers if not answer.excluded]
        words = record.final or record.pair.prepositions or majority(answers, preset())
        pairs.append(replace(record.pair, prepositions=words))
    return Picture.from_scene(item.scene, pairs)


def _with_photos(found: list[Picture], album: Dataset, statistics: Statistics) -> Iterator[Picture]:
    """A ``post_id`` such as ``2008_000495.txt`` goes with the photo of the same stem."""
    items = {item.photo.stem: item for item in album.scenes() if item.photo}
    for picture in found:
        if item := items.get(picture.image) or items.get(PurePosixPath(picture.image).stem):
            scene = item.scene
            picture = replace(picture, width=scene.width, height=scene.height, size_known=True)
        yield coloured(picture, item.photo if item else None, statistics, album.report)
