"""A study: its settings, its design, and the counters of its queue."""

import secrets
from functools import cached_property
from typing import Any, ClassVar

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from annotator.links import absolute_url
from predictor.sentences import Phrasing
from predictor.vocabulary import Vocabulary, preset

_LANGUAGE_CODE = RegexValidator(
    r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?\Z", "Give a language code, such as en, fr or pt-BR."
)
_PARAMETER_NAME = RegexValidator(
    r"^[A-Za-z0-9_.-]+\Z", "Give only the parameter's name, such as PROLIFIC_PID."
)


def random_key() -> str:
    return secrets.token_hex(12)


def default_vocabulary() -> dict[str, Any]:
    return preset().to_dict()


def between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    class Suggestions(models.TextChoices):
        OFF = "off"
        ON = "on"

    class Consensus(models.TextChoices):
        ANY = "any"
        MAJORITY = "majority"
        WEIGHTED = "weighted"

    class Entry(models.TextChoices):
        LINK = "link"
        INVITATION = "invitation"

    class Platform(models.TextChoices):
        PROLIFIC = "prolific"
        SONA = "sona", "SONA"
        CONNECT = "connect", "CloudResearch Connect"

    slug = models.SlugField(max_length=60, unique=True)
    title = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(auto_now_add=True)
    simulated = models.BooleanField(default=False, editable=False)
    # The steps of the set-up checklist that only a person can tick off.
    steps_done = models.JSONField(default=list, blank=True, editable=False)
    # Changes with every save, so that each process can cache the study safely.
    revision = models.CharField(max_length=24, default=random_key, editable=False)

    answers_per_pair = models.PositiveIntegerField(default=3, validators=between(1, 1000))
    objects_per_image = models.PositiveIntegerField(
        null=True, blank=True, validators=between(2, 1000)
    )
    max_pairs_per_image = models.PositiveIntegerField(default=10, validators=between(1, 10_000))
    pairs_per_participant = models.PositiveIntegerField(
        null=True, blank=True, validators=between(1, 1_000_000)
    )
    reservation_minutes = models.FloatField(default=10, validators=between(0.01, 1440))
    suggestions = models.CharField(max_length=3, choices=Suggestions, default=Suggestions.OFF)
    control_share = models.FloatField(default=0.2, validators=between(0, 1))
    consensus = models.CharField(max_length=10, choices=Consensus, default=Consensus.MAJORITY)
    gold_share = models.FloatField(default=0.1, validators=between(0, 0.5))
    # The share of practice sentences to get right; at 0, nobody is screened out.
    practice_pass_share = models.FloatField(default=0, validators=between(0, 1))

    vocabulary_data = models.JSONField(default=default_vocabulary)
    language = models.CharField(max_length=12, default="en", validators=[_LANGUAGE_CODE])
    sentence = models.CharField(max_length=300, default=Phrasing().template)
    label_names = models.JSONField(default=dict, blank=True)
    ask_best = models.BooleanField(default=False)
    instructions = models.TextField(blank=True, max_length=20_000)
    consent = models.TextField(blank=True, max_length=50_000)

    entry = models.CharField(max_length=10, choices=Entry, default=Entry.LINK)
    join_key = models.CharField(max_length=24, default=random_key, editable=False)
    platform = models.CharField(max_length=10, choices=Platform, blank=True)
    id_parameter = models.CharField(max_length=60, blank=True, validators=[_PARAMETER_NAME])
    completion_url = models.CharField(max_length=1000, blank=True)
    completion_code = models.CharField(max_length=100, blank=True)
    no_consent_url = models.CharField(max_length=1000, blank=True)
    no_consent_code = models.CharField(max_length=100, blank=True)
    screened_out_url = models.CharField(max_length=1000, blank=True)
    screened_out_code = models.CharField(max_length=100, blank=True)
    no_work_url = models.CharField(max_length=1000, blank=True)
    no_work_code = models.CharField(max_length=100, blank=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        self.revision = random_key()
        if options.get("update_fields"):
            options["update_fields"] = {*options["update_fields"], "revision"}
        self.__dict__.pop("vocabulary", None)
        self.__dict__.pop("phrasing", None)
        is_new = self._state.adding
        super().save(**options)
        if is_new:
            Ledger.objects.create(study=self)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.from_dict(self.vocabulary_data)

    @cached_property
    def phrasing(self) -> Phrasing:
        return Phrasing(self.sentence, self.language, self.label_names)

    @property
    def join_url(self) -> str:
        return absolute_url(f"/join/{self.slug}/{self.join_key}/")


class Ledger(models.Model):
    """A study's counters. Whoever changes the places of its pairs locks this row first."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="ledger")
    tickets = models.BigIntegerField(default=0)  # the last queue position handed out
    last_returned = models.BigIntegerField(default=0)  # the last one in the returned lane
    pair_count = models.BigIntegerField(default=0)  # ordered pairs
    participant_count = models.BigIntegerField(default=0)
    edits = models.BigIntegerField(default=0)  # changes to results, other than answering

    def __str__(self) -> str:
        return f"Ledger of study {self.pk}"


class ConsentText(models.Model):
    """A wording of the consent form that somebody agreed to."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="consent_texts")
    version = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["study", "version"], name="one_consent_version")
        ]

    def __str__(self) -> str:
        return f"Consent version {self.version}"
