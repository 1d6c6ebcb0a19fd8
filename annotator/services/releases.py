"""Freezing a study as a numbered release, and retracting one."""

import hashlib
from dataclasses import asdict
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import IntegrityError
from django.utils import timezone

from annotator.database import writing
from annotator.errors import Conflict, NotFound
from annotator.models import Job, Study
from annotator.models.releases import Release
from annotator.reports.releases.details import Details
from annotator.reports.releases.edition import Edition
from annotator.services import jobs
from annotator.services.progress import Progress


def next_details(study: Study, **changes: Any) -> Details:
    """The last release's details with these changes, so that the next takes one click."""
    last = study.releases.order_by("number").last()
    return Details.from_dict((last.details if last else {}) | changes)


def has_results(study: Study) -> bool:
    return study.tasks.counted().exists() or study.pairs.exclude(final="").exists()


def queue_release(study: Study, details: Details) -> Job:
    """Asking again while the same release is being made gives the same job."""
    details.check()
    if not has_results(study):
        raise Conflict("There is nothing to release: no pair has an answer yet.")
    arguments = asdict(details) | {"creators": list(details.creators)}
    running = study.jobs.filter(kind=Job.Kind.RELEASE, state=Job.State.RUNNING).first()
    if running and running.arguments == arguments:
        return running
    return jobs.enqueue(study, Job.Kind.RELEASE, **arguments)


def run_release_job(job: Job, progress: Progress) -> dict[str, Any]:
    release = Release.objects.filter(job=job).first()  # of an attempt that died at the very end
    release = release or make_release(job.study, Details.from_dict(job.arguments), progress, job)
    return {"number": release.number}


def make_release(
    study: Study, details: Details, progress: Progress, job: Job | None = None
) -> Release:
    from annotator.reports.releases.archive import write_archive

    details.check()
    edition = Edition(study, study.releases.count() + 1, timezone.now(), details)
    with TemporaryFile(dir=settings.HOME) as zipped:
        counts = write_archive(edition, zipped, progress)
        size = zipped.tell()
        zipped.seek(0)
        sha256 = hashlib.file_digest(zipped, "sha256").hexdigest()
        stored_as = default_storage.save(f"releases/{sha256}.zip", File(zipped))
    try:
        with writing():
            return study.releases.create(
                number=edition.number,
                job=job,
                created_at=edition.created_at,
                details=asdict(details),
                counts=counts,
                file=stored_as,
                size=size,
                sha256=sha256,
            )
    except IntegrityError as error:
        default_storage.delete(stored_as)
        raise Conflict(f"Someone else made release {edition.number} meanwhile.") from error


def find_release(study: Study, number: int) -> Release:
    if release := study.releases.filter(number=number).first():
        return release
    raise NotFound(f"The study has no release {number}.")


def available_release(study: Study, number: int) -> Release:
    release = find_release(study, number)
    if release.retracted_at:
        raise NotFound(f"Release {number} was retracted, so its zip is gone.")
    return release


def retract(release: Release) -> None:
    """Delete the zip, as when someone in it withdraws. Its number is never used again."""
    if stored_as := release.file:
        release.file, release.retracted_at = "", timezone.now()
        with writing():
            release.save(update_fields=["file", "retracted_at"])
        default_storage.delete(stored_as)
