"""PostgreSQL and Redis servers of a test's own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.installation import free_port, kill_group, wait_for
from tests.support.programs import need_program


class Postgres:
    def __init__(self):
        self._programs = Path(need_program("initdb")).parent
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="locative-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self._folder / "log")

    def stop(self):
        """As abruptly as a power cut: the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        """The URL of an empty database."""
        name = f"db_{uuid.uuid4().hex}"
        server = f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def analyse(self):
        """Gather the planner's statistics now, as autovacuum would within a minute."""
        server = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres"]
        subprocess.run([self._programs / "vacuumdb", *server, "-qaZ"], check=True)

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "-D", self._folder / "data"]
        subprocess.run(command, check=True, user=self._user, cwd="/", stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self):
        self._program = need_program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(
            [self._program, *options], stdout=subprocess.DEVNULL, start_new_session=True
        )
        wait_for(self._is_listening, "Redis")

    def stop(self):
        kill_group(self.process)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
