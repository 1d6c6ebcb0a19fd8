"""Deleting a false start. The study disappears at once, and a job clears away what it held."""

import secrets
from typing import Any

from django.core.files.storage import default_storage

from annotator.database import installation_lock, writing
from annotator.errors import Conflict
from annotator.models import Image, Job, Study
from annotator.models.jobs import studies_being_deleted
from annotator.services import jobs
from annotator.services.progress import Progress
from annotator.services.queue.places import lock_ledger

_BATCH = 20


def delete_study(study: Study) -> None:
    """Answers and records of consent are never deleted, so nobody may have joined."""
    with writing():
        lock_ledger(study.pk)
        if study.participants.exists():
            raise Conflict("People have joined this study, so it stays. You can close it.")
        if study.jobs.filter(state=Job.State.RUNNING).exists():
            raise Conflict("The server is still working on this study. Try again in a moment.")
        copies = Job.objects.filter(kind=Job.Kind.COPY, arguments__source=study.pk)
        if copies.filter(state__in=Job.PENDING).exists():
            raise Conflict("This study is still being copied. Try again in a moment.")
        study.jobs.filter(state=Job.State.QUEUED).update(
            state=Job.State.FAILED, error="The study was deleted."
        )
        # Its name is free at once, and no link or command reaches it by that name.
        study.slug, study.state = f"deleted-{secrets.token_hex(8)}", Study.State.CLOSED
        study.save(update_fields=["slug", "state"])
        jobs.enqueue(study, Job.Kind.DELETE)


def run_delete_job(job: Job, progress: Progress) -> dict[str, Any]:
    """Files go before the rows that name them, so that a second attempt finds what is left."""
    from annotator.services.importing.uploads import discard_failed_uploads

    study = job.study
    discard_failed_uploads(study)
    _delete_photos(study)
    while batch := list(study.images.values_list("pk", flat=True)[:_BATCH]):
        with writing():
            Image.objects.filter(pk__in=batch).delete()
    with writing():
        study.delete()
    return {}


def _delete_photos(study: Study) -> None:
    """Studies share a photo's file, so only those go that no other study holds."""
    with installation_lock("photos"):
        own = study.images.exclude(file="").values_list("file", flat=True)
        others = Image.objects.exclude(study__in=studies_being_deleted()).values_list("file")
        for name in own.difference(others):
            default_storage.delete(name)
