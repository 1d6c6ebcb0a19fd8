"""Photos, boxes and exported answers into a study. Safe to run twice, or after an interruption."""

from annotator.services.importing.options import ImportOptions
from annotator.services.importing.outcome import NothingImported, Outcome
from annotator.services.importing.running import import_path
from annotator.services.importing.uploads import check_upload_size, queue_upload, run_import_job

__all__ = [
    "ImportOptions",
    "NothingImported",
    "Outcome",
    "check_upload_size",
    "import_path",
    "queue_upload",
    "run_import_job",
]
