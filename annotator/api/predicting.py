"""Models and predictions."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import predicting_schema as shapes
from annotator.api.base import StudyAPIView, validated
from annotator.api.data.jobs import JobSerializer
from annotator.api.data.paging import Paged, page_of, paged, query_of
from annotator.api.wire import RecordsParser
from annotator.attachments import download
from annotator.models import Role
from annotator.models.predictions import ModelState
from annotator.reports import predictions
from annotator.services import model_choice
from annotator.services.access import study_for
from predictor.errors import InputError
from predictor.formats.records import pair_from_record
from predictor.formats.values import mapping, naming
from predictor.scene import Pair


class Predict(StudyAPIView):
    write_role = Role.READER  # it changes nothing
    parser_classes = (RecordsParser,)

    @extend_schema(
        parameters=[shapes.PredictQuery],
        request={"application/json": shapes.PAIRS_TO_RANK},
        responses=shapes.RankingSerializer(many=True),
        tags=["models"],
    )
    def post(self, request: Request, slug: str) -> Response:
        """Rank prepositions for a list of pair records. 409 while the study has no model."""
        query, pairs = query_of(request, shapes.PredictQuery), _pairs(request.data)
        model = predictions.model_of(predictions.find_version(self.study, query.get("version")))
        return Response(list(predictions.ranked_records(model, pairs, query.get("top"))))


class Versions(StudyAPIView):
    @extend_schema(parameters=[Paged], responses=paged(shapes.VersionSerializer), tags=["models"])
    def get(self, request: Request, slug: str) -> Response:
        """The study's model versions, oldest first."""
        return page_of(
            request,
            query_of(request, Paged),
            self.study.model_versions.all(),
            lambda found: shapes.VersionSerializer(found, many=True).data,
        )

    @extend_schema(request=None, responses={202: JobSerializer}, tags=["models"])
    def post(self, request: Request, slug: str) -> Response:
        """Retrain now. Follow the job at the address in the reply's `Location` header."""
        job = model_choice.retrain(self.study)
        location = {"Location": f"/api/studies/{slug}/jobs/{job.pk}/"}
        return Response(JobSerializer(job).data, status=202, headers=location)


class VersionFile(StudyAPIView):
    @extend_schema(
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY}, tags=["models"]
    )
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        """A version's model file, for `locative predict --model` or the Python library."""
        content = predictions.file_of(predictions.find_version(self.study, number))
        return download(f"{slug}-{number}.model", content, "application/octet-stream")


class ModelInUse(StudyAPIView):
    @extend_schema(responses=shapes.StateSerializer, tags=["models"])
    def get(self, request: Request, slug: str) -> Response:
        """The version in use, and the figures of the model page."""
        state, failure = ModelState.of(self.study), predictions.last_failure(self.study)
        report = predictions.model_report(self.study, self.role)
        return Response(
            {
                "kind": state.kind,
                "in_use": state.in_use and shapes.VersionSerializer(state.in_use).data,
                "frozen": state.frozen,
                "trusted": state.trusted,
                "failure": failure and failure.error,
                "figures": report and report.figures,
            }
        )

    @extend_schema(
        request=shapes.ChoiceSerializer, responses=shapes.StateSerializer, tags=["models"]
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Pin a kind, go back to a version, or borrow another study's model: one at a time."""
        match list(validated(shapes.ChoiceSerializer, request.data).items()):
            case []:
                pass
            case [("kind", kind)]:
                model_choice.pin_kind(self.study, kind)
            case [("version", number)]:
                model_choice.use_version(self.study, number)
            case [("borrow_from", lender)]:
                model_choice.borrow(self.study, study_for(request.user, lender)[0])
            case _:
                raise InputError("Give one of “kind”, “version” and “borrow_from” at a time.")
        return self.get(request, slug)


def _pairs(records: Any) -> list[Pair]:
    if not isinstance(records, list):
        raise InputError("Send a list of pair records.")
    if len(records) > shapes.MAX_PAIRS:
        raise InputError(f"Send at most {shapes.MAX_PAIRS:,} pairs at a time.")
    pairs = []
    for place, record in enumerate(records, 1):
        with naming(f"Pair {place}"):
            fields = mapping(record, "the record")
            asked = {name: fields.get(name) for name in ("width", "height", "subject", "object")}
            pairs.append(pair_from_record(asked | {"image": fields.get("image", str(place))}))
    return pairs


_STUDY = "studies/<slug:slug>/"
urlpatterns = [
    path(f"{_STUDY}predict/", Predict.as_view(), name="api-predict"),
    path(f"{_STUDY}model/", ModelInUse.as_view(), name="api-model"),
    path(f"{_STUDY}models/", Versions.as_view(), name="api-models"),
    path(f"{_STUDY}models/<id:number>/file/", VersionFile.as_view(), name="api-model-file"),
]
