"""Serializers that stand for a shape of the published JSON Schema, so that it is written once."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s


def published(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


class Extended(s.Serializer[Any]):
    """A published shape with the subclass's fields added. It describes; it does not serialise."""

    extends: str


class _ExtendedSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Extended
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        added = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        return {"allOf": [added, published(self.target.extends)]}


@extend_schema_field(published("ObjectRecord"))
class ObjectField(s.DictField):
    pass
