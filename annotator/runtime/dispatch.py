"""Starting queued jobs: through Celery where there is a broker, else in child processes."""

import logging
import multiprocessing
from datetime import timedelta
from multiprocessing.process import BaseProcess

from django.utils import timezone

from annotator.database import writing
from annotator.models import Job
from annotator.runtime.child import run_job_in_child
from annotator.services import jobs

logger = logging.getLogger(__name__)

LOCAL_JOBS_AT_ONCE = 2
PUBLISH_AGAIN_AFTER = timedelta(seconds=15)


class LocalDispatch:
    """A process for each job, so that a crash harms nothing and its memory is given back."""

    def __init__(self) -> None:
        self._running: dict[int, BaseProcess] = {}

    def __call__(self) -> None:
        self._running = {pk: child for pk, child in self._running.items() if child.is_alive()}
        for job in jobs.startable():
            if job.pk not in self._running and len(self._running) < LOCAL_JOBS_AT_ONCE:
                child = multiprocessing.get_context("spawn").Process(
                    target=run_job_in_child, args=[job.pk]
                )
                child.start()
                self._running[job.pk] = child

    def stop(self) -> None:
        for child in self._running.values():
            child.terminate()


class CeleryDispatch:
    """Publishes a job until a worker claims it, so an emptied or stopped Redis loses nothing."""

    def __call__(self) -> None:
        from kombu.exceptions import OperationalError

        from annotator.celery import app

        now = timezone.now()
        for job in jobs.startable():
            if job.published_at and now - job.published_at < PUBLISH_AGAIN_AFTER:
                continue
            with writing():
                Job.objects.filter(pk=job.pk).update(published_at=now)
            try:
                with app.connection_for_write() as broker:
                    broker.ensure_connection(max_retries=0)
                    app.send_task("locative.run_job", [job.pk], connection=broker)
            except OperationalError as error:
                logger.warning("Redis is out of reach, so %s waits: %s", job, error)
                return

    def stop(self) -> None:
        """Workers outlive the sweep."""
