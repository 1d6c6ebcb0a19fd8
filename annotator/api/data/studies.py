"""Studies and their photos."""

from typing import Any

from django.db.models import Exists, OuterRef
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotator.api.base import StudyAPIView
from annotator.api.data.paging import Paged, list_schema, only, page_of, query_of
from annotator.api.data.shapes import Extended, ObjectField
from annotator.models import Image, Region, Role, Study
from annotator.reports.descriptions import find_image, with_regions
from annotator.reports.exports.records import Record, region_record, study_record
from annotator.services.access import role_in, studies_of


class StudyQuery(Paged):
    state = s.ChoiceField(Study.State.values, required=False)


class StudySerializer(Extended):
    extends = "StudyRecord"
    state = s.ChoiceField(Study.State.values)
    role = s.ChoiceField([role.name.lower() for role in Role], help_text="Yours.")
    created_at = s.DateTimeField()
    pair_count = s.IntegerField(help_text="Ordered pairs.")
    join_url = s.CharField(allow_null=True, help_text="Null unless you are an owner.")


class Studies(APIView):
    @list_schema("studies", StudyQuery, StudySerializer)
    def get(self, request: Request) -> Response:
        """The studies that you may read."""
        query = query_of(request, StudyQuery)
        studies = studies_of(request.user).select_related("ledger").filter(**only(query, "state"))
        return page_of(
            request,
            query,
            studies,
            lambda found: (_study(study, role_in(study, request.user)) for study in found),
        )


class OneStudy(StudyAPIView):
    @extend_schema(responses=StudySerializer, tags=["studies"])
    def get(self, request: Request, slug: str) -> Response:
        """A study's design and state."""
        return Response(_study(self.study, self.role))


class ImageQuery(Paged):
    name = s.CharField(required=False)
    label = s.CharField(required=False, help_text="Only photos with such an object.")  # type: ignore[assignment]


class ImageSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    width = s.IntegerField()
    height = s.IntegerField()
    url = s.CharField(allow_null=True, help_text="Needs your token too. Null without a photo.")
    objects = s.ListField(child=ObjectField())


class Images(StudyAPIView):
    @list_schema("images", ImageQuery, ImageSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The study's photos, with their objects."""
        query = query_of(request, ImageQuery)
        images = with_regions(self.study.images.all()).filter(**only(query, "name"))
        if "label" in query:
            images = images.filter(
                Exists(Region.objects.filter(image=OuterRef("pk"), label=query["label"]))
            )
        return page_of(request, query, images, lambda found: map(_image, found))


class OneImage(StudyAPIView):
    @extend_schema(responses=ImageSerializer, tags=["images"])
    def get(self, request: Request, slug: str, image_id: int) -> Response:
        """One photo, with its objects."""
        return Response(_image(find_image(self.study, image_id)))


def _study(study: Study, role: Role | None) -> Record:
    return study_record(study) | {
        "state": study.state,
        "role": (role or Role.READER).name.lower(),
        "created_at": study.created_at,
        "pair_count": study.ledger.pair_count,
        "join_url": study.join_url if role == Role.OWNER else None,
    }


def _image(image: Image) -> Record:
    regions = image.regions.all()
    return {
        "id": image.pk,
        "name": image.name,
        "width": image.width,
        "height": image.height,
        "url": image.url if image.file else None,
        "objects": [
            region_record((r.label, r.x0, r.y0, r.x1, r.y1, r.number, r.score)) for r in regions
        ],
    }
