"""The loop that sweeps and starts jobs."""

import logging
import os
import signal
import threading
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from annotator.runtime.dispatch import CeleryDispatch, LocalDispatch
from annotator.runtime.health import mark_swept
from annotator.services.sweeping import Sweep

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 1.0


def sweep_forever(*, parent: int | None = None) -> None:
    """Run until told to stop, or until the process ``parent`` is gone."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    sweep = Sweep()
    dispatch = CeleryDispatch() if settings.REDIS_URL else LocalDispatch()
    while parent in (None, os.getppid()):
        if all([_try(sweep), _try(dispatch)]):
            _try(mark_swept)
        if stop.wait(INTERVAL_SECONDS):
            break
    dispatch.stop()


def _try(step: Callable[[], None]) -> bool:
    try:
        step()
    except (OperationalError, InterfaceError, OSError) as error:
        logger.error("The sweep will try again: %s", error)
    except Exception:
        logger.exception("The sweep failed, and will try again")
    else:
        return True
    connection.close()
    return False
