"""Fit a model of a given kind, and calibrate it on images that it has not seen."""

from collections.abc import Sequence

from predictor.prepositions.arrays import log_softmax
from predictor.prepositions.calibration import Calibration
from predictor.prepositions.kinds import AUTO, checked_kind
from predictor.prepositions.model import Model
from predictor.prepositions.paper import PaperScorer
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import Examples
from predictor.scene import Pair


def train(pairs: Sequence[Pair], kind: str = AUTO) -> Model:
    """Learn from the pairs that have prepositions."""
    kind = "prior" if checked_kind(kind) == AUTO else kind
    examples = Examples.of(pairs)
    scorer = SCORERS[kind].fit(examples)
    if isinstance(scorer, PaperScorer):
        scores = log_softmax(scorer.left_out(examples))
    else:
        scores = scorer.scores(examples.table)
    calibration = Calibration.fit(scores, examples.ticks)
    return Model(kind, examples.words, examples.labels, examples.counts, scorer, calibration)
