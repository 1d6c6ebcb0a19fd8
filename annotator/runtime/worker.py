"""What a web worker's process does before it serves."""

import gc
import signal
import sys
from wsgiref.types import WSGIApplication

from annotator.runtime.child import die_with_parent

# A thread that holds the database's write lock should not wait long for the interpreter.
_SWITCH_SECONDS = 0.001


def load_application(_target: str) -> WSGIApplication:
    from django.urls import get_resolver

    from annotator.wsgi import application

    if sys.platform != "win32":
        # On Ctrl-C the server stops its workers itself; two signals at once can both be missed.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    die_with_parent()
    get_resolver().url_patterns  # noqa: B018 - import the views now, not in the first request
    gc.freeze()
    sys.setswitchinterval(_SWITCH_SECONDS)
    return application
