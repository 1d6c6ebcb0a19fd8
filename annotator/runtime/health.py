"""Whether each kind of process on this machine is doing its work."""

import http.client
import socket
import time

from annotator import home

_SWEEP_MARK = home.HOME / "swept"
_PATIENCE_SECONDS = 10
_SWEEP_SILENCE_SECONDS = 60


def mark_swept() -> None:
    _SWEEP_MARK.touch()


def sweep_is_healthy() -> bool:
    return time.time() - _SWEEP_MARK.stat().st_mtime < _SWEEP_SILENCE_SECONDS


def web_is_healthy(port: int) -> bool:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)
    connection.request("GET", "/healthz")
    return connection.getresponse().status == 200


def worker_is_healthy() -> bool:
    from kombu.exceptions import OperationalError

    from annotator.celery import app

    try:
        return bool(app.control.ping([f"celery@{socket.gethostname()}"], _PATIENCE_SECONDS))
    except OperationalError:
        return False
