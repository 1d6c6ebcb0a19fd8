"""One ordered pair put to one participant, and their answer to it."""

from typing import Any, Self

from django.db import models
from django.db.models import Q

from annotator.models.images import Pair
from annotator.models.participants import Participant
from annotator.models.studies import Study


class TaskQuerySet(models.QuerySet["Task"]):
    def answers(self) -> Self:
        """Answers to real work: no skips, practice or gold checks, nothing withdrawn."""
        return self.filter(
            state=Task.State.ANSWERED, kind=Task.Kind.WORK, participant__withdrawn_at=None
        )

    def counted(self) -> Self:
        """The answers that figures and models rest on."""
        return self.answers().filter(participant__excluded=False).exclude(pair__role="withdrawn")

    def gold_scores(self, by: str) -> dict[Any, tuple[int, int]]:
        """For each value of the field ``by``, the gold checks right and answered."""
        checks = self.filter(kind=Task.Kind.GOLD, state=Task.State.ANSWERED)
        scores = checks.values_list(by).annotate(
            right=models.Count("pk", filter=Q(correct=True)), answered=models.Count("correct")
        )
        return {key: (right, answered) for key, right, answered in scores}

    def unassisted(self) -> Self:
        return self.exclude(arm=Task.Arm.ASSISTED)


class Task(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        SKIPPED = "skipped"
        RELEASED = "released"  # expired, and back in the pool

    class Kind(models.TextChoices):
        WORK = "work"
        GOLD = "gold"
        PRACTICE = "practice"

    class Arm(models.TextChoices):
        PLAIN = "plain"  # there was nothing to suggest
        ASSISTED = "assisted"
        CONTROL = "control"  # there were suggestions, held back at random

    class Problem(models.TextChoices):
        WRONG_BOX = "wrong_box"
        WRONG_LABEL = "wrong_label"
        UNSUITABLE = "unsuitable", "Unsuitable photo"

    study = models.ForeignKey(Study, models.CASCADE, related_name="tasks")
    participant = models.ForeignKey(
        Participant, models.CASCADE, related_name="tasks", db_index=False
    )
    pair = models.ForeignKey(Pair, models.RESTRICT, related_name="tasks")
    kind = models.CharField(max_length=8, choices=Kind, db_default=Kind.WORK)
    state = models.CharField(max_length=8, choices=State, db_default=State.OPEN)
    turn = models.BigIntegerField(db_default=0)  # orders one participant's open tasks

    # The model's choice when the task was reserved, as JSON: [[preposition, probability], ...].
    arm = models.CharField(max_length=8, choices=Arm, db_default=Arm.PLAIN)
    suggestions = models.TextField(blank=True, db_default="")

    prepositions = models.TextField(blank=True, db_default="")  # see models.words
    best = models.TextField(blank=True, db_default="")
    seconds = models.FloatField(null=True, blank=True)
    late = models.BooleanField(db_default=False)  # came after its place was refilled
    correct = models.BooleanField(null=True, blank=True)  # gold and practice only
    tries = models.PositiveSmallIntegerField(db_default=0)
    problem = models.CharField(max_length=12, choices=Problem, blank=True, db_default="")
    note = models.TextField(blank=True, db_default="")
    answered_at = models.DateTimeField(null=True, blank=True)  # or skipped
    changed_at = models.DateTimeField(null=True, blank=True)  # the last correction, or the same
    revision = models.BigIntegerField(db_default=0)  # the sender's, to spot stale retries
    pass_number = models.BigIntegerField(null=True, blank=True)  # only it may correct the answer

    objects = TaskQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "pair"], name="one_task_a_person"),
            models.CheckConstraint(
                condition=~Q(state="answered", prepositions=""), name="answer_has_words"
            ),
        ]
        indexes = [
            models.Index(
                fields=["study", "participant"], condition=Q(state="open"), name="task_open"
            ),
            models.Index(fields=["study", "pair"], condition=~Q(problem=""), name="task_problems"),
        ]

    def __str__(self) -> str:
        return f"Task {self.pk}"
