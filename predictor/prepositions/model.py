"""A trained model. Using one needs NumPy and nothing heavier."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, ranking
from predictor.prepositions.calibration import KNOTS, Calibration
from predictor.prepositions.scorer import Scorer
from predictor.prepositions.suggestions import MAX_SUGGESTIONS, Prediction, worth_suggesting
from predictor.prepositions.table import Table
from predictor.scene import Pair

_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class Model:
    kind: str  # never "auto": the kind that it chose
    prepositions: tuple[str, ...]  # those seen in training, in alphabetical order
    labels: tuple[str, ...]
    counts: Floats  # how often each preposition was ticked in training
    scorer: Scorer
    calibration: Calibration

    def predict(self, pairs: Sequence[Pair], top: int | None = None) -> list[list[Prediction]]:
        """For each pair the prepositions, best first, with the probability of being ticked."""
        order, probabilities = self.rank(pairs)
        order = order[:, :top]
        words = np.array(self.prepositions, object)[order].tolist()
        chances = np.take_along_axis(probabilities, order, axis=1).tolist()
        return [list(map(Prediction, *row)) for row in zip(words, chances, strict=True)]

    def suggest(self, pairs: Sequence[Pair]) -> list[list[Prediction]]:
        """For each pair the few predictions that are worth showing; often fewer than two."""
        return [worth_suggesting(ranked) for ranked in self.predict(pairs, MAX_SUGGESTIONS + 1)]

    def rank(self, pairs: Sequence[Pair]) -> tuple[Integers, Floats]:
        """Two (pairs, prepositions) arrays: columns best first, and each column's probability."""
        table = Table.of(pairs, self.labels)
        scores = np.empty((len(table), len(self.prepositions)))
        # A model file may hold any numbers at all; none of them may come out as NaN.
        with np.errstate(all="ignore"):
            for start in range(0, len(table), _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                scores[rows] = self.scorer.scores(table[rows])
        scores = np.nan_to_num(scores, nan=KNOTS[0])
        order = ranking(scores, self.counts)
        return order, self.calibration.probabilities(scores, order[:, 0])
