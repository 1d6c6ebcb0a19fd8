"""Saving arrivals in batches. Each image is saved whole or not at all."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta
from typing import Any, Self

from django.core.files.storage import FileSystemStorage, default_storage
from django.db import IntegrityError

from annotator.database import installation_lock, is_sqlite, writing
from annotator.models import Image, Pair, Region, Study
from annotator.reports.activity import people_are_working
from annotator.services.importing.answers import Answers
from annotator.services.importing.arrivals import Arrival
from annotator.services.importing.outcome import Outcome
from annotator.services.importing.photo_store import photo_name, store_photo
from annotator.services.importing.planning import Plan, Planner
from annotator.services.queue import places
from annotator.services.studies import change_study
from predictor.formats.dataset import Dataset
from predictor.formats.report import Report
from predictor.formats.values import naming
from predictor.vocabulary import Vocabulary

BATCH_ROWS = 500
BATCH_IMAGES = 50  # their photos wait in memory
# While people annotate, they must seldom find the database taken, and never for long.
BUSY_BATCH_ROWS = 40
BUSY_SHARE = 0.1  # of the time
BUSY_IF_SEEN_WITHIN = timedelta(seconds=10)
UPLOAD_THREADS = 8
ATTEMPTS = 3


class Store:
    def __init__(
        self, study: Study, design: dict[str, Any], dataset: Dataset, outcome: Outcome
    ) -> None:
        self.study, self.design, self.outcome = study, design, outcome
        self.planner = Planner(study, dataset)
        vocabulary = Vocabulary.from_dict(design.get("vocabulary_data", study.vocabulary_data))
        self.answers = Answers(study, vocabulary, dataset)
        self.waiting: list[Arrival] = []
        self.rows = 0
        self.is_busy = self._people_are_working()
        self.next_write = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self._flush()

    def add(self, arrival: Arrival) -> None:
        self.waiting.append(arrival)
        self.rows += arrival.rows
        is_full = self.rows >= (BUSY_BATCH_ROWS if self.is_busy else BATCH_ROWS)
        if is_full or len(self.waiting) >= BATCH_IMAGES:
            self._flush()

    def _flush(self) -> None:
        if not self.waiting:
            return
        for attempt in range(1, ATTEMPTS + 1):
            try:
                # Until its row names it, deleting another study could take a photo's file away.
                with installation_lock("photos", shared=True):
                    self._store(self.waiting)
                break
            except IntegrityError:  # another import got there first; look again
                if attempt == ATTEMPTS:
                    raise
        self.waiting, self.rows = [], 0
        self.is_busy = self._people_are_working()

    def _store(self, arrivals: list[Arrival]) -> None:
        report = Report()
        plans = self.planner.plans(arrivals, report)
        new_images = sum(plan.image.pk is None for plan in plans)
        new_pairs = sum(pair.pk is None for plan in plans for pair in plan.pairs.values())
        for plan in plans:
            has_photo = plan.arrival.photo or plan.image.file
            report.count("without_photo", plan.image.name, not has_photo)
        batch = self.answers.batch(plans, report)
        if plans and not self.outcome.dry_run:
            is_first_batch = not self.outcome.images
            if is_first_batch and (self.design or self.study.simulated or not self.study.pk):
                with naming("The settings in the export") if self.design else nullcontext():
                    change_study(self.study, self.design)
            _store_photos(plans)
            time.sleep(max(0, self.next_write - time.monotonic()) if self.is_busy else 0)
            with writing():
                start = time.monotonic()
                couples = self._write_images(plans)
                if not is_sqlite():
                    start = time.monotonic()  # annotators wait only once the queue is locked
                if couples:
                    places.add_pairs(self.study, couples)
                batch.save()
            self.next_write = start + (time.monotonic() - start) / BUSY_SHARE
        outcome = self.outcome
        outcome.report.extend(report)
        outcome.images += len(plans)
        outcome.objects += sum(len(plan.regions) for plan in plans)
        outcome.pairs += sum(len(plan.pairs) for plan in plans)
        outcome.images_without_pair += sum(not plan.pairs for plan in plans)
        outcome.answers += batch.read
        outcome.new_images += new_images
        outcome.new_pairs += new_pairs
        outcome.new_answers += len(batch.tasks)

    def _write_images(self, plans: list[Plan]) -> list[list[Pair]]:
        """Save the images and their objects, and return the couples that are new."""
        for plan in plans:
            image, photo = plan.image, plan.arrival.photo
            image.study = self.study
            if photo and not image.file:
                image.file, image.digest = photo_name(photo), photo.original_digest
                if image.pk:  # it came from an export without photos
                    image.save(update_fields=["file", "digest"])
                    for pair in image.pairs.all():
                        places.change_pair(pair)
        Image.objects.bulk_create(plan.image for plan in plans if not plan.image.pk)
        Region.objects.bulk_create(r for plan in plans for r in plan.regions.values() if not r.pk)
        return [
            unsaved
            for plan in plans
            for couple in plan.arrival.couples
            if (unsaved := [plan.pairs[order] for order in couple if not plan.pairs[order].pk])
        ]

    def _people_are_working(self) -> bool:
        """On SQLite all studies share one writer; on PostgreSQL, only this one's queue waits."""
        return people_are_working(BUSY_IF_SEEN_WITHIN, None if is_sqlite() else self.study.pk or 0)


def _store_photos(plans: list[Plan]) -> None:
    """Before their rows, so that no row ever names a photo that is not there."""
    photos = {photo.digest: photo for plan in plans if (photo := plan.arrival.photo)}.values()
    if isinstance(default_storage, FileSystemStorage):
        list(map(store_photo, photos))
    else:
        with ThreadPoolExecutor(UPLOAD_THREADS) as pool:
            list(pool.map(store_photo, photos))
