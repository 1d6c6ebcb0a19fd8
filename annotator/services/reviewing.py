"""The review job: work out a study's figures, and store those that changed."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max, Model
from django.utils import timezone

from annotator.database import marks, run, writing
from annotator.models import Job, Study
from annotator.models.review import Decision, Figure, Review, Scorecard
from annotator.reports.answer_table import study_report, study_table
from annotator.reports.measuring.parts import packed_parts
from annotator.reports.measuring.scorecards import scorecards
from annotator.reports.review.freshness import freshness_of
from annotator.services.progress import Progress
from predictor.batches import batched

# In one transaction, which annotators may have to wait for.
_ROWS_AT_ONCE = 50
_BYTES_AT_ONCE = 300_000
_JOBS_KEPT = 3


def run_review_job(job: Job, progress: Progress) -> dict[str, Any]:
    result = review_study(job.study, progress)
    ended = job.study.jobs.filter(kind=job.kind, finished_at__isnull=False)
    if old := list(ended.order_by("-pk").values_list("pk", flat=True)[_JOBS_KEPT:]):
        with writing():
            Job.objects.filter(pk__in=old).delete()
    return result


def review_study(study: Study, progress: Progress | None = None) -> dict[str, Any]:
    """Bring the stored figures up to date; returns how many rows that took."""
    progress = progress or Progress()
    started, read_at = time.monotonic(), timezone.now()
    # Noted before any data is read, so the figures hold at least what the review claims.
    last_decision = Decision.objects.aggregate(last=Max("pk"))["last"] or 0
    before = freshness_of(study)
    if before.is_fresh:
        return {"rows_written": 0}
    table = study_table(study, progress)
    report = study_report(study, progress, table=table)
    progress.start("Sorting the pairs")
    parts = dict(packed_parts(study, table, report))
    progress.start("Saving the figures")
    written = _store_parts(study, parts) + _store_cards(study, scorecards(study, table, report))
    review = Review(
        study=study,
        version=before.version,
        edits=before.edits,
        design=before.design,
        last_decision=last_decision,
        read_at=read_at,
        seconds=time.monotonic() - started,
        size=len(table) + study.pairs.count(),
    )
    with writing():
        review.save()
    return {"rows_written": written}


def _store_parts(study: Study, parts: dict[str, bytes]) -> int:
    stored = dict(study.figures.values_list("name", "digest"))
    batches: list[list[Figure]] = []
    room = 0
    for name, packed in parts.items():
        digest = hashlib.blake2b(packed, digest_size=16).hexdigest()
        if stored.pop(name, None) == digest:
            continue
        if len(packed) > room or len(batches[-1]) == _ROWS_AT_ONCE:
            batches.append([])
            room = _BYTES_AT_ONCE
        batches[-1].append(Figure(study=study, name=name, digest=digest, packed=packed))
        room -= len(packed)
    for batch in batches:
        _upsert(batch, ["study_id", "name"])
    for names in batched(stored, _ROWS_AT_ONCE):
        with writing():
            study.figures.filter(name__in=names).delete()
    return sum(map(len, batches)) + len(stored)


def _store_cards(study: Study, cards: Iterable[Scorecard]) -> int:
    stored = dict(study.scorecards.values_list("pk", "details"))
    changed = [card for card in cards if stored.pop(card.pk, None) != card.details]
    for batch in batched(changed, _ROWS_AT_ONCE):
        _upsert(batch, ["participant_id"])
    for ids in batched(stored, _ROWS_AT_ONCE):
        with writing():
            Scorecard.objects.filter(pk__in=ids).delete()
    return len(changed) + len(stored)


def _upsert(rows: Sequence[Model], key: list[str]) -> None:
    """Plain SQL, made ready before the lock is taken.

    The job runs at the lowest priority, so on a busy machine any work that it does under the lock
    keeps annotators waiting many times as long.
    """
    table = rows[0]._meta
    fields = [field for field in table.concrete_fields if field is not table.auto_field]
    columns = [field.attname for field in fields]
    values = [
        f.get_db_prep_save(getattr(row, f.attname), connection) for row in rows for f in fields
    ]
    tuples = ", ".join([f"({marks(columns)})"] * len(rows))
    updates = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in key)
    statement = f"""INSERT INTO {table.db_table} ({", ".join(columns)}) VALUES {tuples}
        ON CONFLICT ({", ".join(key)}) DO UPDATE SET {updates}"""
    with writing():
        run(statement, values)
