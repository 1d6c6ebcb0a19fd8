from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand
from annotator.models import Role
from annotator.services.access import grant, issue_token


class Command(LocativeCommand):
    help = "Give a user read access to a study, and print a new API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--study", required=True, metavar="SLUG")

    def run(self, **options: Any) -> None:
        study = self.study(options["study"])
        name = options["user"]
        user = User.objects.filter(username=name).first() or User.objects.create_user(name)
        grant(study, user, Role.READER)
        self.stdout.write(issue_token(user, "Command line"))
