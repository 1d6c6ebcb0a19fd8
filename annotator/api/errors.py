"""Every API error is ``{"detail": "a readable message"}``."""

from collections.abc import Iterator
from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotator.errors import http_status
from predictor.errors import InputError


def reply_to_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=http_status(error))
    if isinstance(error, ValidationError):
        return Response({"detail": " ".join(_messages(error.detail))}, status=400)
    return exception_handler(error, context)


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
