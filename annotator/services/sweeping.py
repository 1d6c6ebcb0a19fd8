"""The periodic sweep: expire reservations, queue the jobs that are due, recover lost ones."""

import logging
from collections.abc import Callable

from django.utils.module_loading import import_string

from annotator.models import Study
from annotator.reports.versions import data_versions
from annotator.services import jobs
from annotator.services.queue.releasing import release_expired

logger = logging.getLogger(__name__)

# Each queues its job if one is due, and returns False if it wants to be asked again even
# though the study has not changed.
SCHEDULERS = (
    "annotator.services.schedules.training.schedule",
    "annotator.services.schedules.review.schedule",
)
Scheduler = Callable[[Study], bool]


class Sweep:
    """Any number may run at once."""

    def __init__(self) -> None:
        self._schedulers: list[Scheduler] = [import_string(name) for name in SCHEDULERS]
        self._settled: dict[int, tuple[int, str]] = {}

    def __call__(self) -> None:
        release_expired()
        jobs.recover_stalled()
        versions = data_versions()
        for study_id, revision in Study.objects.values_list("pk", "revision"):
            state = (versions.get(study_id, 0), revision)
            if self._settled.get(study_id) != state:
                study = Study.objects.get(pk=study_id)
                settled = [schedule(study) for schedule in self._schedulers]
                if all(settled):
                    self._settled[study_id] = state
