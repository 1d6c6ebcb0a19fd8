"""Descriptions of a study's images: Midge, with the crowd's prepositions and the study's model."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from django.core.files.storage import default_storage
from django.db.models import Prefetch, QuerySet
from django.db.models.functions import Collate

from annotator.database import is_sqlite
from annotator.errors import NotFound
from annotator.models import Image, Pair, Region, Study
from annotator.models.predictions import ModelState
from annotator.reports.exports.records import records
from annotator.reports.exports.selection import Selection
from annotator.reports.predictions import model_of
from annotator.reports.review.sheets import sheets_for
from predictor import midge, scene
from predictor.batches import batched
from predictor.formats.files import File
from predictor.formats.report import Report
from predictor.midge.options import Options, Predictor
from predictor.sentences import display_name

if TYPE_CHECKING:
    from predictor.prepositions import Model

# The consensus, best first, by the numbers of a subject and an object.
Crowd = dict[tuple[str, str], tuple[str, ...]]

_AT_ONCE = 500


@dataclass(frozen=True)
class Described:
    picture: "midge.Picture"
    description: "midge.Description"

    @property
    def is_model_labelled(self) -> bool:
        return any(found.confidence is not None for found in self.picture.detections)

    def to_dict(self, *, candidates: bool = False) -> dict[str, Any]:
        objects = [
            {"id": o.id, "label": o.label, "box": o.box and list(o.box), "score": o.confidence}
            for o in self.picture.detections
        ]
        record = self.description.to_dict(candidates=candidates)
        return record | {"objects": objects, "model_labelled": self.is_model_labelled}


def is_english(study: Study) -> bool:
    """Descriptions are in English, so another language's prepositions and names cannot be used."""
    return study.language.partition("-")[0] == "en"


def with_regions(images: QuerySet[Image]) -> QuerySet[Image]:
    return images.prefetch_related(Prefetch("regions", Region.objects.order_by("number")))


def find_image(study: Study, image_id: int) -> Image:
    if image := with_regions(study.images.filter(pk=image_id)).first():
        return image
    raise NotFound("This study has no such image.")


def options_from(given: Mapping[str, Any]) -> Options:
    """From a command's options, a query or a form. What is absent keeps its default."""
    names = (field.name for field in fields(Options))
    return Options(**{name: given[name] for name in names if given.get(name) not in (None, "")})


def images_in_order(study: Study) -> QuerySet[Image]:
    """In the order of the export's records."""
    return study.images.order_by("name" if is_sqlite() else Collate("name", "C"))


class Describer:
    """Describes images from ``with_regions``. ``predictor`` stands in for the study's model."""

    def __init__(
        self,
        study: Study,
        options: Options | None = None,
        *,
        colours: bool = True,
        statistics: "midge.Statistics | None" = None,
        predictor: Predictor | None = None,
    ) -> None:
        self.study, self.options, self.colours = study, options, colours
        self.statistics = statistics or midge.shipped_statistics()
        self.report = Report()  # of photos that could not be read
        self._model = None if predictor else _trusted_model(study)
        self._predictor = predictor

    def some(self, images: Sequence[Image]) -> list[Described]:
        """At a cost that does not grow with the study."""
        crowds: dict[int, Crowd] = {image.pk: {} for image in images}
        asked = Pair.objects.filter(image__in=images).exclude(role=Pair.Role.WITHDRAWN)
        ids = list(asked.values_list("pk", flat=True))
        for batch in batched(ids, _AT_ONCE):
            for sheet in sheets_for(self.study, batch):
                pair = sheet.pair
                ends = str(pair.subject.number), str(pair.object.number)
                crowds[pair.image_id][ends] = sheet.final or sheet.consensus
        return [self._described(image, crowds[image.pk]) for image in images]

    def all(self, selection: Selection | None = None) -> Generator[Described]:
        """Every image by name, with the consensus of this export. Read inside a ``snapshot``."""
        selection = replace(selection or Selection(), all=False, since=None, features=False)
        answered = groupby(records(self.study, selection), itemgetter("image"))
        name, own = next(answered, (None, iter(())))
        for image in with_regions(images_in_order(self.study)).iterator(_AT_ONCE):
            crowd: Crowd = {}
            if image.name == name:
                crowd = _crowd_of(own)
                name, own = next(answered, (None, iter(())))
            yield self._described(image, crowd)

    def _described(self, image: Image, crowd: Crowd) -> Described:
        from predictor.midge.sources import coloured

        regions = [region.plain for region in image.regions.all()]
        named = tuple(replace(region, label=self._name(region.label)) for region in regions)
        picture = midge.Picture.from_scene(
            scene.Scene(image.name, image.width, image.height, named)
        )
        if is_english(self.study):
            picture = replace(picture, crowd={ends: w for ends, w in crowd.items() if w})
        if self.colours and image.file:
            picture = coloured(picture, _photo(image, self.report), self.statistics, self.report)
        predictor = self._predictor
        if self._model:
            labels = {new.label: old.label for new, old in zip(named, regions, strict=True)}
            predictor = _StudyModel(self._model, labels, self.study.vocabulary.choices)
        description = midge.describe(
            picture, self.options, statistics=self.statistics, predictor=predictor
        )
        return Described(picture, description)

    def _name(self, label: str) -> str:
        """The study's own name for a label, such as "dog" for "n02084071"."""
        name = self.study.phrasing.name(label) if is_english(self.study) else label
        return label if name == display_name(label) else name


@dataclass(frozen=True)
class _StudyModel:
    """It learned the stored labels, not their names; a borrowed one knows other words too."""

    model: "Model"
    labels: dict[str, str]
    words: Sequence[str]

    def predict(
        self, pairs: Sequence[scene.Pair], top: int | None = None
    ) -> list[Sequence[tuple[str, float]]]:
        stored = [
            replace(pair, subject=self._stored(pair.subject), object=self._stored(pair.object))
            for pair in pairs
        ]
        rankings = self.model.predict(stored)
        return [[one for one in ranked if one[0] in self.words][:top] for ranked in rankings]

    def _stored(self, region: scene.Region) -> scene.Region:
        return replace(region, label=self.labels.get(region.label, region.label))


def _trusted_model(study: Study) -> "Model | None":
    """One that cannot beat the commonest preposition would say less than geometry does."""
    state = ModelState.of(study)
    return model_of(state.in_use) if state.in_use and state.trusted and is_english(study) else None


def _crowd_of(pair_records: Iterable[dict[str, Any]]) -> Crowd:
    return {
        (str(record["subject"]["number"]), str(record["object"]["number"])): record["prepositions"]
        for record in pair_records
    }


def _photo(image: Image, report: Report) -> File | None:
    try:
        size = default_storage.size(image.file)
    except FileNotFoundError:
        report.skip(image.name, "its photo is missing from storage")
        return None
    return File(image.name, size, lambda: default_storage.open(image.file))
