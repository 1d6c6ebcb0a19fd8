"""One import from start to end: read, pair, and store a batch at a time."""

import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.models import Study
from annotator.services.importing.adopting import design_for
from annotator.services.importing.arrivals import Arrival, arrival_of
from annotator.services.importing.options import ImportOptions
from annotator.services.importing.outcome import NothingImported, Outcome
from annotator.services.importing.storing import Store
from annotator.services.progress import Progress
from predictor import photos
from predictor.formats.dataset import Dataset, Ready, open_dataset
from predictor.formats.files import File
from predictor.formats.values import quoted
from predictor.pairing import label_key

if TYPE_CHECKING:
    from predictor.detection import Detector


def import_path(
    study: Study,
    path: str | Path,
    options: ImportOptions | None = None,
    *,
    images: str | Path | None = None,
    detector: "Detector | None" = None,
    progress: Progress | None = None,
    shown_as: str = "",
) -> Outcome:
    """Import a folder, zip or file. An unsaved study is saved once there is something to store.

    With a ``detector``, the path holds plain photos, and the boxes are the model's.
    """
    options, progress = options or ImportOptions(), progress or Progress()
    progress.start("Reading annotations")
    format = "photos" if detector else options.format
    with open_dataset(path, images, format, shown_as=shown_as) as dataset:
        outcome = Outcome(dataset.format, dataset.report, options.dry_run)
        design = design_for(study, dataset, outcome)
        progress.start("Finding objects" if detector else "Importing photos", len(dataset))
        with Store(study, design, dataset, outcome) as store:
            for arrival in _arrivals(dataset, study, options, detector, progress, outcome):
                store.add(arrival)
    if not outcome.images:
        raise NothingImported(_why_nothing(shown_as or str(path), outcome), outcome)
    return outcome


def _arrivals(
    dataset: Dataset,
    study: Study,
    options: ImportOptions,
    detector: "Detector | None",
    progress: Progress,
    outcome: Outcome,
) -> Iterator[Arrival]:
    rules = options.pair_rules(study)
    labels = set()
    for ready in dataset.with_photos():
        progress.advance()
        if ready:
            arrival = arrival_of(_detected(ready, detector) if detector else ready, rules)
            labels |= {region.label for region in arrival.scene.regions}
            yield arrival
    known = set(map(label_key, labels))
    for label in (*options.labels, *options.without_labels):
        if label_key(label) not in known:
            outcome.notes.append(f"No object has the label {quoted(label)} that a filter names.")


def _detected(ready: Ready, detector: "Detector") -> Ready:
    from predictor.detection import LONGEST_SIDE

    item, photo = ready
    content = photo.content if photo else b""
    served = File(item.scene.image, len(content), lambda: io.BytesIO(content))
    scene = detector.find(item.scene, photos.upright_image(served, LONGEST_SIDE))
    return Ready(replace(item, scene=scene), photo)


def _why_nothing(path: str, outcome: Outcome) -> str:
    report = outcome.report
    if not report.skipped:
        return f"{path}: nothing was imported, as it lists no images."
    hint = "\nPut the photos with the annotations, or name their folder with --images."
    return f"{path}: nothing was imported.{report.causes()}{hint * bool(report.counts['missing'])}"
