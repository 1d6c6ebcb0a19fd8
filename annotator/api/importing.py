"""Uploading photos and boxes."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import StudyAPIView, validated
from annotator.errors import NotFound
from annotator.models import Job, Role
from annotator.services.importing import ImportOptions, check_upload_size, queue_upload
from annotator.services.importing.options import split_labels
from predictor.formats.limits import MAX_SIDE
from predictor.formats.names import FORMATS


@extend_schema_field({"type": "string", "format": "binary"})
class BinaryField(serializers.FileField):
    pass


class UploadSerializer(serializers.Serializer[Any]):
    file = BinaryField(help_text="A zip of photos and annotations, or a Locative export.")
    format = serializers.ChoiceField(list(FORMATS), required=False, help_text="Usually recognised.")
    dry_run = serializers.BooleanField(default=False, help_text="Report without storing.")
    labels = serializers.CharField(
        default="", allow_blank=True, help_text="Pair only these; separated by commas."
    )
    without_labels = serializers.CharField(default="", allow_blank=True)
    min_size = serializers.FloatField(default=0, min_value=0, max_value=MAX_SIDE)


class ImportSerializer(serializers.ModelSerializer[Job]):
    result = serializers.DictField(help_text="Once done: the report of `locative import --json`.")

    class Meta:
        model = Job
        fields = read_only_fields = ("id", "state", "step", "done", "total", "result", "error")


class ImportsView(StudyAPIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        summary="Upload photos and boxes",
        request=UploadSerializer,
        responses={202: ImportSerializer},
        tags=["imports"],
    )
    def post(self, request: Request, slug: str) -> Response:
        """Starts a job. Follow it at the address in the reply's `Location` header."""
        stated = request.headers.get("Content-Length", "")
        check_upload_size(int(stated) if stated.isdecimal() else 0)
        fields = validated(UploadSerializer, request.data)
        upload = fields.pop("file")
        fields |= {name: split_labels(fields[name]) for name in ("labels", "without_labels")}
        job = queue_upload(self.study, upload, ImportOptions(**fields))
        location = {"Location": f"{request.path}{job.pk}/"}
        return Response(ImportSerializer(job).data, status=202, headers=location)


class ImportView(StudyAPIView):
    read_role = Role.OWNER

    @extend_schema(
        summary="An import's progress and report",
        responses={200: ImportSerializer},
        tags=["imports"],
    )
    def get(self, request: Request, slug: str, job_id: int) -> Response:
        if job := self.study.jobs.filter(kind=Job.Kind.IMPORT, pk=job_id).first():
            return Response(ImportSerializer(job).data)
        raise NotFound("This study has no such import.")


urlpatterns = [
    path("studies/<slug:slug>/imports/", ImportsView.as_view(), name="api-imports"),
    path("studies/<slug:slug>/imports/<id:job_id>/", ImportView.as_view(), name="api-import"),
]
