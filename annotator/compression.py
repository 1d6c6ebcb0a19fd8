"""Compressing style sheets and scripts. With no collectstatic step, WhiteNoise has no copies."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class StaticGZipMiddleware(GZipMiddleware):
    max_random_bytes = 0  # padding protects secrets, and these files hold none

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        if is_static and request.path.endswith((".css", ".js")) and response.status_code == 200:
            return super().process_response(request, response)
        return response
