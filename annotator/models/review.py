"""Reviewers' decisions."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.models.images import Pair


class Decision(models.Model):
    """One entry in the record of who decided what. Never changed afterwards."""

    class Action(models.TextChoices):
        FINAL = "final"
        MORE = "more"
        WITHDRAW = "withdraw"
        RESTORE = "restore"

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="decisions")
    action = models.CharField(max_length=8, choices=Action)
    prepositions = models.TextField(blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    reviewer = models.CharField(max_length=100)  # a pseudonym, which is what exports carry
    decided_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} by {self.reviewer}"
