from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from annotator.models import Role
from annotator.services import access, accounts
from predictor.errors import InputError


class Command(LocativeCommand):
    help = "Give a user read access to a study, and print a new API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER", help="made if new")
        parser.add_argument("--study", required=True, metavar="SLUG")
        roles = [role.name.lower() for role in Role]
        parser.add_argument("--role", choices=roles, default="reader", help="default: reader")
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        study = self.study(options["study"])
        user = accounts.find_user(options["user"]) or accounts.new_user(options["user"])
        if not user.is_active:
            raise InputError(f"The account “{user}” is switched off, so no token of it works.")
        access.grant(study, user, Role[options["role"].upper()])
        if access.role_in(study, user) != Role.READER or user.memberships.count() > 1:
            self.say(f"The token can do all that “{user}” can, which is more than read this study.")
        token = access.issue_token(user, "Command line")
        if options["json"]:
            self.print_json({"user": user.username, "token": token})
        else:
            self.stdout.write(token)
