"""The web server, with the sweep beside it."""

import copy
import os
import socket
import subprocess
import sys

from django.conf import settings
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from annotator import home
from annotator.runtime.worker import load_application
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
    os.environ["LOCATIVE_SERVED_HOST"] = host
    command = [sys.executable, "-m", "annotator", "sweep", "--parent", str(os.getpid())]
    sweeper = subprocess.Popen(command) if sweep else None
    try:
        Granian(
            "annotator.wsgi:application",
            address=host if ":" in host else socket.gethostbyname(host),
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=THREADS_PER_WORKER,
            backlog=4096,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
            log_dictconfig=copy.deepcopy(settings.LOGGING),
        ).serve(target_loader=load_application)
    finally:
        if sweeper:
            sweeper.terminate()
            sweeper.wait()
