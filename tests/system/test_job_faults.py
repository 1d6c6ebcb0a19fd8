"""Real Redis and Celery workers, stopped, stalled, emptied and killed."""

import shutil
import signal
from pathlib import Path

import psycopg
import pytest
import requests
from celery import Celery
from redis import Redis

from tests.support.crowd import (
    SUGGESTING,
    RemoteAnnotator,
    assert_complete,
    wait_for_suggestions,
    work_together,
)
from tests.support.factories import bearer
from tests.support.installation import Installation, kill_group, wait_for
from tests.support.voc import write_voc


@pytest.fixture
def site(tmp_path, redis, postgres):
    environment = {"REDIS_URL": redis.url, "DATABASE_URL": postgres.new_database()}
    with Installation(tmp_path / "home", **environment) as installed:
        yield installed


def first_job(site, kind):
    """Its state, attempts and id; read directly, to catch it while it runs."""
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        sql = "SELECT state, attempts, id FROM annotator_job WHERE kind = %s ORDER BY id LIMIT 1"
        return database.execute(sql, [kind]).fetchone() or ("", 0, 0)


def test_annotators_notice_nothing_of_redis_and_jobs_catch_up(site, redis, tmp_path):
    study = site.study_of(write_voc(tmp_path / "voc", 200), *SUGGESTING)
    site.serve("--workers", 1)
    site.start("worker")
    annotator = RemoteAnnotator(site.url, study, pause=0.04)

    redis.process.send_signal(signal.SIGSTOP)
    annotator.work(limit=80)
    redis.stop()
    annotator.work(limit=160)
    assert first_job(site, "train")[0] == "queued"
    redis.start()
    Redis.from_url(redis.url).flushall()

    wait_for_suggestions(site.url, study)
    annotator.work()
    assert annotator.faults == []
    assert_complete(site, study, [annotator])


def test_a_worker_killed_while_training_and_a_job_delivered_twice(site, redis, tmp_path):
    study = site.study_of(write_voc(tmp_path / "voc", 150), *SUGGESTING)
    site.serve("--workers", 1)
    annotator = RemoteAnnotator(site.url, study)
    annotator.work(limit=160)
    worker = site.start("worker")
    wait_for(lambda: first_job(site, "train")[0] == "running", "training to start")
    kill_group(worker)

    site.start("worker")
    wait_for_suggestions(site.url, study)
    finished = first_job(site, "train")
    assert finished[:2] == ("done", 2)
    Celery(broker=redis.url).send_task("locative.run_job", [finished[2]], queue="locative")
    work_together([annotator])
    wait_for(lambda: not Redis.from_url(redis.url).llen("locative"), "the second delivery")
    assert first_job(site, "train") == finished
    assert_complete(site, study, [annotator])


def test_a_worker_killed_while_importing(site, tmp_path):
    study = site.json("study", "s", "--set", "answers_per_pair=1")
    token = site.run("token", "owner", "--study", "s", "--role", "owner").stdout.strip()
    archive = shutil.make_archive(tmp_path / "upload", "zip", write_voc(tmp_path / "voc", 600))
    site.serve("--workers", 1)
    with Path(archive).open("rb") as file:
        url = f"{site.url}/api/studies/s/imports/"
        requests.post(url, files={"file": file}, headers=bearer(token)).raise_for_status()
    worker = site.start("worker")
    wait_for(lambda: any(site.home.glob("files/photos/*/*")), "the first photo")
    kill_group(worker)
    assert first_job(site, "import")[0] == "running"

    site.start("worker")
    wait_for(lambda: first_job(site, "import")[0] == "done", "the import to be taken up again")
    crowd = [RemoteAnnotator(site.url, study) for _ in range(4)]
    work_together(crowd)
    assert sum(len(annotator.acknowledged) for annotator in crowd) == 1200
    assert_complete(site, study, crowd)
