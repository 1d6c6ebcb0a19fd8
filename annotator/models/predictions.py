"""What the predictor made of a study."""

from django.db import models

from annotator.models.images import Pair
from annotator.models.studies import Study
from predictor.prepositions.kinds import AUTO


class ModelVersion(models.Model):
    """A trained model, with how it did when it was made. Never changed afterwards."""

    class Verdict(models.TextChoices):
        ADOPTED = "adopted", "Put in use"
        BORROWED = "borrowed"
        WORSE = "worse", "Worse on held-out images"
        UNPROVEN = "unproven", "Too little evidence to replace the one in use"
        KEPT_OUT = "kept_out", "Another version or kind was chosen by hand"

    study = models.ForeignKey(Study, models.CASCADE, related_name="model_versions", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    created_at = models.DateTimeField(auto_now_add=True)
    digest = models.CharField(max_length=64)  # SHA-256 of its file
    verdict = models.CharField(max_length=10, choices=Verdict)
    borrowed_from = models.CharField(max_length=100, blank=True)
    answers = models.PositiveIntegerField()  # that it learned from
    assisted_answers = models.PositiveIntegerField(default=0)  # of those
    beats_commonest = models.BooleanField()

    # Acc_A(1) on the answers that the held-out images had at the time.
    held_out_answers = models.PositiveIntegerField(default=0)
    accuracy = models.FloatField(null=True, blank=True)
    previous_accuracy = models.FloatField(null=True, blank=True)  # of the version then in use
    commonest_accuracy = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "number"], name="one_model_a_number")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"


class ModelFile(models.Model):
    """Apart from its version, so that listing versions never reads megabytes."""

    version = models.OneToOneField(
        ModelVersion, models.CASCADE, primary_key=True, related_name="file"
    )
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"File of model {self.pk}"


class ModelState(models.Model):
    """Which model a study uses, and what its schedule last saw."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    kind = models.CharField(max_length=30, default=AUTO)  # what retraining fits
    in_use = models.ForeignKey(
        ModelVersion, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    frozen = models.BooleanField(default=False)  # chosen by hand, so never replaced by itself
    trusted = models.BooleanField(default=False)  # good enough to be shown to annotators

    tried_answers = models.PositiveIntegerField(default=0)
    tried_exclusions = models.BigIntegerField(default=0)
    suggested_from = models.CharField(max_length=100, blank=True)  # see services.suggesting

    def __str__(self) -> str:
        return f"Model state of study {self.pk}"

    @classmethod
    def of(cls, study: Study) -> "ModelState":
        """The stored state, or an unsaved one where nothing has happened yet."""
        return cls.objects.select_related("in_use").filter(pk=study.pk).first() or cls(study=study)


class ModelReport(models.Model):
    """The model page's figures, from the last training run."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    figures = models.JSONField()
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Model report of study {self.pk}"


class Suggestion(models.Model):
    """What a task on this pair would show. Reserving a task copies it."""

    pair = models.OneToOneField(Pair, models.CASCADE, primary_key=True, related_name="suggestion")
    ranked = models.TextField()  # JSON: [[preposition, probability], ...], best first

    def __str__(self) -> str:
        return self.ranked
