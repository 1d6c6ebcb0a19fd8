"""Making, listing, downloading and retracting releases."""

from typing import Any

from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import StudyAPIView, validated
from annotator.api.data.jobs import JobSerializer
from annotator.api.data.paging import Paged, list_schema, page_of, query_of
from annotator.models.releases import Release
from annotator.reports.exports.downloads import release_response
from annotator.reports.releases.details import HELP, MAX_CREATORS
from annotator.services import releases


def _text(name: str) -> s.CharField:
    return s.CharField(required=False, allow_blank=True, help_text=HELP[name])


class ReleaseDetails(s.Serializer[Any]):
    """What is left out is taken from the study's last release."""

    creators = s.ListField(
        child=s.CharField(), required=False, max_length=MAX_CREATORS, help_text=HELP["creators"]
    )
    organisation = _text("organisation")
    licence = _text("licence")
    description = _text("description")
    url = _text("url")
    photo_credit = _text("photo_credit")
    photos = s.BooleanField(required=False, help_text=HELP["photos"])
    completed = s.BooleanField(required=False, help_text=HELP["completed"])
    unassisted = s.BooleanField(required=False, help_text=HELP["unassisted"])


class ReleaseSerializer(s.ModelSerializer[Release]):
    details = ReleaseDetails(read_only=True)
    counts = s.DictField(child=s.IntegerField(), read_only=True)
    download_url = s.SerializerMethodField()

    class Meta:
        model = Release
        fields = read_only_fields = (
            *("number", "name", "created_at", "retracted_at", "details", "counts"),
            *("size", "sha256", "download_url"),
        )

    def get_download_url(self, release: Release) -> str | None:
        place = [release.study.slug, release.number]
        return None if release.retracted_at else reverse("api-release-zip", args=place)


class Releases(StudyAPIView):
    @list_schema("releases", Paged, ReleaseSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The study's releases, oldest first."""
        return page_of(
            request,
            query_of(request, Paged),
            self.study.releases.all(),
            lambda found: ReleaseSerializer(found, many=True).data,
        )

    @extend_schema(request=ReleaseDetails, responses={202: JobSerializer}, tags=["releases"])
    def post(self, request: Request, slug: str) -> Response:
        """Start a release. Follow the job at `Location`; its result has the release's number."""
        details = releases.next_details(self.study, **validated(ReleaseDetails, request.data))
        job = releases.queue_release(self.study, details)
        location = {"Location": reverse("api-job", args=[slug, job.pk])}
        return Response(JobSerializer(job).data, status=202, headers=location)


class OneRelease(StudyAPIView):
    @extend_schema(responses=ReleaseSerializer, tags=["releases"])
    def get(self, request: Request, slug: str, number: int) -> Response:
        """One release, with its counts and checksum."""
        return Response(ReleaseSerializer(releases.find_release(self.study, number)).data)


class ReleaseZip(StudyAPIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY}, tags=["releases"])
    def get(self, request: Request, slug: str, number: int) -> HttpResponseBase:
        """Download a release."""
        return release_response(releases.available_release(self.study, number))

    @extend_schema(responses={204: None}, tags=["releases"])
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Retract a release. Its zip is deleted for good, and its number is not used again."""
        releases.retract(releases.find_release(self.study, number))
        return Response(status=204)
