"""What a web worker's process does before it serves."""

import gc
import signal
import sys
from importlib import import_module
from typing import Any, cast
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
    _import_rest_framework_lean()
    get_resolver().url_patterns  # noqa: B018 - import the views now, not in the first request
    gc.freeze()
    sys.setswitchinterval(_SWITCH_SECONDS)
    return application


def _import_rest_framework_lean() -> None:
    """It loads these wherever they are installed, for features that we do not use: 15 MB."""
    modules = cast(dict[str, Any], sys.modules)
    unused = {"requests", "django.contrib.postgres"} - modules.keys()
    modules.update(dict.fromkeys(unused))  # None makes an import fail
    import_module("rest_framework.compat")
    for name in unused:
        del modules[name]
