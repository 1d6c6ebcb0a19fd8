"""What the predictor made of a study."""

from django.db import models

from annotator.models.images import Pair


class Suggestion(models.Model):
    """What a task on this pair would show. Reserving a task copies it."""

    pair = models.OneToOneField(Pair, models.CASCADE, primary_key=True, related_name="suggestion")
    ranked = models.TextField()  # JSON: [[preposition, probability], ...], best first

    def __str__(self) -> str:
        return self.ranked
