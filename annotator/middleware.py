"""What holds for every request and response."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    JsonResponse,
)
from django.middleware.common import CommonMiddleware
from django.utils.deprecation import MiddlewareMixin

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return add_policy


class SmallForms(MiddlewareMixin):
    """The CSRF check would save anyone's attached file to disk, whatever its size.

    The views that take files are exempt from it until they know the sender.
    """

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        size, limit = request.META.get("CONTENT_LENGTH", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if getattr(view, "csrf_exempt", False) or not str(size).isdecimal() or int(size) <= limit:
            return None
        message = f"The request is over the limit of {limit / 2**20:g} MB for a form."
        return HttpResponse(message, status=413, content_type="text/plain")


class RepeatingRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class Common(CommonMiddleware):
    """Two slips of scripts that Django would turn into misleading errors."""

    # With a 301, a POST that lacks the last slash would come back as a GET.
    response_redirect_class = RepeatingRedirect

    def process_request(self, request: HttpRequest) -> Any:
        if "Transfer-Encoding" in request.headers and not request.META.get("CONTENT_LENGTH"):
            return JsonResponse({"detail": "Send the body with a Content-Length."}, status=411)
        return super().process_request(request)
