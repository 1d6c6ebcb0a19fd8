"""The review pages' figures, and reviewers' decisions."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import reviewing_schema as shapes
from annotator.api.base import StudyAPIView, validated
from annotator.api.data.paging import View, query_of
from annotator.errors import Conflict
from annotator.models import Role
from annotator.reports.review.freshness import Freshness
from annotator.reports.review.search import queue_of
from annotator.reports.review.sheets import sheet_of
from annotator.reports.review.stored import Json, read_figures
from annotator.services import adjudicating, checks, judging
from annotator.services.refreshing import refresh_for_viewer

_RETRY_SECONDS = "5"


def _figures_schema(shape: type[shapes.Figures], **more: Any) -> Callable[[View], View]:
    return extend_schema(responses={200: shape, 202: shapes.Pending}, tags=["review"], **more)


class ReviewView(StudyAPIView):
    write_role = Role.REVIEWER

    def figures(self, read: Callable[[Freshness], Json]) -> Response:
        freshness = refresh_for_viewer(self.study, exact=True)
        if review := freshness.review:
            age = {"as_of": review.read_at, "up_to_date": freshness.is_fresh}
            return Response(read(freshness) | age)
        if freshness.error:
            raise Conflict(f"The figures could not be worked out. {freshness.error}")
        message = "The first figures are being worked out. Ask again shortly."
        return Response({"detail": message}, 202, headers={"Retry-After": _RETRY_SECONDS})

    @property
    def reviewer(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user


class Agreement(ReviewView):
    @_figures_schema(shapes.Agreement)
    def get(self, request: Request, slug: str) -> Response:
        """The report of `locative agreement --json`."""
        on_people = ["people"] if self.role >= Role.REVIEWER else []
        return self.figures(lambda _: read_figures(self.study, "headline", "words", *on_people))


class Progress(ReviewView):
    @_figures_schema(shapes.Progress)
    def get(self, request: Request, slug: str) -> Response:
        """How far the study has come, and how fast it is going."""
        return self.figures(lambda _: read_figures(self.study, "progress"))


class Usage(ReviewView):
    @_figures_schema(shapes.Usage)
    def get(self, request: Request, slug: str) -> Response:
        """Counts of prepositions and labels, and where subjects lie for each preposition."""

        def read(_: Freshness) -> Json:
            figures = read_figures(self.study, "usage", "labels", "places")
            del figures["top_labels"]
            return figures

        return self.figures(read)


class Queue(ReviewView):
    read_role = Role.REVIEWER

    @_figures_schema(shapes.ReviewQueue, parameters=[shapes.QueueQuery])
    def get(self, request: Request, slug: str) -> Response:
        """The pairs that wait for a reviewer."""
        query = query_of(request, shapes.QueueQuery)
        part = slice(query["skip"], query["skip"] + query["limit"])

        def read(freshness: Freshness) -> Json:
            found = queue_of(self.study, freshness, query["queue"])
            return {"count": len(found), "pairs": found[part]}

        return self.figures(read)


class Decisions(ReviewView):
    @extend_schema(request=shapes.Verdict, responses={201: shapes.Decided}, tags=["review"])
    def post(self, request: Request, slug: str, pair_id: int) -> Response:
        """Set a pair's final answer, ask for more answers or withdraw it; or undo that."""
        pair = sheet_of(self.study, pair_id).pair
        verdict = validated(shapes.Verdict, request.data)
        decision = adjudicating.decide(pair, self.reviewer, **verdict)
        return Response(shapes.Decided(decision).data, 201)


class Check(ReviewView):
    @extend_schema(request=shapes.Check, responses={204: None}, tags=["review"])
    def put(self, request: Request, slug: str, pair_id: int) -> Response:
        """Make both orders gold or practice, and set this order's key."""
        pair = sheet_of(self.study, pair_id).pair
        given = validated(shapes.Check, request.data)
        role = given.pop("role")
        checks.mark_check(pair, self.reviewer, role, checks.Key(**given))
        return Response(status=204)


class Exclusions(ReviewView):
    @extend_schema(request=shapes.Exclusion, responses={204: None}, tags=["review"])
    def post(self, request: Request, slug: str) -> Response:
        """Leave an annotator's answers out of every figure and export, or take them in again."""
        given = validated(shapes.Exclusion, request.data)
        person = judging.annotator_of(self.study, pseudonym=given["annotator"])
        judging.set_excluded(person, given["excluded"], given["reason"])
        return Response(status=204)


_endpoints = [
    path("agreement/", Agreement.as_view(), name="api-agreement"),
    path("progress/", Progress.as_view(), name="api-progress"),
    path("usage/", Usage.as_view(), name="api-usage"),
    path("adjudication/", Queue.as_view(), name="api-adjudication"),
    path("pairs/<id:pair_id>/decisions/", Decisions.as_view(), name="api-decisions"),
    path("pairs/<id:pair_id>/check/", Check.as_view(), name="api-check"),
    path("exclusions/", Exclusions.as_view(), name="api-exclusions"),
]

urlpatterns = [path("studies/<slug:slug>/", include(_endpoints))]
