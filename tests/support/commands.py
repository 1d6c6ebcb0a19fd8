"""Running a command in the test's own process."""

import io
import json

from django.core.management import call_command


def run(*arguments):
    """The command's standard output and standard error."""
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def as_json(*arguments):
    return json.loads(run(*arguments, "--json")[0])


def printed(*arguments):
    return run(*arguments)[0]
