"""Background work and its progress."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import StudyAPIView
from annotator.api.data.paging import Paged, list_schema, only, page_of, query_of
from annotator.errors import NotFound
from annotator.models import Job, Role, Study


class JobQuery(Paged):
    kind = s.ChoiceField(Job.Kind.choices, required=False)
    state = s.ChoiceField(Job.State.choices, required=False)


class JobSerializer(s.ModelSerializer[Job]):
    result = s.DictField(read_only=True)

    class Meta:
        model = Job
        fields = read_only_fields = (
            *("id", "kind", "state", "step", "done", "total", "result", "error"),
            *("created_at", "started_at", "finished_at"),
        )


class Jobs(StudyAPIView):
    @list_schema("jobs", JobQuery, JobSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The study's jobs, oldest first. Only owners see imports."""
        query = query_of(request, JobQuery)
        jobs = _jobs(self.study, self.role).filter(**only(query, "kind", "state"))
        return page_of(request, query, jobs, lambda found: JobSerializer(found, many=True).data)


class OneJob(StudyAPIView):
    @extend_schema(responses=JobSerializer, tags=["jobs"])
    def get(self, request: Request, slug: str, job_id: int) -> Response:
        """A job's progress, and its result once it is done."""
        if job := _jobs(self.study, self.role).filter(pk=job_id).first():
            return Response(JobSerializer(job).data)
        raise NotFound("This study has no such job.")


def _jobs(study: Study, role: Role) -> QuerySet[Job]:
    return study.jobs.all() if role == Role.OWNER else study.jobs.exclude(kind=Job.Kind.IMPORT)
