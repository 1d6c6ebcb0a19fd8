from typing import Any

from django.core.management.base import CommandParser

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand, add_json_option
from annotator.services.studies import SETTINGS, change_study, find_or_new_study


class Command(LocativeCommand):
    help = "Create a study, or show or change its settings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        prepare_database()
        changes = dict(pair.partition("=")[::2] for pair in options["set"])
        study = change_study(find_or_new_study(options["slug"]), changes)
        names = ("slug", *SETTINGS, "join_url", "join_key")
        self.print_json({name: getattr(study, name) for name in names})
