"""Query parameters, and lists that are read a page at a time."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import validated
from annotator.links import absolute_url
from annotator.reports.exports.selection import parse_moment
from predictor.errors import InputError
from predictor.formats.values import quoted

PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000
MAX_ID = 2**53

Item = TypeVar("Item", bound=Model)
View = TypeVar("View", bound=Callable[..., Any])


@extend_schema_field({"type": "string", "format": "date-time"})
class Moment(s.CharField):
    def to_internal_value(self, data: Any) -> datetime:  # type: ignore[override]
        return parse_moment(data)


class Paged(s.Serializer[Any]):
    cursor = s.IntegerField(
        required=False, min_value=0, max_value=MAX_ID, help_text="Take it from `next`."
    )
    limit = s.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


def query_of(request: Request, parameters: type[s.Serializer[Any]]) -> dict[str, Any]:
    """An unknown parameter is refused: a misspelt filter would silently give other data."""
    given, known = request.query_params.dict(), parameters().fields
    for name in given.keys() - known.keys():
        raise InputError(f"There is no parameter {quoted(name)}. Choose from: {', '.join(known)}.")
    return validated(parameters, given)


def only(query: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: query[name] for name in names if name in query}


def page_of(
    request: Request,
    query: dict[str, Any],
    items: QuerySet[Item],
    show: Callable[[list[Item]], Iterable[Any]],
) -> Response:
    """The items after the cursor, by id: none is missed or repeated while others are added."""
    limit, following = query["limit"], None
    found = list(items.filter(pk__gt=query.get("cursor", 0)).order_by("pk")[: limit + 1])
    if len(found) > limit:
        parameters = request.query_params.copy()
        parameters["cursor"] = str(found[limit - 1].pk)
        following = _absolute(request, f"{request.path}?{parameters.urlencode()}")
    return Response({"next": following, "results": list(show(found[:limit]))})


def paged(item: type[s.Serializer[Any]]) -> s.Serializer[Any]:
    """The schema of a page of these."""
    following = s.CharField(allow_null=True, help_text="The next page's address; null at the end.")
    name = item.__name__.removesuffix("Serializer")
    return inline_serializer(f"{name}Page", {"next": following, "results": item(many=True)})


def list_schema(
    tag: str, query: type[Paged], item: type[s.Serializer[Any]]
) -> Callable[[View], View]:
    """Describes a GET that replies with ``page_of``."""
    return extend_schema(
        operation_id=f"{tag}_list", parameters=[query], responses=paged(item), tags=[tag]
    )


def _absolute(request: Request, path: str) -> str:
    # Behind a proxy, the request does not know the public scheme.
    return absolute_url(path) if settings.PUBLIC_URL else request.build_absolute_uri(path)
