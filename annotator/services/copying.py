"""Copying a study without its answers: the way to ask differently once a design is locked."""

from typing import Any

from django.contrib.auth.models import User

from annotator.database import installation_lock, writing
from annotator.errors import NotFound
from annotator.models import Image, Job, Pair, Region, Study
from annotator.models.jobs import studies_being_deleted
from annotator.services import jobs
from annotator.services.progress import Progress
from annotator.services.queue import places
from annotator.services.studies import create_study
from annotator.services.studies.meaning import drop_unknown_gold_words
from annotator.services.studies.values import FIELDS
from predictor.batches import batched

# A platform gives each of its studies codes of its own, so exits are not carried over.
_COPIED = [
    name
    for name in (*FIELDS, "vocabulary_data")
    if name not in ("title", "state") and not name.endswith(("_url", "_code"))
]
_BATCH = 20


def copy_study(source: Study, *, owner: User, title: str) -> Study:
    """A draft with the same design. A job brings the photos, pairs and gold keys."""
    with writing():
        study = create_study(owner, {"title": title, **_design(source)})
        jobs.enqueue(study, Job.Kind.COPY, source=source.pk, name=source.title)
    return study


def take_design(source: Study, unsaved: Study) -> None:
    for name, value in _design(source).items():
        setattr(unsaved, name, value)


def run_copy_job(job: Job, progress: Progress) -> dict[str, Any]:
    copy_photos(job.arguments["source"], job.study, progress)
    images, pairs = job.study.images.count(), job.study.pairs.count()
    return {"summary": [f"Copied {images:,} photos and {pairs:,} ordered pairs."]}


def copy_photos(source_id: int, study: Study, progress: Progress) -> None:
    """Safe to run again: a photo is copied whole, and once."""
    with installation_lock("photos", shared=True):  # deleting the source waits for it
        source = Study.objects.exclude(pk__in=studies_being_deleted()).filter(pk=source_id).first()
        if source is None:
            raise NotFound("The study to copy from has been deleted.")
        ids = list(source.images.order_by("pk").values_list("pk", flat=True))
        progress.start("Copying photos", len(ids))
        for batch in batched(ids, _BATCH):
            _copy_batch(batch, study)
            progress.advance(len(batch))
    drop_unknown_gold_words(Study.objects.get(pk=study.pk))  # its words may differ by now


def _design(source: Study) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _COPIED}


def _copy_batch(ids: list[int], study: Study) -> None:
    images = Image.objects.order_by("pk").in_bulk(ids)
    pairs = list(Pair.objects.filter(image_id__in=ids).order_by("pk"))
    regions = Region.objects.filter(image_id__in=ids).in_bulk()
    with writing():
        places.lock_ledger(study.pk)
        present = study.images.filter(name__in=[image.name for image in images.values()])
        names = set(present.values_list("name", flat=True))
        images = {pk: image for pk, image in images.items() if image.name not in names}
        for image in images.values():
            image.pk, image.study = None, study
        Image.objects.bulk_create(images.values())

        regions = {pk: region for pk, region in regions.items() if region.image_id in images}
        for region in regions.values():
            region.pk, region.image = None, images[region.image_id]
        Region.objects.bulk_create(regions.values())

        couples: dict[int, list[Pair]] = {}
        for pair in pairs:
            if pair.image_id in images:
                couples.setdefault(pair.couple, []).append(_unanswered(pair, images, regions))
        if couples:
            places.add_pairs(study, list(couples.values()))


def _unanswered(pair: Pair, images: dict[int, Image], regions: dict[int, Region]) -> Pair:
    return Pair(
        image=images[pair.image_id],
        subject=regions[pair.subject_id],
        object=regions[pair.object_id],
        role=pair.role,
        gold_right=pair.gold_right,
        gold_wrong=pair.gold_wrong,
        gold_note=pair.gold_note,
    )
