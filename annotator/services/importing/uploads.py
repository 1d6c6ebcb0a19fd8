"""An uploaded file waits in storage, where any worker can reach it, until its job has run."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from annotator.models import Job, Study
from annotator.services import jobs
from annotator.services.importing.options import ImportOptions
from annotator.services.importing.running import import_path
from annotator.services.progress import Progress
from predictor.errors import InputError
from predictor.formats.limits import MAX_UPLOAD_BYTES, check_bytes
from predictor.formats.values import naming, printable

SUFFIXES = (".zip", ".json", ".jsonl", ".csv")
MAX_SKIPPED_KEPT = 1000


def check_upload_size(size: int, name: str = "The upload") -> None:
    with naming(name):
        check_bytes(size, MAX_UPLOAD_BYTES, "an upload")


def queue_upload(study: Study, upload: "File[Any]", options: ImportOptions | None = None) -> Job:
    name = printable(Path(upload.name or "upload.zip").name)[-200:]
    suffix = Path(name).suffix.lower()
    check_upload_size(upload.size, name)
    if not upload.size:
        raise InputError(f"{name}: it is empty")
    if suffix not in SUFFIXES:
        raise InputError(f"{name}: upload a zip of photos and annotations, or a Locative export")
    discard_failed_uploads(study)
    # In a folder of its own, since photos are sought beside a lone annotation file.
    stored = default_storage.save(f"uploads/{secrets.token_hex(16)}/upload{suffix}", upload)
    chosen = asdict(options or ImportOptions())
    return jobs.enqueue(study, Job.Kind.IMPORT, upload=stored, name=name, options=chosen)


def discard_failed_uploads(study: Study) -> None:
    """A job that was given up on never came to remove its own."""
    for failed in study.jobs.filter(kind=Job.Kind.IMPORT, state=Job.State.FAILED):
        _discard(failed.arguments.get("upload", ""))


def run_import_job(job: Job, progress: Progress) -> dict[str, Any]:
    upload, name = job.arguments["upload"], job.arguments["name"]
    options = ImportOptions(**job.arguments["options"])
    if not default_storage.exists(upload):
        raise InputError(f"{name}: the upload is no longer stored; upload it again")
    try:
        with _on_disk(upload) as path:
            outcome = import_path(job.study, path, options, progress=progress, shown_as=name)
    except InputError:
        _discard(upload)
        raise
    _discard(upload)  # after any other fault it stays, for the next attempt
    return outcome.to_dict(MAX_SKIPPED_KEPT)


@contextmanager
def _on_disk(upload: str) -> Iterator[Path]:
    if isinstance(default_storage, FileSystemStorage):
        yield Path(default_storage.path(upload))
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(upload).name)
        with default_storage.open(upload) as remote, path.open("wb") as local:
            shutil.copyfileobj(remote, local)
        yield path


def _discard(upload: str) -> None:
    """Originals hold metadata that the stored photos do not, so they are never kept."""
    if upload.startswith("uploads/"):
        default_storage.delete(upload)
        with suppress(OSError):
            default_storage.delete(upload.rpartition("/")[0])
