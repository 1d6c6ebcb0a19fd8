from argparse import SUPPRESS
from typing import Any

from django.core.management.base import CommandParser

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand
from annotator.runtime.sweeper import sweep_forever


class Command(LocativeCommand):
    help = "Expire reservations and start due jobs, every second. `serve` does this too."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def run(self, **options: Any) -> None:
        prepare_database()
        sweep_forever(parent=options["parent"])
