"""Getting a study's figures up to date for someone who is waiting."""

import time

from django.db import connection

from annotator.models import Job, Study
from annotator.reports.review.freshness import Freshness, freshness_of
from annotator.services import jobs

LONGEST_WAIT = 20.0
_WAIT_FOR_A_WORKER = 4.0
_POLL_SECONDS = 0.1


def ask_for_figures(study: Study) -> None:
    """Queue the job now, where the schedule might have let a large study rest."""
    if not freshness_of(study).is_fresh:
        jobs.enqueue(study, Job.Kind.REVIEW)


def await_figures(study: Study, version: int | None = None) -> tuple[Freshness, int]:
    """Ask for figures that cover ``version``, by default the data as it is now.

    Waits for them if the study is small. Returns how things stand, and the version asked for.
    """
    freshness = freshness_of(study)
    wanted = freshness.version if version is None else min(version, freshness.version)
    if freshness.covers(wanted):
        return freshness, wanted
    # Whoever names a version is asking again, and the job that is under way is theirs.
    job = freshness.job if version is not None and freshness.is_updating else None
    job = job or jobs.enqueue(study, Job.Kind.REVIEW)
    started = time.monotonic()
    while freshness.is_small and time.monotonic() - started < LONGEST_WAIT:
        # A job's own process keeps NumPy out of this one; but workers may be busy or absent,
        # and inside a transaction they cannot see the job.
        if connection.in_atomic_block or time.monotonic() - started > _WAIT_FOR_A_WORKER:
            jobs.run_job(job.pk)
        else:
            time.sleep(_POLL_SECONDS)
        freshness = freshness_of(study)
        if freshness.covers(wanted) or not freshness.is_updating:
            return freshness, wanted
    return freshness_of(study), wanted
