"""The OpenAPI schema and the export's JSON Schema."""

from functools import cache
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from annotator.reports.exports.files import SCHEMA_FILE

Json = dict[str, Any]

_REFUSAL = {
    "description": "Refused, with the reason",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
}
_ERROR = {"type": "object", "required": ["detail"], "properties": {"detail": {"type": "string"}}}


class _ResearcherToken(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.TokenAuthentication"
    name = "researcher"

    def get_security_definition(self, auto_schema: Any) -> Json:
        return {"type": "http", "scheme": "bearer", "description": f"A {self.name}'s token."}


class _ParticipantToken(_ResearcherToken):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.PassAuthentication"
    name = "participant"


class Generator(SchemaGenerator):
    """Adds what every endpoint shares, so that none has to repeat it."""

    def get_schema(self, request: Any = None, public: bool = False) -> Json:
        schema: Json = super().get_schema(request, public)  # type: ignore[no-untyped-call]
        published = SCHEMA_FILE.read_bytes().replace(b"#/$defs/", b"#/components/schemas/")
        schema["components"]["schemas"] |= orjson.loads(published)["$defs"] | {"Error": _ERROR}
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"]["4XX"] = _REFUSAL
                _summarise(operation)
        return schema


def _summarise(operation: Json) -> None:
    """The first sentence of a view's docstring is its line in the list of endpoints."""
    if "summary" not in operation and "description" in operation:
        first, _, rest = " ".join(operation["description"].split()).partition(". ")
        operation |= {"summary": first.removesuffix("."), "description": rest}


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(openapi_document(), content_type="application/json")


@require_safe
def export_schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(SCHEMA_FILE.read_bytes(), content_type="application/schema+json")


@cache
def openapi_document() -> bytes:
    return orjson.dumps(Generator().get_schema(public=True), default=str)  # type: ignore[no-untyped-call]
