"""Getting a study's figures up to date for someone who is looking at them."""

import time

from django.db import connection

from annotator.models import Job, Study
from annotator.reports.review.freshness import Freshness, freshness_of
from annotator.services import jobs

LONGEST_WAIT = 20.0
_WAIT_FOR_A_WORKER = 4.0
_POLL_SECONDS = 0.1


def ask_for_figures(study: Study) -> None:
    """Queue the job now, where the schedule might have let the study rest."""
    if not freshness_of(study).is_fresh:
        jobs.enqueue(study, Job.Kind.REVIEW)


def refresh_for_viewer(study: Study, *, exact: bool = False) -> Freshness:
    """Start new figures if they are cheap, and wait for them if the old ones would mislead.

    With ``exact``, any lag is worth the wait. A large study is never waited for, and only its
    first figures are asked for: however often people look, the schedule sets the pace.
    """
    freshness = freshness_of(study)
    if freshness.is_fresh or freshness.error or not (freshness.size or exact):
        return freshness
    if not freshness.is_small and (freshness.review or freshness.is_updating):
        return freshness
    job = jobs.enqueue(study, Job.Kind.REVIEW)
    if freshness.is_small and (exact or freshness.is_far_behind):
        _await(study, job, freshness.version)
    return freshness_of(study)


def _await(study: Study, job: Job, version: int) -> None:
    started = time.monotonic()
    while (waited := time.monotonic() - started) < LONGEST_WAIT:
        # A job's own process keeps NumPy out of this one; but workers may be busy or absent,
        # and inside a transaction they cannot see the job.
        if connection.in_atomic_block or waited > _WAIT_FOR_A_WORKER:
            jobs.run_job(job.pk)
        freshness = freshness_of(study)
        if freshness.covers(version) or not freshness.is_updating:
            return
        time.sleep(_POLL_SECONDS)
