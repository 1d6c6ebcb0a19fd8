"""What the review job found, and what reviewers decided."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.models.images import Pair
from annotator.models.participants import Participant
from annotator.models.studies import Study
from annotator.models.words import split_words


class Review(models.Model):
    """The state of the study that its stored figures show."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    version = models.BigIntegerField()  # see reports.versions
    edits = models.BigIntegerField()  # the ledger's part of that version
    design = models.CharField(max_length=64)  # a digest of the settings that figures depend on
    last_decision = models.BigIntegerField()
    read_at = models.DateTimeField()
    seconds = models.FloatField()  # what the figures cost
    size = models.BigIntegerField()  # pairs and answers

    def __str__(self) -> str:
        return f"Review of study {self.pk}"


class Figure(models.Model):
    """One part of the job's results, so that a page reads no more than it shows."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="figures", db_index=False)
    name = models.CharField(max_length=250)
    digest = models.CharField(max_length=32)
    packed = models.BinaryField()  # see reports.review.stored

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_figure_a_name")]

    def __str__(self) -> str:
        return self.name


class Scorecard(models.Model):
    """One annotator's quality. The columns are what the table of annotators sorts by."""

    participant = models.OneToOneField(
        Participant, models.CASCADE, primary_key=True, related_name="scorecard"
    )
    study = models.ForeignKey(Study, models.CASCADE, related_name="scorecards", db_index=False)
    flags = models.PositiveSmallIntegerField()
    answers = models.PositiveIntegerField()
    agreement = models.FloatField(null=True)
    gold_share = models.FloatField(null=True)
    median_seconds = models.FloatField(null=True)
    none_share = models.FloatField(null=True)
    sameness = models.FloatField(null=True)
    contradict_share = models.FloatField(null=True)
    details = models.JSONField()

    class Meta:
        # Covers every sort, so that a large crowd is ranked without reading its rows.
        indexes = [
            models.Index(
                fields=[
                    *("study", "-flags", "agreement", "participant", "answers", "gold_share"),
                    *("median_seconds", "none_share", "sameness", "contradict_share"),
                ],
                name="scorecard_order",
            )
        ]

    def __str__(self) -> str:
        return f"Scorecard of participant {self.pk}"

    @property
    def flag_kinds(self) -> list[str]:
        return [flag["kind"] for flag in self.details["flags"]]


class Reviewer(models.Model):
    """The pseudonym under which a user's decisions are recorded and exported."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="reviewers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    pseudonym = models.CharField(max_length=100)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "user"], name="one_reviewer_a_user"),
            models.UniqueConstraint(fields=["study", "pseudonym"], name="one_reviewer_a_name"),
        ]

    def __str__(self) -> str:
        return self.pseudonym


class Decision(models.Model):
    """One entry in the record of who decided what. Never changed afterwards."""

    class Action(models.TextChoices):
        FINAL = "final", "Set the final answer"
        REOPEN = "reopen", "Removed the final answer"
        MORE = "more", "Asked for more answers"
        WITHDRAW = "withdraw", "Withdrew the pair"
        RESTORE = "restore", "Made it ordinary work again"
        DISMISS = "dismiss", "Dismissed the reports"
        GOLD = "gold", "Made it a gold check"
        PRACTICE = "practice", "Made it a practice pair"

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="decisions")
    action = models.CharField(max_length=8, choices=Action)
    prepositions = models.TextField(blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    reviewer = models.CharField(max_length=100)  # a pseudonym, which is what exports carry
    decided_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} by {self.reviewer}"

    @property
    def words(self) -> tuple[str, ...]:
        return split_words(self.prepositions)
