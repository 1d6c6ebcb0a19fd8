from typing import Any

from django.core.management.base import CommandParser

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand
from annotator.services.sign_in_links import admin_link


class Command(LocativeCommand):
    help = "Print a one-time link that signs an administrator in. Makes the account if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", metavar="NAME", help="default: the first there is")
        parser.add_argument(
            "--promote", action="store_true", help="make an existing account an administrator"
        )

    def run(self, **options: Any) -> None:
        prepare_database()
        link = admin_link(options["name"], promote=options["promote"])
        self.say("Open this link while `locative serve` runs. It works once, within 24 hours.")
        self.stdout.write(link)
