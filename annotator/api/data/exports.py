"""A whole study in one file."""

from typing import Any

from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request

from annotator.api.base import StudyAPIView
from annotator.api.data.paging import Moment, query_of
from annotator.api.data.shapes import published
from annotator.reports.exports.downloads import export_response
from annotator.reports.exports.files import MEDIA_TYPES
from annotator.reports.exports.selection import SINCE_HELP, SWITCHES, Selection

_CONTENTS = {
    "json": "The study and its pair records, as one JSON object",
    "jsonl": "One pair record a line",
    "csv": "One row an answer",
    "captions": "A model-written description of each image, laid out as COCO's captions are",
}


class ExportQuery(s.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        switches = {
            name: s.BooleanField(default=False, help_text=meaning)
            for name, meaning in SWITCHES.items()
        }
        return switches | {"since": Moment(required=False, help_text=SINCE_HELP)}


def export_path(file_format: str) -> URLPattern:
    shapes = {"json": published("Export"), "captions": {"type": "object"}}
    content = shapes.get(file_format, {"type": "string"})
    media_type = MEDIA_TYPES[file_format].partition(";")[0]

    class Export(StudyAPIView):
        @extend_schema(
            operation_id=f"export_{file_format}",
            summary=_CONTENTS[file_format],
            description="The same content as `locative export`, from one consistent snapshot.",
            parameters=[ExportQuery],
            responses={(200, media_type): OpenApiResponse(content, _CONTENTS[file_format])},
            tags=["exports"],
        )
        def get(self, request: Request, slug: str) -> HttpResponseBase:
            selection = Selection(**query_of(request, ExportQuery))
            return export_response(self.study, file_format, selection)

    address = f"studies/<slug:slug>/export.{file_format}"
    return path(address, Export.as_view(), name=f"api-export-{file_format}")
