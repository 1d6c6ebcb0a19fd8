"""A real installation in a scratch folder, driven through its command and HTTP."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import requests


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.1)
    raise AssertionError(f"gave up waiting for {what}")


def kill_group(process, number=signal.SIGKILL):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, number)
    process.wait()


class Installation:
    def __init__(self, home, **environment):
        self.home = home
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("DATABASE_URL", "REDIS_URL", "LOCATIVE_URL", "DJANGO_ALLOW_ASYNC_UNSAFE")
        self.environment = {name: value for name, value in os.environ.items() if name not in ours}
        self.environment |= {"LOCATIVE_HOME": str(home), **environment}
        self.log = home.with_name(f"{home.name}.log")
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            kill_group(process)

    def command(self, *arguments):
        return [sys.executable, "-m", "annotator", *map(str, arguments)]

    def run(self, *arguments, check=True):
        done = subprocess.run(
            self.command(*arguments), env=self.environment, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def evaluate(self, expression):
        """The value of a Python expression over the installation's models."""
        code = f"import json; print(json.dumps({expression}))"
        return json.loads(self.run("shell", "--verbosity=0", "--command", code).stdout)

    def study_of(self, folder, *settings):
        """Import a folder as the study "s", and return its settings."""
        self.run("import", folder, "--study", "s")
        return self.json("study", "s", *(f"--set={setting}" for setting in settings))

    def sign_in(self, browser):
        """Sign a requests session in as the administrator. Returns the link and the reply."""
        link = self.run("admin").stdout.strip()
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(link).text)[1]
        origin = {"Origin": "/".join(link.split("/")[:3])}
        return link, browser.post(link, data={"csrfmiddlewaretoken": token}, headers=origin)

    def start(self, *arguments):
        """Start a long-running command in a process group of its own."""
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                self.command(*arguments),
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        server = self.start("serve", "--port", self.port, *options)

        def is_up():
            assert server.poll() is None, self.log.read_text()
            return requests.get(f"{self.url}/healthz", timeout=60).ok

        wait_for(is_up, "the server")
        return server
