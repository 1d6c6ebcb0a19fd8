from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand
from annotator.runtime.child import yield_to_annotators
from predictor.errors import InputError


class Command(LocativeCommand):
    help = "Run background jobs as a Celery worker. Needs REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="jobs at once (default 2)")

    def run(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise InputError("Set REDIS_URL to run a worker. Without it, `serve` runs jobs itself.")
        from annotator.celery import app

        prepare_database()
        connection.close()
        yield_to_annotators()
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["worker", f"--concurrency={options['concurrency']}", *quiet])
