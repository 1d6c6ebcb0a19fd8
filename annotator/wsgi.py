"""The WSGI application."""

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.settings"
_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if settings.SECURE_SSL_REDIRECT:
        # An https address means a proxy in front, whether or not it says so in a header.
        environ["wsgi.url_scheme"] = "https"
    return _django(environ, start_response)
