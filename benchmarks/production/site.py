"""Locative with its default settings, served from a scratch installation."""

import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.production.load import Client, two_prepositions
from tests.support.installation import Installation
from tests.support.services import Postgres

DATABASES = ("sqlite", "postgresql")


class Site:
    """One study, "s", filled with simulated pairs and answers."""

    def __init__(self, installation, settings, filling):
        self.installation, self.url = installation, installation.url
        self.key = installation.json("study", "s", *(f"--set={s}" for s in settings))["join_key"]
        people = f"__import__('benchmarks.filling').filling.fill(Study.objects.get(), **{filling})"
        # The first participant is the one with `veteran_answers`; an id lets them resume.
        first = f"Participant.objects.filter(pk__in=[person.pk for person in {people}[:1]])"
        installation.evaluate(f"{first}.update(external_id='veteran')")
        token = installation.run("token", "owner", "--study=s", "--role=owner").stdout.strip()
        self.authorization = {"Authorization": f"Bearer {token}"}
        self.server = installation.serve()

    def owner(self):
        return Client(self.url, self.authorization)

    def annotators(self, count):
        return [Annotator(self) for _ in range(count)]

    def pending_jobs(self):
        jobs = self.owner().call("GET", "/api/studies/s/jobs/")["results"]
        return [job for job in jobs if job["state"] in ("queued", "running")]

    def settle(self):
        """Wait out the jobs that the filling made due."""
        quiet_seconds = 0
        while quiet_seconds < 3:
            time.sleep(1)
            quiet_seconds = 0 if self.pending_jobs() else quiet_seconds + 1

    def web_workers(self):
        children = psutil.Process(self.server.pid).children()
        return [child for child in children if child.num_threads() > 4]


class Annotator:
    def __init__(self, site, external_id=None):
        self.client = Client(site.url)
        body = {"key": site.key, "consent": True, "external_id": external_id}
        token = self.client.call("POST", "/api/studies/s/participants/", body)["token"]
        self.client.headers["Authorization"] = f"Bearer {token}"
        self.queue = self.client.call("POST", "/api/studies/s/next/")

    def answer(self):
        path = f"/api/tasks/{self.queue['tasks'][0]['id']}/answer/"
        self.queue = self.client.call("PUT", path, {"prepositions": two_prepositions()})


@contextmanager
def served(database, *settings, **filling):
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory())) / "home"
        environment = {}
        if database == "postgresql":
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        site = Site(stack.enter_context(Installation(home, **environment)), settings, filling)
        site.settle()
        yield site
