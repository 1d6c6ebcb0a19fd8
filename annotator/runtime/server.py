"""The web server, with the sweep beside it."""

import os
import socket
import subprocess
import sys

from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from annotator import home
from predictor.errors import InputError

THREADS_PER_WORKER = 8


def default_workers() -> int:
    return min(os.cpu_count() or 1, 4)


def claim_address(host: str, port: int) -> str:
    """Check that the port is free, and make it the address that links point to."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{shown}:{port}"
    home.remember_address(address)
    return address


def serve(host: str, port: int, *, workers: int, sweep: bool = True) -> None:
    """Serve until interrupted."""
    connection.close()
    command = [sys.executable, "-m", "annotator", "sweep", "--parent", str(os.getpid())]
    sweeper = subprocess.Popen(command) if sweep else None
    try:
        Granian(
            "annotator.wsgi:application",
            address=socket.getaddrinfo(host, port)[0][4][0].__str__(),
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=THREADS_PER_WORKER,
            backlog=4096,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.warning,
        ).serve()
    finally:
        if sweeper:
            sweeper.terminate()
            sweeper.wait()
