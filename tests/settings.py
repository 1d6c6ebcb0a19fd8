"""The product's settings, kept away from the developer's own installation."""

import atexit
import os
import shutil
import tempfile

os.environ["LOCATIVE_HOME"] = tempfile.mkdtemp(prefix="locative-tests-")
atexit.register(shutil.rmtree, os.environ["LOCATIVE_HOME"], ignore_errors=True)
for name in ("LOCATIVE_URL", "REDIS_URL", "DATABASE_URL"):
    os.environ.pop(name, None)
if url := os.environ.get("LOCATIVE_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
# Playwright's event loop runs in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATABASES, HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and servers get real, separate connections.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
