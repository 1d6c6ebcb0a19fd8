"""Personal invitations to take part."""

from django.db import models

from annotator.links import absolute_url
from annotator.models.participants import Participant
from annotator.models.studies import Study, random_key


class PersonalLink(models.Model):
    """A link that always leads to the same participant."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="personal_links")
    key = models.CharField(max_length=24, default=random_key, unique=True, editable=False)
    # On first use it becomes the participant's id, so that a withdrawal erases the only copy.
    pending_name = models.CharField(max_length=200, blank=True)
    participant = models.ForeignKey(
        Participant, models.CASCADE, null=True, blank=True, related_name="personal_links"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Personal link {self.pk}"

    @property
    def name(self) -> str:
        return self.participant.external_id if self.participant else self.pending_name

    @property
    def url(self) -> str:
        return absolute_url(f"/invited/{self.key}/")
