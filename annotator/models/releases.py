"""Frozen, citable copies of a study."""

from typing import Any

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotator.models.jobs import Job
from annotator.models.studies import Study


class Release(models.Model):
    """A zip that never changes. A retracted one loses its file and keeps its number."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="releases", db_index=False)
    number = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField()
    details = models.JSONField()  # what was asked for: see reports.releases.details
    counts = models.JSONField()
    file = models.CharField(max_length=200, blank=True)  # the zip's name in storage
    size = models.BigIntegerField()
    sha256 = models.CharField(max_length=64)
    retracted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "number"], name="one_release_a_number")
        ]

    def __str__(self) -> str:
        return f"Release {self.number}"

    @property
    def name(self) -> str:
        return release_name(self.study, self.number)


def release_name(study: Study, number: int) -> str:
    return f"{study.slug}-v{number}"


@receiver(post_delete, sender=Release)
def _delete_zip(instance: Release, **_: Any) -> None:
    if name := instance.file:
        transaction.on_commit(lambda: default_storage.delete(name))
