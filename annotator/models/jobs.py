"""Background work. The row is the truth; a broker only says "look at this row"."""

from django.db import models
from django.db.models import Q, QuerySet

from annotator.models.studies import Study


class Job(models.Model):
    class Kind(models.TextChoices):
        IMPORT = "import"
        TRAIN = "train"
        SUGGEST = "suggest"
        REVIEW = "review"
        RELEASE = "release"
        COPY = "copy"
        DELETE = "delete"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (State.QUEUED, State.RUNNING)

    study = models.ForeignKey(Study, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=Kind)
    arguments = models.JSONField(default=dict, blank=True)
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)

    step = models.CharField(max_length=200, blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)  # 0 where unknown
    result = models.JSONField(default=dict, blank=True)
    error = models.TextField(blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    alive_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["study", "kind"], condition=Q(state="running"), name="one_run_at_a_time"
            )
        ]
        indexes = [models.Index(fields=["state"], name="job_states")]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.state in self.PENDING


def studies_being_deleted() -> "QuerySet[Job, int]":
    """Their ids. Should the job fail, its study shows again, and can be deleted anew."""
    deletions = Job.objects.filter(state__in=Job.PENDING, kind=Job.Kind.DELETE)
    return deletions.values_list("study_id", flat=True)
