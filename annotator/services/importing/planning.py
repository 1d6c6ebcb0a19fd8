"""Which arrivals the study has already. Only reads, so it holds up nobody."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from django.utils import timezone

from annotator.models import Image, Pair, Region, Study
from annotator.services.importing.arrivals import Arrival, Order
from annotator.services.importing.photo_store import photo_name
from predictor import scene
from predictor.errors import InputError
from predictor.formats.dataset import Dataset
from predictor.formats.report import Report

SAME_BOX = 1.01  # pixels; formats differ by one in where they start counting


@dataclass(slots=True)
class Plan:
    """The rows of one arrival. Those without a primary key are still to be saved."""

    arrival: Arrival
    image: Image
    regions: dict[int, Region]  # by the arrival's numbers
    pairs: dict[Order, Pair] = field(default_factory=dict)


class Planner:
    def __init__(self, study: Study, dataset: Dataset) -> None:
        self.study = study
        # A subfolder imported alone names its photos 1.jpg, and as part of the whole, val/1.jpg.
        names = {entry.name for entry in dataset.entries}
        stored = study.images.values_list("name", "digest").iterator() if study.pk else ()
        self._aliases = {
            (_basename(name), digest): name for name, digest in stored if name not in names
        }

    def plans(self, arrivals: Sequence[Arrival], report: Report) -> list[Plan]:
        names = [name for arrival in arrivals for name in self._names(arrival)]
        found = self.study.images.filter(name__in=names) if self.study.pk else ()
        stored = {image.name: image for image in found}
        regions: dict[int, list[Region]] = defaultdict(list)
        pairs: dict[tuple[int, int], Pair] = {}
        if stored:
            for region in Region.objects.filter(image__in=stored.values()):
                regions[region.image_id].append(region)
            for pair in Pair.objects.filter(image__in=stored.values()):
                pairs[pair.subject_id, pair.object_id] = pair
        plans, now = [], timezone.now()
        for arrival in arrivals:
            try:
                plan = self._plan(arrival, stored, regions, report)
            except InputError as error:
                report.skip(arrival.scene.image, error)
                continue
            for a, b in (order for couple in arrival.couples for order in couple):
                subject, object_ = plan.regions[a], plan.regions[b]
                known = pairs.get((subject.pk, object_.pk))
                plan.pairs[a, b] = known or Pair(
                    image=plan.image, subject=subject, object=object_, changed_at=now
                )
            plans.append(plan)
        return plans

    def _names(self, arrival: Arrival) -> list[str]:
        """Its own name, the one it gets if that is taken, and any it had in an earlier import."""
        name, photo = arrival.scene.image, arrival.photo
        if not photo:
            return [name]
        suffix = PurePosixPath(name).suffix
        spare = f"{name.removesuffix(suffix)}~{photo.original_digest[:8]}{suffix}"
        alias = self._aliases.get((_basename(name), photo.original_digest))
        return [name, spare, *([alias] if alias else [])]

    def _plan(
        self,
        arrival: Arrival,
        stored: dict[str, Image],
        regions: dict[int, list[Region]],
        report: Report,
    ) -> Plan:
        names = self._names(arrival)
        for place, name in enumerate(names):
            if (image := stored.get(name)) and _is_same_photo(image, arrival):
                if (matched := _matched(arrival, image, regions[image.pk])) is not None:
                    return Plan(arrival, image, matched)
                if place < 2:
                    raise InputError("the study has this photo with other boxes, which were kept")
        name = next((name for name in names[:2] if name not in stored), "")
        if not name:
            raise InputError("the study has another photo of this name")
        report.count("renamed", name, name != names[0])
        image = Image(name=name, width=arrival.scene.width, height=arrival.scene.height)
        return Plan(arrival, image, {r.number: _row(image, r) for r in arrival.scene.regions})


def _basename(name: str) -> str:
    return name.rpartition("/")[2]


def _is_same_photo(image: Image, arrival: Arrival) -> bool:
    if arrival.photo and image.file:
        served = photo_name(arrival.photo)  # as a release holds it
        return image.digest == arrival.photo.original_digest or image.file == served
    return (image.width, image.height) == (arrival.scene.width, arrival.scene.height)


def _row(image: Image, region: scene.Region) -> Region:
    x0, y0, x1, y1 = region.box
    return Region(
        image=image, number=region.number, label=region.label, score=region.score,
        x0=x0, y0=y0, x1=x1, y1=y1,
    )  # fmt: skip


def _matched(arrival: Arrival, image: Image, stored: list[Region]) -> dict[int, Region] | None:
    """The stored row of each arriving object; None if the boxes disagree.

    An export lists only objects in its pairs, so an object may be new if its number is free.
    """
    free = {region.number: region for region in stored}
    taken = set(free)
    matched = {}
    for region in arrival.scene.regions:
        likeliest = [free[region.number]] if region.number in free else []
        twins = (
            row for rows in (likeliest, free.values()) for row in rows if _is_twin(row, region)
        )
        if twin := next(twins, None):
            matched[region.number] = free.pop(twin.number)
        elif region.number in taken:
            return None
        else:
            matched[region.number] = _row(image, region)
    return matched if arrival.records or not free else None


def _is_twin(row: Region, region: scene.Region) -> bool:
    sides = zip((row.x0, row.y0, row.x1, row.y1), region.box, strict=True)
    return row.label == region.label and all(abs(a - b) <= SAME_BOX for a, b in sides)
