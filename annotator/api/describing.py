"""Descriptions of images."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import describing_schema as shapes
from annotator.api.base import StudyAPIView
from annotator.api.data.paging import list_schema, only, page_of, query_of
from annotator.models import Image, Study
from annotator.reports.descriptions import Describer, find_image, options_from, with_regions


class Descriptions(StudyAPIView):
    @list_schema("descriptions", shapes.DescriptionsQuery, shapes.DescriptionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A description of each image. For all in one file, see `export.captions`."""
        query = query_of(request, shapes.DescriptionsQuery)
        images = with_regions(self.study.images.filter(**only(query, "name")))
        return page_of(request, query, images, lambda found: _records(self.study, found, query))


class OneDescription(StudyAPIView):
    @extend_schema(
        parameters=[shapes.DescriptionQuery],
        responses=shapes.DescriptionSerializer,
        tags=["descriptions"],
    )
    def get(self, request: Request, slug: str, image_id: int) -> Response:
        """One image's description, with its trees and the boxes of its nouns."""
        query = query_of(request, shapes.DescriptionQuery)
        return Response(_records(self.study, [find_image(self.study, image_id)], query)[0])


def _records(study: Study, images: list[Image], query: dict[str, Any]) -> list[dict[str, Any]]:
    described = Describer(study, options_from(query), colours=query["colours"]).some(images)
    return [
        {"id": image.pk, **one.to_dict(candidates=query["candidates"])}
        for image, one in zip(images, described, strict=True)
    ]


_STUDY = "studies/<slug:slug>/"
urlpatterns = [
    path(f"{_STUDY}descriptions/", Descriptions.as_view(), name="api-descriptions"),
    path(
        f"{_STUDY}images/<id:image_id>/description/",
        OneDescription.as_view(),
        name="api-description",
    ),
]
