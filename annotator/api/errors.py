"""Every API error is ``{"detail": "a readable message"}``."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotator.errors import http_status
from predictor.errors import InputError

logger = logging.getLogger(__name__)


def reply_to_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=http_status(error))
    if isinstance(error, ValidationError):
        return Response({"detail": " ".join(_messages(error.detail))}, status=400)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database is unavailable: %s", error)
        message = "The database is unavailable for now. Send the same request again shortly."
        return Response({"detail": message}, status=503, headers={"Retry-After": "2"})
    return exception_handler(error, context)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's 404 handler: an address that matches no endpoint never reaches a view of ours."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is no such endpoint. /api/ lists them."}, status=404)
    return page_not_found(request, exception)


def _messages(detail: Any, place: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            inside = place if name == "non_field_errors" else f"{place}.{name}".lstrip(".")
            yield from _messages(inner, inside)
    elif isinstance(detail, list):
        for inner in detail[:10]:
            yield from _messages(inner, place)
    else:
        yield f"{place}: {detail}" if place else str(detail)
