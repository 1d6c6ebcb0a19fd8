import os
import socket
import threading
import time
from typing import Any

from django.core.management.base import CommandParser

from annotator import home
from annotator.database import prepare_database
from annotator.management.base import LocativeCommand
from annotator.services.sign_in_links import shell_link

_HOST = "127.0.0.1"


class Command(LocativeCommand):
    help = "Load two sample studies, serve them, and print links to annotate and to review."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=home.DEFAULT_PORT)

    def run(self, **options: Any) -> None:
        from annotator.runtime import server

        port = options["port"]
        home.make_home()
        with home.keeping_address():
            server.claim_address(_HOST, port)
            self.say(f"Loading the demo into {home.HOME}")
            links = self._load()
            threading.Thread(target=self._announce, args=(port, links), daemon=True).start()
            os.environ["LOCATIVE_QUIET"] = "1"
            server.serve(_HOST, port, workers=1)

    def _load(self) -> str:
        with self.progress_bar() as progress:
            progress.start("Preparing the database")
            prepare_database()
            from annotator.demo.loading import load_demo  # slow, so behind the progress bar

            demo = load_demo(progress)
        if not demo.owner.is_superuser:
            self.say("The admin link is for the demo's studies. For others, run: locative admin")
        return (
            f"Annotator link:          {demo.ready.join_url}\n"
            f"Admin link (works once): {shell_link(demo.owner)}"
        )

    def _announce(self, port: int, links: str) -> None:
        """Only once they work, as a script follows them at once."""
        while not _is_listening(port):
            time.sleep(0.05)
        self.stdout.write(links)
        self.stdout.flush()
        self.say("Press Ctrl-C to stop. Your answers are kept for the next run.")


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_HOST, port)) == 0
