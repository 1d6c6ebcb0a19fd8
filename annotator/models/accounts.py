"""Researchers' roles, the secrets that let them in, and the counters of rate limits."""

from django.conf import settings
from django.db import models

from annotator.models.studies import Study

_USER = settings.AUTH_USER_MODEL


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    READER = 1
    REVIEWER = 2
    OWNER = 3


class Membership(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(_USER, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_role_a_study")]

    def __str__(self) -> str:
        return f"{self.user} in {self.study}"


class ApiToken(models.Model):
    user = models.ForeignKey(_USER, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name


class SignInLink(models.Model):
    """Signs one user in, once. A link that another user issued is a password reset."""

    user = models.OneToOneField(_USER, models.CASCADE, related_name="sign_in_link")
    issuer = models.ForeignKey(_USER, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class Invitation(models.Model):
    """Gives one person a role in a study or, without a study, the right to create their own."""

    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    invitee = models.CharField(max_length=100)  # only a reminder of whom it was meant for
    issuer = models.ForeignKey(_USER, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for {self.invitee}"


class RateCounter(models.Model):
    """Attempts within one window of a rate limit."""

    key = models.CharField(max_length=64, primary_key=True)  # keyed hash: no address is stored
    count = models.IntegerField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} attempts"
