"""The endpoints that participants call."""

from typing import cast

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotator.addresses import address_of
from annotator.api import annotating_schema as schema
from annotator.api.authentication import PassAuthentication
from annotator.api.base import validated
from annotator.errors import NotAllowed
from annotator.services import joining, limits
from annotator.services.access import is_in_study
from annotator.services.queue import answering, serving
from annotator.services.queue.answering import Caller


class Join(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(request=schema.Join, responses={201: schema.Joined}, tags=["annotating"])
    def post(self, request: Request, slug: str) -> Response:
        """Join a study with its key. A known `external_id` resumes."""
        fields = validated(schema.Join, request.data)
        address = address_of(request._request)
        with limits.counting_wrong_keys(address):
            study = joining.study_with_key(slug, fields["key"])
        limits.count_join(study, address)
        external_id = fields.get("external_id") or ""
        token = joining.join(study, consent=fields["consent"], external_id=external_id)
        return Response({"token": token}, status=201)


class ParticipantAPIView(APIView):
    authentication_classes = (PassAuthentication,)
    permission_classes = ()

    def caller(self, slug: str | None = None) -> Caller:
        caller = cast(Caller, self.request.auth)
        if slug and not is_in_study(caller, slug):
            raise NotAllowed("This token belongs to another study.")
        return caller


class Next(ParticipantAPIView):
    @extend_schema(request=schema.Ahead, responses=schema.Queue, tags=["annotating"])
    def post(self, request: Request, slug: str) -> Response:
        """The participant's unanswered tasks, with more reserved if they are running low."""
        has_body = request.content_type.startswith("application/json")
        fields = validated(schema.Ahead, request.data) if has_body else {}
        return Response(serving.next_tasks(self.caller(slug).participant_id, **fields))


class Finish(ParticipantAPIView):
    @extend_schema(request=None, responses=schema.Queue, tags=["annotating"])
    def post(self, request: Request, slug: str) -> Response:
        """Stop for good and get the exit. Allowed while the queue says `can_finish`."""
        return Response(serving.finish(self.caller(slug).participant_id))


class Answer(ParticipantAPIView):
    @extend_schema(request=schema.Answer, responses=schema.Queue, tags=["annotating"])
    def put(self, request: Request, task_id: int) -> Response:
        """Answer a task, or correct the answer. Sending the same again changes nothing."""
        fields = validated(schema.Answer, request.data)
        return Response(answering.answer(self.caller(), task_id, **fields))


class Skip(ParticipantAPIView):
    @extend_schema(request=schema.Skip, responses=schema.Queue, tags=["annotating"])
    def post(self, request: Request, task_id: int) -> Response:
        """Skip a pair's unanswered orders, and optionally report a problem with it."""
        fields = validated(schema.Skip, request.data)
        return Response(answering.skip(self.caller(), task_id, **fields))


urlpatterns = [
    path("tasks/<id:task_id>/answer/", Answer.as_view(), name="api-answer"),
    path("tasks/<id:task_id>/skip/", Skip.as_view(), name="api-skip"),
    path("studies/<slug:slug>/next/", Next.as_view(), name="api-next"),
    path("studies/<slug:slug>/finish/", Finish.as_view(), name="api-finish"),
    path("studies/<slug:slug>/participants/", Join.as_view(), name="api-join"),
]
