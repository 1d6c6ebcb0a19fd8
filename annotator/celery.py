"""The Celery application, used where ``REDIS_URL`` is set."""

from celery import Celery
from django.conf import settings

_TIMEOUT_SECONDS = 1

app = Celery("locative", broker=settings.REDIS_URL, include=["annotator.tasks"])
app.conf.update(
    task_default_queue="locative",
    task_ignore_result=True,
    # The sweep publishes again whatever is lost, so a stalled broker is not worth waiting for.
    task_publish_retry=False,
    broker_connection_timeout=_TIMEOUT_SECONDS,
    broker_transport_options={
        "socket_timeout": 2 * _TIMEOUT_SECONDS,
        "socket_connect_timeout": _TIMEOUT_SECONDS,
    },
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_max_memory_per_child=500_000,  # kB: give back what a training run took
    worker_hijack_root_logger=False,
)
