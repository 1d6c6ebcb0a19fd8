"""What every kind of model has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from predictor.prepositions.arrays import Floats
from predictor.prepositions.table import Examples, Table

# An axis has a fixed length, or a name that must mean one length throughout a scorer.
Shape = tuple[int | str, ...]


class Scorer(ABC):
    """A frozen dataclass of arrays, so that a file can hold it without code."""

    SHAPES: ClassVar[dict[str, Shape]]

    @classmethod
    @abstractmethod
    def fit(cls, examples: Examples) -> Self: ...

    @abstractmethod
    def scores(self, table: Table) -> Floats:
        """Log probabilities, not yet calibrated: (n, words)."""


@dataclass(frozen=True)
class Commonest(Scorer):
    """The baseline: the same ranking for every pair."""

    shares: Floats

    SHAPES = {"shares": ("words",)}

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls((examples.counts + 0.5) / (len(examples) + 1))

    def scores(self, table: Table) -> Floats:
        return np.tile(np.log(self.shares), (len(table), 1))
