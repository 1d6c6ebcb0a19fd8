"""What every kind of model has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from predictor.prepositions.arrays import Floats, Integers
from predictor.prepositions.table import Examples, Table

# An axis has a fixed length, or a name that must mean one length throughout a scorer.
Shape = tuple[int | str, ...]

_FOLDS = 4
_RARE_SHARE = 0.004  # a word this rare has its odds doubled
_MAX_FAVOUR = 5


class HeldOut(NamedTuple):
    """Scores for some training rows, each from a fit that never saw the row's image."""

    rows: Integers
    scores: Floats


class Scorer(ABC):
    """A frozen dataclass of arrays, so that a file can hold it without code."""

    SHAPES: ClassVar[dict[str, Shape]]

    @classmethod
    @abstractmethod
    def fit(cls, examples: Examples) -> Self: ...

    @abstractmethod
    def scores(self, table: Table) -> Floats:
        """Log probabilities, not yet calibrated: (n, words)."""

    @classmethod
    def fit_and_hold_out(cls, examples: Examples) -> tuple[Self, HeldOut]:
        folds, scores = examples.folds(_FOLDS), np.zeros(examples.ticks.shape)
        rows = np.arange(len(examples) if folds.any() else 0)
        for fold in np.unique(folds[rows]):
            fitted = cls.fit(examples[folds != fold])
            scores[folds == fold] = fitted.scores(examples.table[folds == fold])
        return cls.fit(examples), HeldOut(rows, scores[rows])

    def check(self) -> None:  # noqa: B027
        """Raise ValueError if arrays read from a file, of the right shapes, still do not fit."""


@dataclass(frozen=True)
class Commonest(Scorer):
    """The baseline: the same ranking for every pair."""

    shares: Floats

    SHAPES = {"shares": ("words",)}

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls(examples.shares)

    def scores(self, table: Table) -> Floats:
        return np.tile(np.log(self.shares), (len(table), 1))


def favouring_rare_words(probabilities: Floats, shares: Floats) -> Floats:
    """Log scores that give rare words a chance of being ranked at all.

    Ranking by p(1 + k / share) is the best trade of Acc_A for Acc_B; so small a k costs almost
    no Acc_A. It acts on the odds, so that the result stays below one.
    """
    favoured = probabilities * np.minimum(1 + _RARE_SHARE / shares, _MAX_FAVOUR)
    return np.log(favoured / (favoured + 1 - probabilities) + 1e-12)
