"""The OpenAPI schema as a page."""

import re
from collections import defaultdict
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from annotator.api.data.schema import Json, openapi_document

_BOUNDS = {"minimum": "from", "maximum": "up to", "default": "by default"}


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    schema = orjson.loads(openapi_document())
    groups = defaultdict(list)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            groups[operation["tags"][0]].append(_endpoint(path, method, operation))
    shapes = [
        {"name": name, "text": _text(shape), "fields": _fields(shape), "kind": _kind(shape)}
        for name, shape in sorted(schema["components"]["schemas"].items())
    ]
    context = {"about": _text(schema["info"]), "groups": sorted(groups.items()), "shapes": shapes}
    return render(request, "data/api.html", context)


def _endpoint(path: str, method: str, operation: Json) -> Json:
    tokens = [name for scheme in operation.get("security", ()) for name in scheme]
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "summary": _marked(operation.get("summary", "")),
        "text": _text(operation),
        "token": next((name for name in tokens if name in ("researcher", "participant")), None),
        "parameters": [
            _field(one["name"], one["schema"] | {"description": one.get("description", "")}, False)
            for one in operation.get("parameters", ())
            if one["in"] == "query"
        ],
        "body": _contents(operation.get("requestBody", {})),
        "replies": [(status, _contents(one)) for status, one in operation["responses"].items()],
    }


def _contents(message: Json) -> list[tuple[str, SafeString]]:
    return [(media, _kind(one["schema"])) for media, one in message.get("content", {}).items()]


def _fields(shape: Json, prefix: str = "") -> list[Json]:
    """Those of an object that has no name of its own are listed under its parent's."""
    fields = []
    for name, field in shape.get("properties", {}).items():
        fields.append(_field(prefix + name, field, name in shape.get("required", ())))
        fields += _fields(field, f"{prefix}{name}.")
    items = [shape["items"]] if "items" in shape else []
    for part in (*shape.get("allOf", ()), *shape.get("oneOf", ()), *items):
        fields += _fields(part, prefix)
    return fields


def _field(name: str, shape: Json, is_required: bool) -> Json:
    return {"name": name, "kind": _kind(shape), "text": _text(shape), "is_required": is_required}


def _kind(shape: Json) -> SafeString:
    if "$ref" in shape:
        return format_html('<a href="#{0}">{0}</a>', shape["$ref"].rpartition("/")[2])
    for key, joint in (("allOf", " and "), ("oneOf", " or "), ("anyOf", " or ")):
        if key in shape:
            return _joined(joint, map(_kind, shape[key]))
    if "enum" in shape:
        return _joined(" or ", map(_value, shape["enum"]))
    kinds = shape.get("type", "any")
    named = [
        format_html("list of {}", _kind(shape.get("items", {}))) if kind == "array" else kind
        for kind in ([kinds] if isinstance(kinds, str) else kinds)
    ]
    notes = [
        format_html("{} {}", say, _value(shape[k])) for k, say in _BOUNDS.items() if k in shape
    ]
    is_time = shape.get("format") == "date-time"
    return _joined(", ", [_joined(" or ", named), *["a time"] * is_time, *notes])


def _value(value: object) -> SafeString:
    return format_html("<code>{}</code>", orjson.dumps(value).decode())


def _joined(joint: str, parts: Any) -> SafeString:
    return mark_safe(joint.join(map(conditional_escape, parts)))


def _text(described: Json) -> SafeString:
    return _marked(described.get("description", ""))


def _marked(text: str) -> SafeString:
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", conditional_escape(text)))
