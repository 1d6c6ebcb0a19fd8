"""Queueing a job, and the one function that runs it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, IntegrityError, connection
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from annotator.database import writing
from annotator.models import Job, Study
from annotator.services.progress import Progress
from predictor.errors import InputError

logger = logging.getLogger(__name__)

# Named, not imported: the libraries behind them must stay out of web workers.
HANDLERS: dict[str, str] = {
    Job.Kind.IMPORT: "annotator.services.importing.run_import_job",
    Job.Kind.TRAIN: "annotator.services.training.run_train_job",
    Job.Kind.SUGGEST: "annotator.services.suggesting.run_suggest_job",
    Job.Kind.REVIEW: "annotator.services.reviewing.run_review_job",
    Job.Kind.RELEASE: "annotator.services.releases.run_release_job",
    Job.Kind.COPY: "annotator.services.copying.run_copy_job",
    Job.Kind.DELETE: "annotator.services.studies.deleting.run_delete_job",
}
Handler = Callable[[Job, Progress], dict[str, Any] | None]

HEARTBEAT_SECONDS = 1.0
STALLED_AFTER = timedelta(seconds=30)
MAX_ATTEMPTS = 3


def enqueue(study: Study, kind: str, **arguments: Any) -> Job:
    """Queue a job, unless the same one is waiting already. The sweep starts it."""
    with writing():
        for job in study.jobs.filter(kind=kind, state=Job.State.QUEUED):
            if job.arguments == arguments:
                return job
        return study.jobs.create(kind=kind, arguments=arguments)


def run_job(job_id: int) -> None:
    """Run a queued job. Does nothing if it is taken, done, or its like is running."""
    job = _claim(job_id)
    if job is None:
        return
    # After a stall the job may be running elsewhere; only the latest attempt may write.
    attempt = Job.objects.filter(pk=job.pk, attempts=job.attempts, state=Job.State.RUNNING)
    handler: Handler
    ending: dict[str, Any]
    with _heartbeat(attempt) as progress:
        try:
            handler = import_string(HANDLERS[job.kind])
            ending = {"state": Job.State.DONE, "result": handler(job, progress) or {}}
        except InputError as error:
            ending = {"state": Job.State.FAILED, "error": str(error)}
        except (DatabaseError, OSError):
            # A restart or a full disk passes; the sweep will find the job stalled and retry it.
            logger.exception("%s was interrupted", job)
            return
        except Exception as error:
            logger.exception("%s failed", job)
            ending = {"state": Job.State.FAILED, "error": f"{type(error).__name__}: {error}"}
    with writing():
        attempt.update(finished_at=timezone.now(), **progress.fields(), **ending)
    logger.info("%s of study %s: %s", job, job.study.slug, ending["state"])


def recover_stalled() -> None:
    """Queue again the jobs whose process died, and give up on those that keep dying."""
    now = timezone.now()
    stalled = Job.objects.filter(state=Job.State.RUNNING, alive_at__lt=now - STALLED_AFTER)
    if not stalled.exists():
        return
    with writing():
        stalled.filter(attempts__lt=MAX_ATTEMPTS).update(state=Job.State.QUEUED, published_at=None)
        stalled.update(
            state=Job.State.FAILED,
            finished_at=now,
            error=f"It was cut short {MAX_ATTEMPTS} times. Check memory, disk and the log.",
        )


def startable() -> list[Job]:
    """The oldest queued job of each study and kind that has none running."""
    pending = Job.objects.filter(state__in=Job.PENDING)
    first: dict[tuple[int, str], Job] = {}
    for job in pending.order_by("-state", "pk"):  # running before queued
        first.setdefault((job.study_id, job.kind), job)
    return [job for job in first.values() if job.state == Job.State.QUEUED]


def _claim(job_id: int) -> Job | None:
    now = timezone.now()
    with suppress(IntegrityError), writing():
        if Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
            state=Job.State.RUNNING, attempts=F("attempts") + 1, started_at=now, alive_at=now
        ):
            return Job.objects.select_related("study").get(pk=job_id)
    return None


@contextmanager
def _heartbeat(attempt: QuerySet[Job]) -> Iterator[Progress]:
    """Store the job's progress, and that it lives, from a thread with its own connection."""
    progress, stop = Progress(), threading.Event()

    def beat() -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            try:
                with writing():
                    attempt.update(alive_at=timezone.now(), **progress.fields())
            except (DatabaseError, OSError):
                connection.close()
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    # Inside a caller's transaction, another connection could not see the job.
    if not connection.in_atomic_block:
        thread.start()
    try:
        yield progress
    finally:
        stop.set()
