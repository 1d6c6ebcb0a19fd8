from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.models import Job
from annotator.services import jobs
from predictor.errors import InputError


@pytest.fixture
def handle(monkeypatch):
    return lambda handler: monkeypatch.setattr(jobs, "import_string", lambda name: handler)


def test_a_job_delivered_twice_runs_once(study, handle):
    runs = []
    handle(lambda job, progress: runs.append(job.arguments) or {"ok": True})
    job = jobs.enqueue(study, "train", why="asked")
    assert jobs.enqueue(study, "train", why="asked") == job
    jobs.run_job(job.pk)
    jobs.run_job(job.pk)
    job.refresh_from_db()
    assert (runs, job.state, job.result) == ([{"why": "asked"}], "done", {"ok": True})


def test_one_job_of_a_kind_runs_at_a_time(study, handle):
    def start_another(job, progress):
        other = jobs.enqueue(study, "train")
        jobs.run_job(other.pk)
        return {"other": Job.objects.get(pk=other.pk).state, "startable": len(jobs.startable())}

    handle(start_another)
    job = jobs.enqueue(study, "train")
    jobs.run_job(job.pk)
    job.refresh_from_db()
    assert job.result == {"other": "queued", "startable": 0}


def test_a_failure_is_recorded_with_its_cause(study, handle):
    def fail(job, progress):
        raise InputError("Too few answers.")

    handle(fail)
    jobs.run_job(jobs.enqueue(study, "train").pk)
    assert list(Job.objects.values_list("state", "error")) == [("failed", "Too few answers.")]


@pytest.mark.parametrize(("attempts", "state"), [(1, "queued"), (jobs.MAX_ATTEMPTS, "failed")])
def test_a_stalled_job_is_retried_but_not_for_ever(study, attempts, state):
    long_ago = timezone.now() - timedelta(hours=1)
    study.jobs.create(kind="train", state="running", attempts=attempts, alive_at=long_ago)
    jobs.recover_stalled()
    assert study.jobs.get().state == state
