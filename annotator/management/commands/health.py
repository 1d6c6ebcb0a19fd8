from typing import Any

from django.core.management.base import CommandError, CommandParser

from annotator import home
from annotator.management.base import LocativeCommand
from annotator.runtime import health


class Command(LocativeCommand):
    help = "Check this machine's server, worker or sweep. Exits non-zero if it is not working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("process", choices=["web", "worker", "sweep"])
        parser.add_argument("--port", type=int, default=home.DEFAULT_PORT, help="the server's")

    def run(self, **options: Any) -> None:
        checks = {
            "web": lambda: health.web_is_healthy(options["port"]),
            "worker": health.worker_is_healthy,
            "sweep": health.sweep_is_healthy,
        }
        if not checks[options["process"]]():
            raise CommandError(f"The {options['process']} process is not working.")
        self.stdout.write("ok")
