"""What a job's process runs. Importable before Django is set up."""

import os
import sys

import django


def yield_to_annotators() -> None:
    """Lower this process's priority, so that background work never slows an answer."""
    if sys.platform != "win32":
        os.nice(10)


def run_job_in_child(job_id: int) -> None:
    yield_to_annotators()
    django.setup()
    from annotator.services.jobs import run_job

    run_job(job_id)
