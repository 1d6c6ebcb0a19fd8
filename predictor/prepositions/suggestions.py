"""Which of a model's predictions are worth showing to an annotator."""

from collections.abc import Sequence
from typing import NamedTuple

from predictor.vocabulary import NONE

MAX_SUGGESTIONS = 4
FIRST_AT_LEAST = 0.2
# A word raises the expected F1 of a set when its probability is over half that F1, about 0.6.
OTHERS_AT_LEAST = 0.3


class Prediction(NamedTuple):
    preposition: str
    probability: float  # that a person ticks it; a pair's probabilities need not sum to one


def worth_suggesting(ranked: Sequence[Prediction]) -> list[Prediction]:
    """From none to four words, as confidence allows. NONE is discouraged, so never suggested."""
    if not ranked or ranked[0].preposition == NONE or ranked[0].probability < FIRST_AT_LEAST:
        return []
    others = (p for p in ranked[1:] if p.probability >= OTHERS_AT_LEAST and p.preposition != NONE)
    return [ranked[0], *others][:MAX_SUGGESTIONS]
