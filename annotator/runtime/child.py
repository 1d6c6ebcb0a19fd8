"""What child processes run. Importable before Django is set up."""

import multiprocessing
import os
import signal
import sys
import threading

import django


def yield_to_annotators() -> None:
    """Lower this process's priority, so that background work never slows an answer."""
    if sys.platform != "win32":
        os.nice(19)


def die_with_parent() -> None:
    """An orphan of a killed server would hold its port, and nobody would stop it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def run_job_in_child(job_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the sweep stops its jobs itself
    die_with_parent()
    yield_to_annotators()
    django.setup()
    from annotator.services.jobs import run_job

    run_job(job_id)
