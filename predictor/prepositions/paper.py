"""The prior, likelihood and naive Bayes models of Muscat and Belz (2015), as published.

Each (pair, ticked preposition) is one training instance. Every part comes from sums, so
``left_out`` scores each pair without its own image and never refits.
"""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from predictor.prepositions.arrays import (
    Floats,
    Integers,
    log_softmax,
    look_up,
    sum_by,
    sum_elsewhere,
)
from predictor.prepositions.features import SECTORS, measurements, sectors
from predictor.prepositions.scorer import HeldOut, Scorer
from predictor.prepositions.table import Examples, Table

VARIANCE_FLOOR = 1e-4
DENSITY_FLOOR = 0.03
BINS = 10
IMPOSSIBLE = -1e300  # the log score of a word with no instance; finite, so that sums stay numbers

# The columns of a word's sums: F1 to F4, their squares, F5's bins and F6's sectors.
_SUMS, _SQUARES, _BINS, _SECTORS = slice(0, 4), slice(4, 8), slice(8, 18), slice(18, 22)
_LEAST_SQUARES_CUBIC = np.linalg.pinv(np.vander((np.arange(BINS) + 0.5) / BINS, 4))
_GRID = np.vander((np.arange(50) + 0.5) / 50, 4)


class PaperScorer(Scorer):
    @classmethod
    @abstractmethod
    def left_out(cls, examples: Examples) -> Floats:
        """Each row's scores from a fit to all other images, up to a constant for the row."""

    @classmethod
    def fit_and_hold_out(cls, examples: Examples) -> tuple[Self, HeldOut]:
        rows = np.arange(len(examples) if len(examples.image_names) > 1 else 0)
        return cls.fit(examples), HeldOut(rows, log_softmax(cls.left_out(examples)[rows]))


@dataclass(frozen=True)
class Prior(PaperScorer):
    """P(preposition | subject's label, object's label), add-one."""

    keys: Integers
    counts: Floats

    SHAPES = {"keys": ("keys",), "counts": ("keys", "words")}

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        keys, groups = np.unique(examples.table.label_pairs, return_inverse=True)
        return cls(keys, sum_by(groups, examples.ticks, len(keys)))

    def scores(self, table: Table) -> Floats:
        return log_softmax(np.log1p(look_up(self.keys, self.counts, table.label_pairs)))

    @classmethod
    def left_out(cls, examples: Examples) -> Floats:
        return np.log1p(sum_elsewhere(examples.table.label_pairs, examples.images, examples.ticks))


@dataclass(frozen=True)
class Likelihood(PaperScorer):
    """The product of P(F1 | preposition) to P(F6 | preposition)."""

    sums: Floats

    SHAPES = {"sums": ("words", _SECTORS.stop)}

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        terms = _terms(measurements(examples.table), sectors(examples.table))
        return cls(np.array([terms[ticked].sum(axis=0) for ticked in examples.ticks.T]))

    def scores(self, table: Table) -> Floats:
        return log_softmax(self._each_word(measurements(table), sectors(table)))

    def _each_word(self, values: Floats, sector: Integers) -> Floats:
        words = range(len(self.sums))
        return np.column_stack([_log_density(self.sums, word, values, sector) for word in words])

    @classmethod
    def left_out(cls, examples: Examples) -> Floats:
        values, sector = measurements(examples.table), sectors(examples.table)
        terms = _terms(values, sector)
        scores = cls.fit(examples)._each_word(values, sector)
        # Leaving an image out changes only the words that were ticked in it.
        for word in np.flatnonzero(examples.counts):
            ticked = examples.ticks[:, word]
            images, groups = np.unique(examples.images[ticked], return_inverse=True)
            others = _all_but_each(sum_by(groups, terms[ticked], len(images)))
            rows = np.flatnonzero(np.isin(examples.images, images, kind="table"))
            own = np.searchsorted(images, examples.images[rows])
            scores[rows, word] = _log_density(others, own, values[rows], sector[rows])
        return scores


@dataclass(frozen=True)
class NaiveBayes(PaperScorer):
    """The prior times the likelihood."""

    keys: Integers
    counts: Floats
    sums: Floats

    SHAPES = Prior.SHAPES | Likelihood.SHAPES

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        prior = Prior.fit(examples)
        return cls(prior.keys, prior.counts, Likelihood.fit(examples).sums)

    def scores(self, table: Table) -> Floats:
        prior = Prior(self.keys, self.counts).scores(table)
        return log_softmax(prior + Likelihood(self.sums).scores(table))

    @classmethod
    def left_out(cls, examples: Examples) -> Floats:
        return Prior.left_out(examples) + Likelihood.left_out(examples)


def counts_left_out(examples: Examples) -> Floats:
    """How often each word was ticked outside each row's image: (n, words)."""
    own = sum_by(examples.images, examples.ticks, len(examples.image_names))
    return examples.counts - own[examples.images]


def _terms(values: Floats, sector: Integers) -> Floats:
    """What each pair adds to the sums of a word ticked for it."""
    bins = np.minimum(values[:, 4] * BINS, BINS - 1).astype(np.int64)
    gaussian = values[:, :4]
    return np.hstack([gaussian, gaussian**2, np.eye(BINS)[bins], np.eye(len(SECTORS))[sector]])


def _all_but_each(shares: Floats) -> Floats:
    """The total less each row. Subtracting a huge F3² would round the rest away; adding cannot."""
    others = np.zeros_like(shares)
    others[1:] += np.cumsum(shares[:-1], axis=0)
    others[:-1] += np.cumsum(shares[:0:-1], axis=0)[::-1]
    return others


def _log_density(sums: Floats, which: int | Integers, values: Floats, sector: Integers) -> Floats:
    """log P(F1..F6) of each pair under the row ``which`` of ``sums``: one row, or one a pair."""
    instances = sums[:, _SECTORS].sum(axis=1, keepdims=True)
    count = np.maximum(instances, 1)
    mean = sums[:, _SUMS] / count
    variance = np.maximum(sums[:, _SQUARES] / count - mean**2, VARIANCE_FLOOR)
    cubic = (sums[:, _BINS] * BINS / count) @ _LEAST_SQUARES_CUBIC.T
    area = np.maximum(cubic @ _GRID.T, DENSITY_FLOOR).mean(axis=1)
    constant = -0.5 * np.log(2 * np.pi * variance).sum(axis=1) - np.log(area)
    constant[instances[:, 0] == 0] = IMPOSSIBLE
    log_sector = np.log((sums[:, _SECTORS] + 1) / (instances + len(SECTORS)))

    a, b, c, d = cubic[which].T
    overlap = values[:, 4]
    density: Floats = (
        constant[which]
        - 0.5 * ((values[:, :4] - mean[which]) ** 2 / variance[which]).sum(axis=1)
        + np.log(np.maximum(((a * overlap + b) * overlap + c) * overlap + d, DENSITY_FLOOR))
        + log_sector[which, sector]
    )
    return density
