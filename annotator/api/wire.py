"""JSON on the wire."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import orjson
from rest_framework import negotiation, parsers, renderers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

MAX_FIELDS_BYTES = 2**20
MAX_RECORDS_BYTES = 20 * 2**20
MAX_DEPTH = 20
MAX_VALUES = 2_000  # at one depth; a serializer checks every item of a list before its length


class JSONRenderer(renderers.BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, *_: Any, **__: Any) -> bytes:
        options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_UTC_Z
        return b"" if data is None else orjson.dumps(data, default=str, option=options)


class JSONParser(parsers.BaseParser):
    """For a few fields, which is what nearly every endpoint takes."""

    media_type = "application/json"
    max_bytes = MAX_FIELDS_BYTES

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(self.max_bytes + 1)
        if len(body) > self.max_bytes:
            raise ParseError(f"The request's body is over the limit of {self.max_bytes >> 20} MB.")
        try:
            document = orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise ParseError(f"The request's body is not valid JSON: {error}") from error
        self.check_shape(document)
        return document

    def check_shape(self, document: Any) -> None:
        level = [document]
        for _ in range(MAX_DEPTH + 1):
            level = [inner for value in level for inner in _inside(value)]
            if not level:
                return
            if len(level) > MAX_VALUES:
                raise ParseError(f"The request's body is over the limit of {MAX_VALUES:,} values.")
        raise ParseError(f"The request's body is nested more than {MAX_DEPTH} deep.")


class RecordsParser(JSONParser):
    """For a list of pair records, whose reader sets limits of its own."""

    max_bytes = MAX_RECORDS_BYTES

    def check_shape(self, document: Any) -> None:
        pass


def _inside(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """A view has one renderer, so a script's Accept header is no reason to refuse it."""

    def select_renderer(
        self,
        request: Request,
        renderers: Iterable[renderers.BaseRenderer],
        format_suffix: str | None = None,
    ) -> tuple[renderers.BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
