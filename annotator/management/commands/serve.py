from typing import Any

from django.core.management.base import CommandParser

from annotator import home
from annotator.database import prepare_database
from annotator.management.base import LocativeCommand
from annotator.services.accounts import has_administrator


class Command(LocativeCommand):
    help = "Serve the pages and the API. Without REDIS_URL, it also runs background jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=home.DEFAULT_PORT)
        parser.add_argument("--workers", type=int, help="default: one a core, up to 4")
        parser.add_argument(
            "--no-sweep", action="store_true", help="leave the sweep to `locative sweep`"
        )

    def run(self, **options: Any) -> None:
        from annotator.runtime import server

        prepare_database()
        host, port = options["host"], options["port"]
        self.say(f"Serving on {server.claim_address(host, port)}")
        if not has_administrator():
            self.say("There is no administrator yet. For a link to sign in, run: locative admin")
        workers = max(1, options["workers"] or server.default_workers())
        server.serve(host, port, workers=workers, sweep=not options["no_sweep"])
