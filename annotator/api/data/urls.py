"""Addresses of the data endpoints."""

from django.urls import path

from annotator.api.data import jobs, pairs, releases, schema, studies
from annotator.api.data.exports import export_path
from annotator.reports.exports.files import MEDIA_TYPES

_STUDY = "studies/<slug:slug>/"

urlpatterns = [
    *map(export_path, MEDIA_TYPES),
    path("studies/", studies.Studies.as_view(), name="api-studies"),
    path(_STUDY, studies.OneStudy.as_view(), name="api-study"),
    path(f"{_STUDY}images/", studies.Images.as_view(), name="api-images"),
    path(f"{_STUDY}images/<id:image_id>/", studies.OneImage.as_view(), name="api-image"),
    path(f"{_STUDY}pairs/", pairs.Pairs.as_view(), name="api-pairs"),
    path(f"{_STUDY}pairs/<id:pair_id>/", pairs.OnePair.as_view(), name="api-pair"),
    path(f"{_STUDY}answers/", pairs.Answers.as_view(), name="api-answers"),
    path(f"{_STUDY}jobs/", jobs.Jobs.as_view(), name="api-jobs"),
    path(f"{_STUDY}jobs/<id:job_id>/", jobs.OneJob.as_view(), name="api-job"),
    path(f"{_STUDY}releases/", releases.Releases.as_view(), name="api-releases"),
    path(f"{_STUDY}releases/<id:number>/", releases.OneRelease.as_view(), name="api-release"),
    path(
        f"{_STUDY}releases/<id:number>/zip/", releases.ReleaseZip.as_view(), name="api-release-zip"
    ),
    path("schema/", schema.openapi, name="api-schema"),
    path("export.schema.json", schema.export_schema, name="api-export-schema"),
]
