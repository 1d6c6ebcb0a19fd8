"""The people who annotate, and the passes that let them in."""

from django.db import models
from django.db.models import Q

from annotator.models.studies import ConsentText, Study


class Participant(models.Model):
    class Stage(models.TextChoices):
        PRACTICE = "practice"
        WORKING = "working"
        FINISHED = "finished"  # left by their own choice
        SCREENED_OUT = "screened_out"

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants", db_index=False)
    pseudonym = models.CharField(max_length=100)
    external_id = models.CharField(max_length=200, blank=True)  # for owners' eyes only
    simulated = models.BooleanField(default=False)
    consent = models.ForeignKey(ConsentText, models.RESTRICT, null=True, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)  # also the time of consent
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.PRACTICE)
    outcome = models.CharField(max_length=12, blank=True)  # the exit they were last shown

    excluded = models.BooleanField(default=False)
    exclusion_reason = models.CharField(max_length=500, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)  # implies excluded, for good

    # Kept by services.queue, so that no request has to count this person's tasks.
    answered = models.PositiveIntegerField(default=0)  # ordered pairs, gold included
    pairs_held = models.PositiveIntegerField(default=0)  # unordered, answered or reserved
    edits = models.PositiveIntegerField(default=0)  # answers, corrections and skips
    fresh_cursor = models.BigIntegerField(default=0)
    returned_cursor = models.BigIntegerField(default=0)
    last_seen = models.DateTimeField(null=True, blank=True)
    reserved_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "pseudonym"], name="one_pseudonym"),
            models.UniqueConstraint(
                fields=["study", "external_id"],
                condition=~Q(external_id=""),
                name="one_participant_an_id",
            ),
        ]
        indexes = [
            models.Index(
                fields=["reserved_until"],
                condition=Q(reserved_until__isnull=False),
                name="participant_reservations",
            )
        ]

    def __str__(self) -> str:
        return self.pseudonym


class Pass(models.Model):
    """One browser's or script's token. An id is only a claim, so each claim gets its own."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="passes")
    digest = models.CharField(max_length=64, unique=True)
    is_first = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "passes"

    def __str__(self) -> str:
        return f"Pass {self.pk}"
